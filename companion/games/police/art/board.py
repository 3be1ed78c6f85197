"""The whole board: scenery, then streets, buildings, squares and the camera's markers."""

import math
from statistics import fmean

from companion.art.markers import marker_svg, quiet_mm
from companion.art.palette import NIGHT, WHITE
from companion.art.picture import Picture, drawing
from companion.engine.board import Board, Cell, Marker
from companion.games.police.art.buildings import DEPOT, HIDEOUTS, LANDMARKS, hideout, landmark
from companion.games.police.art.figures import COAT, WEASEL
from companion.games.police.art.lots import KERB, SQUARE, Lot, lots
from companion.games.police.art.pen import Symbols, deep, disc, edge, line, moved, pale, put, rect, soft
from companion.games.police.art.signs import PAINTS
from companion.games.police.art.streets import roads, squares
from companion.games.police.art.text import text_box
from companion.words import _

_GRASS = "#bfe394"
_WATER = "#9bdcf8"
_WOOD = "#a9713f"


def city(board: Board, scenery: Picture | None, language: str, low_ink: bool = False) -> Picture:
    symbols = Symbols()
    unit = board.cell_mm / SQUARE
    parts = [rect(0, 0, board.width, board.height, WHITE if low_ink else _GRASS)]
    if scenery:
        parts.append(scenery.placed(board.width / 2, board.height / 2, board.width, board.height))
    parts += [] if low_ink else map(_billboard, board.markers.values())
    parts.append(roads(board, low_ink))
    parts += [_building(board.cells[name], lot, unit, language, low_ink) for name, lot in lots(board).items()]
    parts.append(_informant(board, language))
    parts += squares(board, symbols, low_ink)
    parts += [marker_svg(number, marker) for number, marker in board.markers.items()]
    return drawing(board.width, board.height, symbols.defs() + "".join(parts))


def _building(cell: Cell, lot: Lot, unit: float, language: str, low_ink: bool) -> str:
    kind, _dash, colour = cell.of.partition("-")
    if cell.role == "door" and kind in HIDEOUTS and colour in PAINTS:
        paint = PAINTS[colour].colour
        land = _mooring(paint) if kind == "boat" else _garden(paint, pale(paint, 0.78))
        sketch = (_fence(paint) if low_ink else land) + put(hideout(kind, colour), 50, 48, 84)
        return _drive(cell, unit, paint) + put(sketch, *lot)
    if cell.role == "number" and cell.of in LANDMARKS:
        name = _(LANDMARKS[cell.of].name, language)
        sketch = put(landmark(cell.of), 50, 42, 82) + _name_plate(name, 50, 89, 88)
    elif cell.role == "depot":
        sketch = put(DEPOT, 50, 46, 84)
    else:
        return ""
    land = _fence("#9fb2cc") if low_ink else _garden(WHITE, "#d8e4f2")
    return _drive(cell, unit, WHITE) + put(land + sketch, *lot)


def _drive(cell: Cell, unit: float, colour: str) -> str:
    """The way from a square to its building, in the colour of both."""
    way = rect(-7, -KERB - 8, 14, 14, colour, 2, edge(deep(colour, 0.35), 0.4))
    return put(moved(way, 50, 50), cell.x, cell.y, 100 * unit, cell.angle)


def _garden(hedge: str, lawn: str) -> str:
    bushes = edge(hedge, 10) + ' stroke-dasharray="0 8.08"'
    return rect(4.5, 4.5, 91, 91, hedge, 19, bushes) + rect(4.5, 4.5, 91, 91, lawn, 19)


def _fence(colour: str) -> str:
    return rect(3, 3, 94, 94, WHITE, 19, edge(colour, 1.5))


def _mooring(buoys: str) -> str:
    ring = edge(buoys, 6) + ' stroke-dasharray="0 11.05"'
    return rect(4.5, 4.5, 91, 91, _WATER, 19, edge(WHITE, 1.2)) + rect(4.5, 4.5, 91, 91, "none", 19, ring)


def _name_plate(name: str, x: float, y: float, width: float) -> str:
    return rect(x - width / 2, y - 9, width, 18, NIGHT, 7) + text_box(name, x, y, (width - 8, 17), 13, WHITE)


def _informant(board: Board, language: str) -> str:
    """La Fouine himself, where his squares leave room between them, with a path to each."""
    cells = [board.cells[name] for name in board.with_role("informant")]
    if not cells:
        return ""
    x, y = fmean(cell.x for cell in cells), fmean(cell.y for cell in cells)
    unit = board.cell_mm / SQUARE
    room = min(math.dist((x, y), (cell.x, cell.y)) for cell in board.cells.values()) - KERB * unit
    if room < board.cell_mm / 2:
        return ""
    paths = "".join(f"M{x:g} {y:g}L{cell.x:g} {cell.y:g}" for cell in cells)
    figure = (
        disc(50, 50, 40, "#ffe9b8", edge(COAT, 3))
        + put(WEASEL, 50, 43, 78)
        + put(_name_plate(_("The Weasel", language), 50, 50, 86), 50, 90, 64)
    )
    return line(paths, COAT, 12 * unit) + put(figure, x, y, min(1.85 * room, 70 * unit))


def _billboard(marker: Marker) -> str:
    """The notice board on which a marker is posted."""
    board = (
        line("M22 100V112M78 100V112", "#7a4a2a", 7)
        + rect(-3, -3, 106, 106, _WOOD, 8)
        + soft("M-5 -3L5 -11H95L105 -3z", "#c9603f", 4)
    )
    return put(board, marker.x, marker.y, quiet_mm(marker))
