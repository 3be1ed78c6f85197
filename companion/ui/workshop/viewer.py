"""A photograph that can be zoomed and panned, with marks on it that a finger works on."""

from collections.abc import Sequence
from functools import partial
from math import dist
from typing import Any

from kivy.graphics import (
    Color,
    Line,
    PopMatrix,
    PushMatrix,
    Rectangle,
    StencilPop,
    StencilPush,
    StencilUnUse,
    StencilUse,
    Translate,
)

from companion.art.palette import INK
from companion.art.picture import drawing
from companion.ui.theme import rgba, u
from companion.ui.widgets.art import Drawn
from companion.ui.widgets.buttons import Button, square
from companion.ui.workshop.parts import texture_of
from companion.workshop.tracing import Point
from hardware.frames import Image

_SURROUND = "#151a3a"
_MOST_ZOOM = 8
_TAP = 10
"""How far a finger may slip, in units, and still have tapped."""


class Viewer(Drawn):
    """Points are in the picture's own measure, of which it is `extent` wide and high, from its top left."""

    name = "photo"
    margin = 0.0

    def __init__(self, image: Image, extent: Point) -> None:
        super().__init__()
        self._texture, self.extent = texture_of(image), extent
        self.zoom = 1.0
        self._middle = (extent[0] / 2, extent[1] / 2)
        self._shift = Translate()
        self._fingers: list[Any] = []
        self._gesture = ""

    def paint_marks(self) -> None:
        """Draw at `spot`s. The canvas is open."""

    def tapped(self, point: Point) -> None:
        """A finger came down and went up in one place."""

    def grab(self, point: Point) -> bool:
        """A drag begins here. False leaves it to pan the picture."""
        return False

    def drag(self, start: Point, end: Point) -> None:
        """The finger has moved on."""

    def drop(self) -> None:
        """The drag is over."""

    @property
    def scale(self) -> float:
        """Pixels to one of the picture's measure."""
        room = (max(1, side - 2 * u(self.margin)) for side in self.size)
        return float(self.zoom * min(side / long for side, long in zip(room, self.extent, strict=True)))

    def spot(self, point: Point) -> Point:
        """Where to draw a point. Panning only shifts what was drawn."""
        return point[0] * self.scale, -point[1] * self.scale

    def to_window_point(self, point: Point) -> Point:
        (x, y), (left, top) = self.spot(point), self._origin()
        return left + x, top + y

    def point_at(self, x: float, y: float) -> Point:
        left, top = self._origin()
        return (x - left) / self.scale, (top - y) / self.scale

    def zoom_by(self, factor: float, about: Point | None = None) -> None:
        """`about` is a place in the window that stays put."""
        about = about or tuple(self.center)
        before = self.point_at(*about)
        self.zoom = min(max(self.zoom * factor, 1), _MOST_ZOOM)
        self._slide(before, self.point_at(*about))
        self.repaint()

    def look_at(self, point: Point) -> None:
        self._middle = point
        self._shift.xy = self._origin()

    def stroke(self, spots: Sequence[Point], colour: str, width: float = 2, close: bool = False) -> None:
        """A line with a dark edge, which shows on any photograph."""
        for ink, thickness in ((INK, width + 1.2), (colour, width)):
            Color(*rgba(ink))
            Line(
                points=[part for spot in spots for part in spot],
                width=max(1.1, u(thickness * 5) / 10),
                close=close,
            )

    def paint(self) -> None:
        width, down = self.spot(self.extent)
        with self.canvas:
            Color(*rgba(_SURROUND))
            Rectangle(pos=self.pos, size=self.size)
            StencilPush()
            Rectangle(pos=self.pos, size=self.size)
            StencilUse()
            PushMatrix()
            self._shift = Translate(*self._origin())
            Color(1, 1, 1, 1)
            Rectangle(texture=self._texture, pos=(0, down), size=(width, -down))
            self.paint_marks()
            PopMatrix()
            StencilUnUse()
            Rectangle(pos=self.pos, size=self.size)
            StencilPop()

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if touch.is_mouse_scrolling:
            self.zoom_by(1.25 if touch.button == "scrolldown" else 0.8, touch.pos)
            return True
        touch.grab(self)
        self._fingers.append(touch)
        if self._gesture == "drag":
            self.drop()
        self._gesture = "tap" if len(self._fingers) == 1 else "pinch"
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        before = touch.ppos
        if self._gesture == "tap" and dist(touch.opos, touch.pos) > u(_TAP):
            before = touch.opos
            self._gesture = "drag" if self.grab(self.point_at(*before)) else "pan"
        if self._gesture == "drag":
            self.drag(self.point_at(*before), self.point_at(*touch.pos))
        elif self._gesture == "pinch" and len(self._fingers) > 1:
            other = next(finger for finger in self._fingers if finger is not touch)
            self.zoom_by(max(1, dist(touch.pos, other.pos)) / max(1, dist(before, other.pos)), other.pos)
        elif self._gesture != "tap":
            self._slide(self.point_at(*before), self.point_at(*touch.pos))
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        self._fingers.remove(touch)
        gesture, self._gesture = self._gesture, "pinch" if self._fingers else ""
        if gesture == "drag":
            self.drop()
        elif gesture == "tap" and self.get_root_window():
            self.tapped(self.point_at(*touch.opos))
        return True

    def _slide(self, start: Point, end: Point) -> None:
        x, y = self.point_at(*self.center)
        self.look_at((x + start[0] - end[0], y + start[1] - end[1]))

    def _origin(self) -> Point:
        """The window's place of the picture's top left. The picture never slides out of view."""
        held = []
        for middle, long, room in zip(self._middle, self.extent, self.size, strict=True):
            half = min(long / 2, (room / 2 - u(self.margin)) / self.scale)
            held.append(min(max(middle, half), long - half))
        return self.center_x - held[0] * self.scale, self.center_y + held[1] * self.scale


def zoom_buttons(viewer: Viewer) -> list[Button]:
    pen = f'fill="none" stroke="{INK}" stroke-width="2.4" stroke-linecap="round"'
    buttons = []
    for name, factor, sign in (("zoom-out", 1 / 1.5, ""), ("zoom-in", 1.5, "M10 6.5v7")):
        glass = f'<g {pen}><circle cx="10" cy="10" r="8"/><path d="M16 16l6 6M6.5 10h7{sign}"/></g>'
        buttons.append(square(name, partial(viewer.zoom_by, factor), drawing(24, 24, glass)))
    return buttons
