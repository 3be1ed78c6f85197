"""The whole board: scenery, then streets, buildings, squares and the camera's markers."""

from companion.art.markers import marker_svg, quiet_mm
from companion.art.palette import NIGHT, WHITE
from companion.art.picture import Picture, drawing
from companion.engine.board import Board, Cell, Marker
from companion.games.police.art_buildings import DEPOT, HIDEOUTS, LANDMARKS, hideout, landmark
from companion.games.police.art_lots import KERB, SQUARE, Lot, lots
from companion.games.police.art_pen import Symbols, edge, line, moved, pale, put, rect, soft
from companion.games.police.art_signs import PAINTS
from companion.games.police.art_streets import roads, squares
from companion.games.police.art_text import text_box
from companion.words import _

_GRASS = "#bfe394"
_WOOD = "#a9713f"


def city(board: Board, scenery: Picture | None, language: str) -> Picture:
    symbols = Symbols()
    unit = board.cell_mm / SQUARE
    parts = [rect(0, 0, board.width, board.height, _GRASS)]
    if scenery:
        parts.append(scenery.placed(board.width / 2, board.height / 2, board.width, board.height))
    parts += map(_billboard, board.markers.values())
    parts.append(roads(board))
    parts += [_building(board.cells[name], lot, unit, language) for name, lot in lots(board).items()]
    parts += squares(board, symbols)
    parts += [marker_svg(number, marker) for number, marker in board.markers.items()]
    return drawing(board.width, board.height, symbols.defs() + "".join(parts))


def _building(cell: Cell, lot: Lot, unit: float, language: str) -> str:
    kind, _dash, colour = cell.of.partition("-")
    if cell.role == "door" and kind in HIDEOUTS and colour in PAINTS:
        paint = PAINTS[colour].colour
        ground = "#c9eefc" if kind == "boat" else pale(paint, 0.8)
        return _yard(cell, lot, unit, paint, ground) + put(
            hideout(kind, colour), lot.x, lot.y, lot.size * 0.88
        )
    if cell.role == "number" and cell.of in LANDMARKS:
        name = _(LANDMARKS[cell.of].name, language)
        sketch = (
            put(landmark(cell.of), 50, 42, 78)
            + rect(7, 78, 86, 17, NIGHT, 6)
            + text_box(name, 50, 86.2, (80, 17), 13, WHITE)
        )
        return _yard(cell, lot, unit, WHITE, "#dfe8f3") + put(sketch, *lot)
    if cell.role == "depot":
        return _yard(cell, lot, unit, WHITE, "#dfe8f3") + put(DEPOT, lot.x, lot.y, lot.size * 0.88)
    return ""


def _yard(cell: Cell, lot: Lot, unit: float, frame: str, ground: str) -> str:
    """A building's land, joined to its square by a drive of the same colour."""
    drive = rect(-8 * unit, -(KERB + 3) * unit, 16 * unit, 9 * unit, frame)
    side = lot.size - 1.8 * unit
    land = rect(lot.x - side / 2, lot.y - side / 2, side, side, ground, 5 * unit, edge(frame, 1.8 * unit))
    return moved(drive, cell.x, cell.y, cell.angle) + land


def _billboard(marker: Marker) -> str:
    """The notice board on which a marker is posted."""
    board = (
        line("M22 100V116M78 100V116", "#7a4a2a", 7)
        + rect(-3, -3, 106, 106, _WOOD, 8)
        + soft("M-6 -2L6 -13H94L106 -2z", "#c9603f", 4)
    )
    return put(board, marker.x, marker.y, quiet_mm(marker))
