"""Which cell the mover has set their pawn on, or beside (T4, T10)."""

from collections.abc import Iterable, Sequence
from math import dist

from companion.engine.board import Board

Point = tuple[float, float]
REACH, CLEARLY, STIRRED = 1.15, 0.3, 0.25
"""In cards."""


class PawnWatch:
    """Pawns are not told apart: the one that has newly been set down in a turn is the mover's."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._before: Sequence[Point] | None = None
        self._now: Sequence[Point] = ()

    def see(self, standing: Sequence[Point], has_rolled: bool) -> None:
        self._now = standing
        if self._before is None or not has_rolled:
            self._before = standing

    def goal(self, ends: Iterable[str]) -> str | None:
        cells, mm = self._board.cells, self._board.cell_mm
        new = [at for at in self._now if all(dist(at, old) > STIRRED * mm for old in self._before or ())]
        ranked = sorted((min(dist(at, cells[end][:2]) for at in new) / mm, end) for end in set(ends) if new)
        if ranked and ranked[0][0] < REACH and all(far > ranked[0][0] + CLEARLY for far, _end in ranked[1:]):
            return ranked[0][1]
        return None
