"""Streets, arrows and squares, drawn from the same links and roles that the rules read."""

import math
from collections.abc import Iterable, Iterator

from companion.art.palette import INK, NIGHT, TOKEN_LOOKS, WHITE
from companion.engine.board import Board, Cell
from companion.games.police.art.buildings import LANDMARKS
from companion.games.police.art.figures import COAT, WEASEL_FACE
from companion.games.police.art.lots import KERB, SQUARE
from companion.games.police.art.pen import Symbols, disc, edge, line, moved, noto, pale, put, rect, shape
from companion.games.police.art.signs import BLUE, PAINTS, RADIO, arrow, barrier, emblem, number_sign

PAVEMENT = "#fbf0d2"
_ASPHALT = "#5d667f"
_WIDTH = 27.4
_GREY = "#cdd2dd"
_SMALL_ARROW = shape("M-4.6 -1.6H-0.4V-4L4.6 0L-0.4 4V1.6H-4.6z", WHITE, edge(NIGHT, 0.8))


def one_way_links(board: Board) -> list[tuple[str, str]]:
    exits = board.exits()
    return [(name, other) for name in exits for other in exits[name] if name not in exits[other]]


def roads(board: Board, low_ink: bool) -> str:
    """The pavements and the asphalt. One-way streets are blue."""
    unit = board.cell_mm / SQUARE
    cells = board.cells
    links = sorted(
        {(min(name, other), max(name, other)) for name, ways in board.exits().items() for other in ways}
    )
    arrows = one_way_links(board)
    one_way = {(min(link), max(link)) for link in arrows}
    inside = {start for start, _ in arrows} & {end for _, end in arrows}

    def paths(chosen: Iterable[tuple[str, str]]) -> str:
        return "".join(_bend(cells[start], cells[end]) for start, end in chosen)

    if low_ink:
        return (
            line(paths(links), _ASPHALT, (_WIDTH + 1) * unit)
            + line(paths(links), WHITE, _WIDTH * unit)
            + line(paths(arrows), pale(BLUE), _WIDTH * unit)
            + line(paths(link for link in links if link not in one_way), WHITE, _WIDTH * unit)
        )
    return (
        line(paths(links), "#c9b78c", (2 * KERB + 1) * unit)
        + line(paths(links), PAVEMENT, 2 * KERB * unit)
        + line(paths(arrows), BLUE, _WIDTH * unit)
        + line(paths(link for link in links if link not in one_way), _ASPHALT, _WIDTH * unit)
        + line(paths(link for link in arrows if inside.issuperset(link)), BLUE, _WIDTH * unit)
    )


def squares(board: Board, symbols: Symbols, low_ink: bool) -> Iterator[str]:
    size = board.cell_mm * 100 / SQUARE
    one_way = one_way_links(board)
    exits = board.exits()

    def stamp(part: str, x: float, y: float, angle: float = 0) -> str:
        return put(moved(symbols.use(part), 50, 50), x, y, size, angle)

    for name, cell in board.cells.items():
        ground, sign = _face(cell, low_ink)
        yield stamp(ground, cell.x, cell.y, cell.angle)
        if sign:
            yield stamp(sign, cell.x, cell.y)
        elif len(exits[name]) == 1 and (name, exits[name][0]) in one_way:
            heading = _along(cell, board.cells[exits[name][0]])
            yield stamp(put(arrow(), 0, 0, 15), cell.x, cell.y, math.degrees(heading))
    # An arrow between two squares stays in sight when a car stands on either.
    for name, other in one_way:
        start, end = board.cells[name], board.cells[other]
        yield stamp(
            _SMALL_ARROW, (start.x + end.x) / 2, (start.y + end.y) / 2, math.degrees(_bearing(start, end))
        )


def _face(cell: Cell, low_ink: bool) -> tuple[str, str]:
    """A square's ground, which turns with it, and its sign, which stays upright."""
    plain = _framed(_ASPHALT, WHITE, 0.5) if low_ink else _tile(_GREY)
    match cell.role, cell.of:
        case "radio", _:
            return plain, disc(0, 0, 10.3, WHITE if low_ink else "#e9f8ff") + put(RADIO, 0.6, 0, 15.5)
        case "door", of if (colour := of.partition("-")[2]) in PAINTS:
            paint = PAINTS[colour].colour
            return _framed(paint, WHITE, 1.6) if low_ink else _framed(paint, pale(paint, 0.62)), put(
                emblem(colour), 0, 0, 13
            )
        case "number", number if number in LANDMARKS:
            return _framed(NIGHT, WHITE, 0.9), put(number_sign(number), 0, 0, 14)
        case "depot", _:
            return _framed(NIGHT, WHITE, 0.9), put(barrier(INK), 0, 0, 16)
        case "start", token if token in TOKEN_LOOKS:
            return _chequered(TOKEN_LOOKS[token].colour), put(noto(TOKEN_LOOKS[token].emoji), 0, 0, 12.5)
        case "informant", token:
            frame = TOKEN_LOOKS[token].colour if token in TOKEN_LOOKS else COAT
            return _framed(frame, "#ffe9b8"), put(WEASEL_FACE, 0, 0, 17)
    return plain, ""


def _tile(colour: str) -> str:
    return rect(-12, -12, SQUARE, SQUARE, colour, 4.5)


def _framed(frame: str, middle: str, width: float = 2.6) -> str:
    side = SQUARE - 2 * width
    return _tile(frame) + rect(-side / 2, -side / 2, side, side, middle, 4.9 - width)


def _chequered(colour: str) -> str:
    """A starting line's chequers, round the edge."""
    checks = "".join(
        f"M{-10.5 + 3 * column:g} {-10.5 + 3 * row:g}h3v3h-3z"
        for row in range(7)
        for column in range(7)
        if (row + column) % 2 and {row, column} & {0, 6}
    )
    return _tile(colour) + shape(checks, WHITE) + rect(-7.5, -7.5, 15, 15, WHITE)


def _bearing(start: Cell, end: Cell) -> float:
    return math.atan2(end.y - start.y, end.x - start.x)


def _along(cell: Cell, towards: Cell) -> float:
    """The direction in which a street leaves a square: through the side that faces its neighbour."""
    own, quarter = math.radians(cell.angle), math.pi / 2
    return own + round((_bearing(cell, towards) - own) / quarter) * quarter


def _bend(start: Cell, end: Cell) -> str:
    pull = math.hypot(end.x - start.x, end.y - start.y) / 3
    handles = "".join(
        f"{cell.x + pull * math.cos(way):.1f} {cell.y + pull * math.sin(way):.1f} "
        for cell, way in ((start, _along(start, end)), (end, _along(end, start)))
    )
    return f"M{start.x:g} {start.y:g}C{handles}{end.x:g} {end.y:g}"
