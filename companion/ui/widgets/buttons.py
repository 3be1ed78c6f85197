"""Things to touch. Each has a `name`, by which tests and the demo find it."""

from collections.abc import Callable
from typing import Any

from kivy.animation import Animation
from kivy.graphics import Color, Rectangle, RoundedRectangle
from kivy.properties import NumericProperty
from kivy.uix.widget import Widget

from companion.art.icons import icon, tick
from companion.art.palette import INK, SAND, SUN, WHITE
from companion.art.picture import Picture
from companion.ui.theme import TOUCH, ink_on, rgba, u
from companion.ui.widgets.art import Art, texture
from companion.ui.widgets.layout import Plate, sized, weighted
from companion.ui.widgets.text import Text

LONG_PRESS = 1.2
_TICK = 22


class Touchable(Plate):
    """A panel that follows one finger."""

    shade = NumericProperty(0)
    """How much of the panel is darkened, from the left."""

    def __init__(self, name: str, *children: Any, **plate: Any) -> None:
        super().__init__(*children, **plate)
        self.name = name
        self._finger: Any = None
        with self.canvas.after:
            self._shadow_ink = Color(*rgba(INK, 0))
            self._shadow = RoundedRectangle(radius=[u(16)])
        self.fbind("shade", self._darken)

    def _darken(self, *_changed: Any) -> None:
        # Kivy goes on drawing a rounded rectangle that has been given no size.
        self._shadow_ink.a = 0.25 if self.shade else 0
        self._shadow.pos, self._shadow.size = self.pos, (max(1, self.width * self.shade), self.height)

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos) or touch.is_mouse_scrolling:
            return False
        if self._finger is None:
            self._finger = touch
            touch.grab(self)
            self.finger_down()
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        self._finger = None
        # A control that left the screen under the finger must not act.
        self.finger_up(self.collide_point(*touch.pos) and self.get_root_window() is not None)
        return True

    def finger_down(self) -> None:
        raise NotImplementedError

    def finger_up(self, inside: bool) -> None:
        raise NotImplementedError


class Button(Touchable):
    """A picture, words or both. `chosen` marks the selected one of several by an edge and a tick."""

    def __init__(
        self,
        name: str,
        action: Callable[[], object],
        picture: Picture | str | None = None,
        words: str = "",
        *,
        colour: str = SAND,
        chosen: bool = False,
        vertical: bool = False,
        points: float = 20,
        pad: float = 8,
    ) -> None:
        colour = WHITE if chosen else colour
        art = Art(icon(picture, ink_on(colour)) if isinstance(picture, str) else picture) if picture else None
        text = Text(words, points, left=bool(art) and not vertical) if words else None
        if art and text:
            art = weighted(art, 1.5) if vertical else sized(art, width=points * 2)
        edge = SUN if chosen else None
        super().__init__(name, art, text, colour=colour, edge=edge, vertical=vertical, gap=4, pad=pad)
        self.spacing = u(2 if vertical else 8)
        self.action = action
        self.chosen = chosen
        self._art = art
        self._text = text
        if chosen:
            with self.canvas.after:
                Color(1, 1, 1, 1)
                self._tick = Rectangle(texture=texture(tick(), u(_TICK)), size=(u(_TICK), u(_TICK)))
            self.bind(pos=self._place_tick, size=self._place_tick)

    def _place_tick(self, *_changed: Any) -> None:
        self._tick.pos = (self.right - u(_TICK - 3), self.top - u(_TICK - 3))

    def centred(self) -> "Button":
        """For a wide button: the words stand in its middle."""
        if self._art and self._text:
            self._text.left = False
            self.add_widget(Widget(size_hint_x=None, width=self._art.width / 2))
        return self

    def keep_picture_only(self) -> None:
        if self._art:
            self.hold(Art(self._art.picture))

    def finger_down(self) -> None:
        self.shade = 1

    def finger_up(self, inside: bool) -> None:
        self.shade = 0
        if inside:
            self.action()


class HoldButton(Button):
    """For what loses a game or a set-up: it fills while held, and acts when full."""

    def finger_down(self) -> None:
        Animation.cancel_all(self, "shade")
        self.shade = 0.1
        filling = Animation(shade=1, duration=LONG_PRESS)
        filling.bind(on_complete=lambda *_done: self.get_root_window() and self.action())
        filling.start(self)

    def finger_up(self, inside: bool) -> None:
        Animation.cancel_all(self, "shade")
        Animation(shade=0, duration=0.3).start(self)


def square(name: str, action: Callable[[], object], picture: Picture | str, colour: str = SAND) -> Button:
    """The smallest button: a sign alone."""
    return sized(Button(name, action, picture, colour=colour, pad=10), TOUCH, TOUCH)
