"""Finds the cell on which, or beside which, the mover has set their pawn."""

from collections.abc import Iterable, Mapping
from math import dist

from companion.engine.board import Board

Point = tuple[float, float]
REACH, MARGIN, LEAST_MOVE = 1.15, 0.3, 0.25
"""Distances, in widths of a card."""


class PawnWatch:
    """Learns whose pawn is whose: if only one pawn moves in a turn, it belongs to that turn's player."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._before: Mapping[str, Point] | None = None
        self._now: Mapping[str, Point] = {}
        self._owners: dict[str, int | None] = {}
        self._mover: int | None = None
        self._has_rolled = False

    def see(self, standing: Mapping[str, Point], mover: int | None, has_rolled: bool) -> None:
        if self._has_rolled and mover != self._mover and len(moved := self._moved()) == 1:
            self._owners = {pawn: seat for pawn, seat in self._owners.items() if seat != self._mover}
            self._owners[moved[0]] = self._mover
        self._now, self._mover, self._has_rolled = standing, mover, has_rolled
        if self._before is None or not has_rolled:
            self._before = standing

    def goal(self, ends: Iterable[str]) -> str | None:
        """The one of these cells to which the pawn has clearly been moved, if there is one."""
        cells, mm, moved = self._board.cells, self._board.cell_mm, self._moved()
        own = [pawn for pawn in self._now if self._owners.get(pawn, -1) == self._mover]
        # While the mover's own pawn is in sight, other pawns that have moved are ignored.
        new = [self._now[pawn] for pawn in moved if pawn in own or not own]
        ranked = sorted((min(dist(at, cells[end][:2]) for at in new) / mm, end) for end in set(ends) if new)
        if ranked and ranked[0][0] < REACH and all(far > ranked[0][0] + MARGIN for far, _end in ranked[1:]):
            return ranked[0][1]
        return None

    def _moved(self) -> list[str]:
        """The pawns that stand where none stood before the roll."""
        before, least = (self._before or {}).values(), LEAST_MOVE * self._board.cell_mm
        return [pawn for pawn, at in self._now.items() if all(dist(at, old) > least for old in before)]
