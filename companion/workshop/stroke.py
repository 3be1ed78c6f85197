"""One drag of a finger along a path. It links the cells that it meets, and finds those not yet traced."""

from math import ceil, dist

from companion.workshop.guesses import snapped
from companion.workshop.tracing import Point, Tracing
from hardware.frames import Image

# In cell sides.
_STEP = 0.25
_TOUCHES = 0.5
_APART = 0.85
_AHEAD = 0.3
_AS_CLEAR = 0.55
"""A printed cell has sides at least this sharp, compared with those of the cell where the stroke began."""


class Stroke:
    def __init__(self, tracing: Tracing, photo: Image, start: str, one_way: bool = False) -> None:
        self._tracing, self._photo, self._one_way = tracing, photo, one_way
        self._held = start
        self._looked_at = tracing.place(start)
        self._sharpness = snapped(photo, tracing.board, self._looked_at).sharpness

    def extend(self, start: Point, end: Point) -> None:
        """Raises `TooMany`. A quick finger is reported seldom, so the way between is walked in steps."""
        tracing, side = self._tracing, self._tracing.board.cell_mm
        steps = max(1, ceil(dist(start, end) / (_STEP * side)))
        for step in range(1, steps + 1):
            x, y = (since + (to - since) * step / steps for since, to in zip(start, end, strict=True))
            cell = tracing.cell_at((x, y), _TOUCHES * side) or self._discover((x, y))
            if cell and cell != self._held:
                tracing.link(self._held, cell, self._one_way)
                self._held = tracing.last = cell

    def _discover(self, point: Point) -> str | None:
        tracing, side = self._tracing, self._tracing.board.cell_mm
        if not self._sharpness or dist(point, self._looked_at) < 0.8 * _STEP * side:
            return None
        if tracing.cell_at(point, 0.7 * side):
            return None
        self._looked_at = point
        centre, angle, sharpness = snapped(self._photo, tracing.board, point)
        if sharpness < _AS_CLEAR * self._sharpness or tracing.cell_at(centre, _APART * side):
            return None
        # The near half of a cell can pass for a whole one, so a sharper one just ahead is waited for.
        way = complex(*point) - complex(*tracing.place(self._held))
        ahead = complex(*centre) + _AHEAD * side * way / abs(way)
        rival = snapped(self._photo, tracing.board, (ahead.real, ahead.imag))
        if rival.sharpness > sharpness:
            centre, angle, sharpness = rival
        if dist(centre, point) > 0.42 * side or tracing.cell_at(centre, _APART * side):
            return None
        tracing.last = None
        return tracing.add(centre, angle)
