"""Short animations. Nothing waits for them."""

from typing import Any

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.core.window import Window

from companion.art.picture import Picture
from companion.ui.widgets.art import Art

TUMBLE = 0.55
"""Seconds."""


def tumble(die: Art) -> None:
    Animation.cancel_all(die)
    die.angle, die.zoom = 500, 0.45
    Animation(angle=0, zoom=1, duration=TUMBLE, t="out_cubic").start(die)


def fly(picture: Picture, start: Any, goal: Any) -> None:
    """From one widget to another, once both have their places."""

    def take_off(_elapsed: float) -> None:
        if not goal.get_root_window():
            return
        flyer = Art(picture, size_hint=(None, None), pos=start.pos, size=start.size)
        Window.add_widget(flyer)
        flight = Animation(pos=tuple(goal.pos), size=tuple(goal.size), duration=0.7, t="in_out_cubic")
        flight.bind(on_complete=lambda *_done: Window.remove_widget(flyer))
        flight.start(flyer)

    Clock.schedule_once(take_off, 0.25)
