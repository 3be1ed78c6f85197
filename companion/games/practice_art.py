"""What practice boxes are drawn with: an old engraved map, unlike our boards and with no markers."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from math import dist
from random import Random

from companion.art.picture import Picture, drawing, emoji
from companion.engine.board import Board, Cell
from companion.games.wording import Role

IVORY, BRASS, WINE, NAVY = "#faf5e6", "#c79a35", "#6d1a24", "#17365c"
_SEPIA, _VELLUM = "#4a3320", "#e4d5a8"
_WASHES = ("#a9b982", "#c9a57a", "#9db8b5", "#c58f78", "#b7a6bd")


def rect(
    x: float, y: float, width: float, height: float, fill: str, stroke: str = "none", line: float = 1
) -> str:
    place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    return f'<rect {place} fill="{fill}" stroke="{stroke}" stroke-width="{line:g}"/>'


def lettering(x: float, y: float, size: float, words: str) -> str:
    look = f'font-size="{size}" font-weight="bold" text-anchor="middle" fill="{NAVY}"'
    return f'<text x="{x}" y="{y}" {look}>{words}</text>'


def planned_board(
    plan: Sequence[str],
    key: Mapping[str, Sequence[Role]],
    side: float,
    pitch: tuple[float, float],
    one_way: int = -1,
) -> Board:
    """Letters that touch are linked, and take the marks that `key` gives them in turn.

    Traffic only runs down the column `one_way`.
    """
    letters = {
        (x, y): letter for y, line in enumerate(plan) for x, letter in enumerate(line) if letter != " "
    }
    marks = {letter: cycle(role[:2] for role in roles) for letter, roles in key.items()}
    cells = {}
    for (x, y), letter in letters.items():
        role, of = next(marks[letter]) if letter in marks else ("", "")
        right, below = (
            tuple(f"{a}-{b}" for a, b in [at] if at in letters) for at in ((x + 1, y), (x, y + 1))
        )
        both, to = (right, below) if x == one_way else (right + below, ())
        cells[f"{x}-{y}"] = Cell((x + 1) * pitch[0], (y + 1) * pitch[1], 0, role, of, both, to)
    return Board((len(plan[0]) + 1) * pitch[0], (len(plan) + 1) * pitch[1], side, cells, traced=True)


def old_map(
    plan: Board, roles: Sequence[Role], paint: Callable[[Cell], str] = lambda _cell: IVORY
) -> Picture:
    pictures = {role[:2]: role.phrase.picture for role in roles if role.id}
    parts = [rect(0, 0, plan.width, plan.height, _VELLUM), *_scenery(plan)]
    parts.append(rect(2.5, 2.5, plan.width - 5, plan.height - 5, "none", _SEPIA, 5))
    for cell in plan.cells.values():
        for other in (plan.cells[name] for name in (*cell.both, *cell.to)):
            road = f"M{cell.x:g} {cell.y:g}L{other.x:g} {other.y:g}"
            parts.append(f'<path d="{road}" stroke="{_SEPIA}" stroke-width="{plan.cell_mm / 3:g}"/>')
    for cell in plan.cells.values():
        parts.append(_space(cell, plan.cell_mm, paint(cell), pictures.get((cell.role, cell.of))))
    arrow = f'l-6-8h12z" fill="{IVORY}" stroke="{WINE}" stroke-width="1.5"/>'
    for cell in plan.cells.values():
        parts += [
            f'<path d="M{cell.x:g} {(cell.y + plan.cells[name].y) / 2 + 4:g}{arrow}' for name in cell.to
        ]
    return drawing(plan.width, plan.height, "".join(parts))


def _space(cell: Cell, side: float, paint: str, picture: str | None) -> str:
    square = rect(cell.x - side / 2, cell.y - side / 2, side, side, paint, _SEPIA, 2)
    if picture:
        return square + emoji(picture).placed(cell.x, cell.y, side * 0.62)
    arm = side / 6
    cross = (
        f"M{cell.x - arm:g} {cell.y - arm:g}l{2 * arm:g} {2 * arm:g}m0-{2 * arm:g}l-{2 * arm:g} {2 * arm:g}"
    )
    return square + f'<path d="{cross}" stroke="{WINE}" stroke-width="{side / 12:g}"/>'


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
            shape = rect(-size, -size / 2, 2 * size, size, wash, _SEPIA, 1.2)
        else:
            shape = f'<circle r="{size * 0.7:.1f}" fill="#55703f" stroke="{_SEPIA}"/>'
        parts.append(f'<g transform="translate({x:.1f} {y:.1f}) rotate({random.randrange(180)})">{shape}</g>')
    return parts
