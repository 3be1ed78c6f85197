"""The practice boxes' pictures: an old engraved map, enamel tiles and telegrams."""

from collections.abc import Sequence
from math import dist
from random import Random

from companion.art.palette import TOKEN_LOOKS
from companion.art.picture import Picture, drawing, emoji
from companion.engine.board import Board, Cell
from companion.games.spec import Role

_SEPIA, _VELLUM, _IVORY, _BRASS, _WINE, _NAVY = (
    "#4a3320",
    "#e4d5a8",
    "#faf5e6",
    "#c79a35",
    "#6d1a24",
    "#17365c",
)
_WASHES = ("#a9b982", "#c9a57a", "#9db8b5", "#c58f78", "#b7a6bd")
_DOORS = {"red": "#ee8f86", "orange": "#f5b36b", "yellow": "#f3e37c", "violet": "#c0a0e0", "green": "#9bd39a"}


def _rect(
    x: float, y: float, width: float, height: float, fill: str, stroke: str = "none", line: float = 1
) -> str:
    place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    return f'<rect {place} fill="{fill}" stroke="{stroke}" stroke-width="{line:g}"/>'


def _words(x: float, y: float, size: float, words: str) -> str:
    look = f'font-size="{size}" font-weight="bold" text-anchor="middle" fill="{_NAVY}"'
    return f'<text x="{x}" y="{y}" {look}>{words}</text>'


def tile(picture: str, police: bool) -> Picture:
    studs = "".join(f'<circle cx="{x}" cy="{y}" r="1.5" fill="{_BRASS}"/>' for x in (4, 40) for y in (4, 40))
    panel = f'<path d="M10 3h24l7 7v24l-7 7H10l-7-7V10z" fill="{_IVORY}" stroke="{_BRASS}"/>'
    ground = _rect(0, 0, 44, 44, _NAVY if police else _WINE)
    return drawing(44, 44, ground + panel + studs + emoji(picture).placed(22, 22, 29))


def tile_back() -> Picture:
    lozenges = "".join(
        f'<path d="M22 {22 - half}l{half} {half}-{half} {half}-{half}-{half}z" fill="{fill}"/>'
        for half, fill in ((20, _BRASS), (14, _NAVY), (7, _IVORY))
    )
    return drawing(44, 44, _rect(0, 0, 44, 44, _NAVY) + lozenges)


def wanted(picture: str) -> Picture:
    """A target: the object's picture, smaller, on an oblong poster."""
    frame = _rect(0, 0, 48, 66, "#1d4d3a") + _rect(3, 3, 42, 60, _IVORY)
    return drawing(48, 66, frame + _words(24, 14, 9, "? ? ?") + emoji(picture).placed(24, 38, 25))


def telegram(picture: str, number: int) -> Picture:
    stripes = "".join(
        f'<path d="M{x} {y}h5l-3 4h-5z" fill="{(_WINE, _BRASS)[x // 8 % 2]}"/>'
        for x in range(8, 80, 8)
        for y in (4, 48)
    )
    words = _words(63, 35, 18, f"{number:02}")
    paper = _rect(0, 0, 84, 56, _NAVY) + _rect(2, 2, 80, 52, _IVORY)
    return drawing(84, 56, paper + stripes + emoji(picture).placed(26, 28, 34) + words)


def car(token: str) -> Picture:
    paint = f'fill="{TOKEN_LOOKS[token].colour}" stroke="#111" stroke-width="1.6"'
    body = f'<path d="M1 2q0-1 1-1h16q7 1 7 6.5t-7 6.5H2q-1 0-1-1z" {paint}/>'
    return drawing(
        26, 15, body + _rect(15, 3.5, 3.5, 8, "#1b2530") + _rect(6, 4.5, 5, 6, "#fff", "#111", 0.6)
    )


def barrier() -> Picture:
    bars = "".join(_rect(1 + 4.4 * bar, 1, 4.4, 12, ("#111", "#ff8a1e")[bar % 2]) for bar in range(5))
    return drawing(24, 14, bars + _rect(1, 1, 22, 12, "none", "#111", 1.6))


def board(plan: Board, roles: Sequence[Role]) -> Picture:
    pictures = {role[:2]: role.phrase.picture for role in roles if role.id}
    parts = [_rect(0, 0, plan.width, plan.height, _VELLUM), *_scenery(plan)]
    parts.append(_rect(2.5, 2.5, plan.width - 5, plan.height - 5, "none", _SEPIA, 5))
    for cell in plan.cells.values():
        for other in (plan.cells[name] for name in (*cell.both, *cell.to)):
            road = f"M{cell.x:g} {cell.y:g}L{other.x:g} {other.y:g}"
            parts.append(f'<path d="{road}" stroke="{_SEPIA}" stroke-width="{plan.cell_mm / 3:g}"/>')
    parts += [_space(cell, plan.cell_mm, pictures.get((cell.role, cell.of))) for cell in plan.cells.values()]
    arrow = f'l-6-8h12z" fill="{_IVORY}" stroke="{_WINE}" stroke-width="1.5"/>'
    for cell in plan.cells.values():
        parts += [
            f'<path d="M{cell.x:g} {(cell.y + plan.cells[name].y) / 2 + 4:g}{arrow}' for name in cell.to
        ]
    return drawing(plan.width, plan.height, "".join(parts))


def _space(cell: Cell, side: float, picture: str | None) -> str:
    paint = _DOORS[cell.of.partition("-")[2]] if cell.role == "door" else _IVORY
    square = _rect(cell.x - side / 2, cell.y - side / 2, side, side, paint, _SEPIA, 2)
    if picture:
        return square + emoji(picture).placed(cell.x, cell.y, side * 0.62)
    arm = side / 6
    cross = (
        f"M{cell.x - arm:g} {cell.y - arm:g}l{2 * arm:g} {2 * arm:g}m0-{2 * arm:g}l-{2 * arm:g} {2 * arm:g}"
    )
    return square + f'<path d="{cross}" stroke="{_WINE}" stroke-width="{side / 12:g}"/>'


def _scenery(plan: Board) -> list[str]:
    """Fields, roofs and trees, none twice, which is what lets the camera find a board with no markers."""
    random, parts = Random(len(plan.cells)), []
    for number in range(420):
        x, y = random.uniform(8, plan.width - 8), random.uniform(8, plan.height - 8)
        wash, size = random.choice(_WASHES), random.uniform(3, 8)
        if number < 30:
            shape = f'<ellipse rx="{size * 7:.1f}" ry="{size * 4:.1f}" fill="{wash}" opacity=".5"/>'
        elif any(dist((x, y), cell[:2]) < plan.cell_mm * 0.75 for cell in plan.cells.values()):
            continue
        elif number % 3:
            shape = _rect(-size, -size / 2, 2 * size, size, wash, _SEPIA, 1.2)
        else:
            shape = f'<circle r="{size * 0.7:.1f}" fill="#55703f" stroke="{_SEPIA}"/>'
        parts.append(f'<g transform="translate({x:.1f} {y:.1f}) rotate({random.randrange(180)})">{shape}</g>')
    return parts
