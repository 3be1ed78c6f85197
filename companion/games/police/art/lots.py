"""Finding room for each building, against its own square and clear of streets, markers and neighbours."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from companion.art.markers import quiet_mm
from companion.engine.board import Board, Cell
from companion.games.police.rules.city import City, city_of

# Lengths are in 24ths of a square, which on our board are millimetres.
SQUARE = 24
KERB = 15.5
"""From the middle of a street to the far side of its pavement."""
_SIZES = (46, 43, 40, 37, 35, 32, 28, 24, 18)
_GAP = 1.5
_BUILT_ON = ("door", "number", "depot")


class Lot(NamedTuple):
    """An upright square of land, by its centre."""

    x: float
    y: float
    size: float

    def overlaps(self, other: "Lot", gap: float = 0) -> bool:
        return max(abs(self.x - other.x), abs(self.y - other.y)) < (self.size + other.size) / 2 + gap

    def distance(self, x: float, y: float) -> float:
        return math.hypot(max(abs(x - self.x) - self.size / 2, 0), max(abs(y - self.y) - self.size / 2, 0))


def lots(board: Board) -> Mapping[str, Lot]:
    """The lot of each square that has a building. A square with no room beside it gets none."""
    return _lots(city_of(board))


@lru_cache(maxsize=4)
def _lots(city: City) -> Mapping[str, Lot]:
    board = city.board
    unit = board.cell_mm / SQUARE
    signs = [Lot(marker.x, marker.y, quiet_mm(marker) + 3 * unit) for marker in board.markers.values()]
    choices = {
        name: [lot for lot in _beside(cell, unit) if _clear(lot, board, signs)]
        for name, cell in board.cells.items()
        if cell.role in _BUILT_ON
    }
    # All grow in step, so that the first of two neighbours does not take the other's share.
    found: dict[str, Lot] = {}
    for size in reversed(_SIZES):
        for name, lots_here in choices.items():
            others = [lot for other, lot in found.items() if other != name]
            for lot in lots_here:
                if lot.size == size * unit and not any(lot.overlaps(other, _GAP * unit) for other in others):
                    found[name] = lot
                    break
    return found


def _beside(cell: Cell, unit: float) -> Iterator[Lot]:
    sin, cos = math.sin(math.radians(cell.angle)), math.cos(math.radians(cell.angle))
    for size in _SIZES:
        away = (KERB + 1 + size / 2 * (abs(sin) + abs(cos))) * unit
        slack = max(0, (size - SQUARE) // 2 + 2)
        for shift in sorted(range(-slack, slack + 1), key=abs):
            along = shift * unit
            yield Lot(cell.x + away * sin + along * cos, cell.y - away * cos + along * sin, size * unit)


def _clear(lot: Lot, board: Board, signs: list[Lot]) -> bool:
    unit = board.cell_mm / SQUARE
    margin = lot.size / 2 + 2 * unit
    reach = lot.size / 2 + KERB * unit
    near = (c for c in board.cells.values() if abs(c.x - lot.x) < reach and abs(c.y - lot.y) < reach)
    return (
        margin <= lot.x <= board.width - margin
        and margin <= lot.y <= board.height - margin
        and not any(map(lot.overlaps, signs))
        and all(lot.distance(cell.x, cell.y) >= KERB * unit for cell in near)
    )
