"""The camera's live picture, with the edge of the board that was found in it."""

from collections.abc import Sequence
from typing import Any

from kivy.graphics import Color, Line

from companion.art.palette import INK
from companion.play.devices import Devices
from companion.ui.theme import rgba, u
from companion.ui.widgets.art import Live, fitted

BACKDROP = "#151a3a"
_WIDTH = 640


def stroke(points: Sequence[float], colour: str, width: float, close: bool = False) -> None:
    """A line that shows on any picture. Call it inside a canvas."""
    for ink, extra in ((INK, 1), (colour, 0)):
        Color(*rgba(ink))
        Line(points=points, width=max(1, u(width)) + extra, close=close)


class Viewfinder(Live):
    def __init__(self, devices: Devices) -> None:
        super().__init__()
        self.outline: list[tuple[float, float]] = []
        """As shares of the picture's width and height, from its top left."""
        self._devices = devices
        self._frame: Any = None
        self._colour = INK

    def follow(self) -> None:
        """Show the newest frame. The picture stays fluid however long the vision code takes over one."""
        feed = self._devices.camera.feed
        frame = feed.latest if feed else None
        if frame is None and self.frame_texture is not None and (feed is None or feed.fault):
            self.frame_texture = self._frame = None
            self.repaint()
        elif frame is not None and frame is not self._frame:
            self._frame, step = frame, -(-frame.shape[1] // _WIDTH)
            self.show(frame[::step, ::step])

    def mark(self, outline: list[tuple[float, float]], colour: str) -> None:
        self.outline, self._colour = outline, colour
        self.repaint()

    def paint(self) -> None:
        super().paint()
        if self.frame_texture is None or not self.outline:
            return
        left, bottom, width, height = fitted(self, *self.frame_texture.size)
        inside = [(min(max(x, 0), 1), min(max(y, 0), 1)) for x, y in self.outline]
        points = [place for x, y in inside for place in (left + x * width, bottom + (1 - y) * height)]
        with self.canvas:
            stroke(points, self._colour, 2, close=True)
