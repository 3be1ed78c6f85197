"""The map over its photograph, and what a finger does to it with each tool."""

import cmath
from collections.abc import Callable, Collection, Mapping
from functools import partial
from math import dist

from kivy.graphics import Color, Ellipse, Line, Rectangle, Triangle

from companion.art.palette import BERRY, INK, SKY, SUN, WHITE
from companion.art.picture import Picture
from companion.games.wording import Role
from companion.ui.theme import rgba, u
from companion.ui.widgets.art import texture
from companion.ui.workshop.viewer import Viewer
from companion.workshop.guesses import snapped
from companion.workshop.stroke import Stroke
from companion.workshop.tracing import Point, TooMany, Tracing
from hardware.frames import Image

_ONE_WAY = "#ff8a1e"


class TraceView(Viewer):
    margin = 4

    def __init__(
        self, photo: Image, tracing: Tracing, marks: Mapping[Role, Picture], changed: Callable[[], object]
    ) -> None:
        """`changed` is called when the finger has lifted."""
        super().__init__(photo, (tracing.board.width, tracing.board.height))
        self._photo, self._tracing, self._changed = photo, tracing, changed
        self._pictures = {role[:2]: picture for role, picture in marks.items()}
        self.tool = "spaces"
        self.role = next(iter(marks), None)
        self.faulty: Collection[str] = ()
        self.refused = False
        """Whether the last touch asked for more cells or links than a board can have."""
        self._held = ""
        self._stroke: Stroke | None = None

    def tapped(self, point: Point) -> None:
        tracing = self._tracing
        cell = self._begin(point)
        if self.tool == "spaces":
            self._within_limits(lambda: self._add_or_select(point, cell))
        elif self.tool == "mark" and cell and self.role:
            self.role = tracing.mark(cell, self.role)
        elif self.tool == "erase":
            link = tracing.link_at(point, u(12) / self.scale)
            if cell and not (link and dist(tracing.place(cell), point) > self._radius + u(3) / self.scale):
                tracing.remove(cell)
            elif link:
                tracing.unlink(*link)
        self.drop()

    def grab(self, point: Point) -> bool:
        self._held = self._begin(point) or ""
        if self._held and self.tool in ("spaces", "one-way"):
            self._stroke = Stroke(self._tracing, self._photo, self._held, self.tool == "one-way")
        return bool(self._held) and self.tool in ("spaces", "one-way", "move")

    def drag(self, start: Point, end: Point) -> None:
        tracing = self._tracing
        if self.tool == "move":
            x, y = tracing.place(self._held)
            tracing.move(self._held, (x + end[0] - start[0], y + end[1] - start[1]))
        elif self._stroke:
            self._within_limits(partial(self._stroke.extend, start, end))
        self.repaint()

    def drop(self) -> None:
        self.repaint()
        self._changed()

    def _begin(self, point: Point) -> str | None:
        self._tracing.begin_step()
        self.refused = False
        reach = self._tracing.board.cell_mm * 0.55
        # A new cell may lie right beside an old one. The other tools can forgive more.
        return self._tracing.cell_at(
            point, reach if self.tool == "spaces" else max(reach, u(18) / self.scale)
        )

    def _add_or_select(self, point: Point, cell: str | None) -> None:
        tracing, board = self._tracing, self._tracing.board
        if cell is None and 0 <= point[0] <= board.width and 0 <= point[1] <= board.height:
            centre, angle, *_rest = snapped(self._photo, board, point)
            cell = tracing.cell_at(centre, board.cell_mm * 0.4)
            if cell is None:
                tracing.add(centre, angle)
                return
        tracing.last = None if cell == tracing.last else cell

    def _within_limits(self, change: Callable[[], None]) -> None:
        try:
            change()
        except TooMany:
            self.refused = True

    @property
    def _radius(self) -> float:
        return self._tracing.board.cell_mm * 0.27

    def paint_marks(self) -> None:
        tracing, radius = self._tracing, max(u(5), self._radius * self.scale)
        spots = {name: self.spot(cell[:2]) for name, cell in tracing.board.cells.items()}
        links = list(tracing.links())
        for start, end, one_way in links:
            self.stroke([spots[start], spots[end]], _ONE_WAY if one_way else SKY, 4)
        for name, cell in tracing.board.cells.items():
            picture = self._pictures.get((cell.role, cell.of))
            size = radius * 1.45 if picture else radius
            last = name == tracing.last and self.tool == "spaces"
            _disc(spots[name], size + u(1.5), INK)
            _disc(spots[name], size, SUN if last else WHITE if picture else SKY)
            if picture:
                side, (x, y) = size * 1.7, spots[name]
                Color(1, 1, 1, 1)
                Rectangle(texture=texture(picture, side), pos=(x - side / 2, y - side / 2), size=(side, side))
            if name in self.faulty:
                Color(*rgba(BERRY))
                Line(circle=(*spots[name], size + u(4)), width=u(2))
        for start, end, one_way in links:
            if one_way:
                _arrow(spots[start], spots[end], max(u(6), radius * 0.7))


def _disc(spot: Point, radius: float, colour: str) -> None:
    Color(*rgba(colour))
    Ellipse(pos=(spot[0] - radius, spot[1] - radius), size=(2 * radius, 2 * radius), segments=24)


def _arrow(start: Point, end: Point, size: float) -> None:
    middle, way = (complex(*start) + complex(*end)) / 2, cmath.phase(complex(*end) - complex(*start))
    for colour, reach in ((INK, size + u(3)), (_ONE_WAY, size)):
        tips = [middle + cmath.rect(reach, way + turn) for turn in (0, 2.2, -2.2)]
        Color(*rgba(colour))
        Triangle(points=[part for tip in tips for part in (tip.real, tip.imag)])
