"""Where to show, on the map, a thing that is in a building rather than on its square."""

from math import cos, dist, radians, sin

from companion.art.picture import Picture
from companion.art.scene import Sprite
from companion.engine.board import Board
from companion.games.police.art.lots import lots

_AWAY = 1.3
"""In squares, from a square's middle to that of a building on a photograph."""


def in_building(board: Board, square: str, picture: Picture, size: float, along: float = 0) -> Sprite:
    """On the building that the square serves. `size`, and a shift `along` the street, are in squares."""
    cell = board.cells[square]
    if lot := not board.traced and lots(board).get(square):
        right, down = (lot.x - cell.x) / board.cell_mm, (lot.y - cell.y) / board.cell_mm
    else:
        right, down = _off_the_street(board, square)
    offset = (right + along, down) if abs(down) > abs(right) else (right, down + along)
    return Sprite(picture, square, size, offset)


def in_depot(board: Board, square: str, roadblock: Picture, count: int, size: float) -> list[Sprite]:
    """Side by side."""
    return [in_building(board, square, roadblock, size, size * (n - (count - 1) / 2)) for n in range(count)]


def _off_the_street(board: Board, square: str) -> tuple[float, float]:
    """The side of the square that has the most room."""
    cell, side = board.cells[square], board.cell_mm

    def room(offset: tuple[float, float]) -> float:
        x, y = cell.x + offset[0] * side, cell.y + offset[1] * side
        streets = (dist((x, y), other[:2]) - side / 2 for other in board.cells.values())
        return round(min(x, y, board.width - x, board.height - y, *streets))

    sides = (radians(angle) for angle in sorted(range(0, 360, 15), key=lambda angle: angle % 90))
    return max(((_AWAY * sin(angle), -_AWAY * cos(angle)) for angle in sides), key=room)
