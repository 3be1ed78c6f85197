"""One drag of a finger along a path. It links the cells that it meets, and finds those not yet traced."""

from math import ceil, dist, inf

from companion.workshop.guesses import snapped
from companion.workshop.tracing import Point, Tracing
from hardware.frames import Image

# In cell sides.
_STEP = 0.25
_TOUCHES = 0.5
_APART = 0.85
_UNDER = 0.42
_OUTSIZE = 1.3
_AS_CLEAR = 0.55
"""A printed cell has sides at least this sharp, compared with those of the cell where the stroke began."""


class Stroke:
    def __init__(self, tracing: Tracing, photo: Image, start: str, one_way: bool = False) -> None:
        self._tracing, self._photo, self._one_way = tracing, photo, one_way
        self._held = start
        self._looked_at = tracing.place(start)
        self._first = snapped(photo, tracing.board, self._looked_at)
        self._found: dict[str, float] = {}
        """The sharpness of each cell that this stroke has added."""

    def extend(self, start: Point, end: Point) -> None:
        """Raises `TooMany`. A quick finger is reported seldom, so the way between is walked in steps."""
        tracing, side = self._tracing, self._tracing.board.cell_mm
        steps = max(1, ceil(dist(start, end) / (_STEP * side)))
        for step in range(1, steps + 1):
            x, y = (since + (to - since) * step / steps for since, to in zip(start, end, strict=True))
            cell = tracing.cell_at((x, y), _TOUCHES * side)
            if not cell or cell in self._found:
                cell = self._discover((x, y)) or cell
            if cell and cell != self._held:
                tracing.link(self._held, cell, self._one_way)
                self._held = tracing.last = cell

    def _discover(self, point: Point) -> str | None:
        tracing, side = self._tracing, self._tracing.board.cell_mm
        if not self._first.sharpness or dist(point, self._looked_at) < 0.8 * _STEP * side:
            return None
        self._looked_at = point
        centre, angle, sharpness, _side = snapped(self._photo, tracing.board, point)
        if sharpness < _AS_CLEAR * self._first.sharpness or dist(centre, point) > _UNDER * side:
            return None
        printed = self._first.side if self._first.side > _OUTSIZE * side else side
        if not (rival := tracing.cell_at(centre, _APART * printed)):
            tracing.last = None
            cell = tracing.add(centre, angle)
        elif sharpness > self._found.get(rival, inf):
            # The near half of a cell can pass for a whole one, until the finger is over its middle.
            tracing.move(cell := rival, centre, angle)
        else:
            return None
        self._found[cell] = sharpness
        return cell
