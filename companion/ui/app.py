"""The window's life: which screen shows, and where presses and keys go."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kivy.base import runTouchApp, stopTouchApp
from kivy.clock import Clock
from kivy.core.window import Window

from companion.art.palette import NIGHT
from companion.games import find_game
from companion.play.devices import Devices
from companion.ui.idle import Idle
from companion.ui.pace import FRAME, Pace
from companion.ui.screen import Screen
from companion.ui.screens.home import HomeScreen
from companion.ui.screens.message import MessageScreen
from companion.ui.theme import DOUBLE_TAP, rgba
from companion.ui.widgets.art import forget_textures
from companion.words import _
from hardware import memory

_KEYS = {32: "roll", ord("r"): "roll", 13: "end", 271: "end", ord("e"): "end"}


@dataclass(frozen=True)
class Launch:
    """What the command line chose."""

    game: str | None = None
    edition: Path | None = None
    seed: int | None = None
    fast: bool = False
    """No pauses and no animation."""
    mock_pins: bool = True


class App:
    """Screens form a stack, of which the top one is in the window."""

    def __init__(self, devices: Devices, launch: Launch) -> None:
        self.devices, self.launch = devices, launch
        self.stack: list[Screen] = []
        self._shown_at = 0.0
        self.idle = Idle(devices)
        self._pace = Pace(0 if launch.fast else FRAME)
        self._deliver = Clock.create_trigger(lambda _elapsed: devices.deliver(), -1)
        devices.on_post, devices.on_press = self._posted, self._pressed
        self._resized = Clock.create_trigger(lambda _elapsed: self.screen.refresh(), -1)
        self._handlers = {
            "size": self._resized,
            "on_key_down": self._key_down,
            "on_key_up": self._key_up,
            "on_touch_down": self._touched,
        }
        Window.set_title(_("Board game companion"))
        Window.clearcolor = rgba(NIGHT)
        Window.bind(**self._handlers)

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    def open(self, screen: Screen) -> None:
        """Show a screen from which `back` returns here."""
        self._restack([*self.stack, screen])

    def back(self) -> None:
        self._restack(self.stack[:-1] or self.stack)

    def swap(self, screen: Screen) -> None:
        """Show a screen in place of this one."""
        self._restack([*self.stack[:-1], screen])

    def home(self, *above: Screen) -> None:
        self._restack([HomeScreen(self), *above])

    def greet(self) -> None:
        """The first screen, under a word about any file of the family's that could not be read."""
        self.home()
        if self.launch.game:
            from companion.ui.screens.players import PlayersScreen

            self.open(PlayersScreen(self, find_game(self.launch.game)))
        for problem in self.devices.problems:
            self.open(MessageScreen(self, "gear", _("A file has a mistake. The rest works."), str(problem)))

    def show_lights(self) -> None:
        self.devices.light(self.screen.lit())

    def after_drawing(self, job: Callable[[], object]) -> None:
        """For slow work: the frame that says so is on the screen first."""
        Clock.schedule_once(lambda _first: Clock.schedule_once(lambda _second: job() and None))

    def free_memory(self) -> None:
        """For a screen that held a board or a camera's frames, as it closes."""
        forget_textures()
        self.after_drawing(memory.give_back)

    def connect_buttons(self) -> None:
        self.devices.connect_buttons(self.launch.mock_pins)
        self.show_lights()

    def run(self) -> None:
        self.after_drawing(self.connect_buttons)
        self.after_drawing(self.devices.tidy_up)
        self.after_drawing(memory.give_back)
        try:
            runTouchApp()
        finally:
            self.close()

    def stop(self) -> None:
        stopTouchApp()

    def close(self) -> None:
        Window.unbind(**self._handlers)
        self._resized.cancel()
        self._restack([])
        self.idle.close()
        self._pace.close()
        self.devices.on_post = lambda: None
        self.devices.close()

    def _restack(self, stack: list[Screen]) -> None:
        before, self.stack = self.stack, stack
        if before:
            before[-1].leave()
            Window.remove_widget(before[-1])
        for screen in reversed(before):
            if screen not in stack:
                screen.close()
        if stack:
            self._shown_at = time.monotonic()
            screen = self.screen
            Window.add_widget(screen)
            screen.refresh()
            screen.enter()
            self.show_lights()

    def _touched(self, _window: Any, _touch: Any) -> bool:
        """True swallows a touch that woke the screen, or is the second half of a double tap."""
        too_soon = not self.launch.fast and time.monotonic() - self._shown_at < DOUBLE_TAP
        return self.idle.stir() or too_soon

    def _posted(self) -> None:
        self._deliver()
        self._pace.hurry()

    def _pressed(self, button: str) -> None:
        # A lit button is pressed on purpose, so the press that wakes the screen counts too.
        self.idle.stir()
        if self.stack:
            self.screen.pressed(button)

    def _key_down(self, _window: Any, key: int, *_more: Any) -> None:
        self.idle.stir()
        if not self.screen.key_down(key):
            self._hold(key, True)

    def _key_up(self, _window: Any, key: int, *_more: Any) -> None:
        self._hold(key, False)

    def _hold(self, key: int, down: bool) -> None:
        if key in _KEYS and self.devices.panel:
            self.devices.panel.hold(_KEYS[key], down)
