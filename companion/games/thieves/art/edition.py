"""The pictures of a thieves edition: the board, the cards, the targets and the pawns."""

from pathlib import Path
from typing import NamedTuple

from companion.art.files import picture_file
from companion.art.markers import marker_svg
from companion.art.palette import INK, NIGHT, PAPER, SUN, TOKEN_LOOKS, WHITE
from companion.art.picture import EditionArt, Picture, Thing, drawing, emoji
from companion.art.scenery import sparing_scenery
from companion.engine.board import Board, Cell
from companion.engine.edition import BOARD_FILE, EDITION_FILE, Card, Edition
from companion.games.thieves.rules.contents import START, all_cards, card_cells, objects
from companion.games.thieves.rules.view import DOWN
from companion.storage.edition_files import find_file, read_edition

CARD_MM = 42
PAWN_MM = 20
TINTS = {
    "": PAPER,
    "sky": "#c9e8fb",
    "mint": "#c8f0d2",
    "lemon": "#fff2a8",
    "rose": "#ffd6dc",
    "lilac": "#e2d6fb",
    "ocean": "#3f8fd8",
}
"""What an object's `value` can be: the colour behind it."""


class _Inks(NamedTuple):
    ground: str
    path: str
    lawn: str
    dashes: str


_FULL = _Inks(NIGHT, "#f6d98f", "#4fae86", "#a5e2c4")
_SPARING = _Inks(WHITE, "#fffaea", "#e4f7ec", "#2f9a6c")
_KERB = "#b98548"
_BACK = "#8e2a6e"
_TARGET_BACK = "#17706b"


def edition_art(edition: Edition, language: str) -> EditionArt:
    """No picture holds a word, so the art is the same in every language."""
    board = edition.board
    size = board.cell_mm if board else CARD_MM
    cards = {name: Thing(_face(edition, name, size), card.copies) for name, card in edition.cards.items()}
    photo = find_file(edition.folder, edition.things.get(DOWN, ""))
    back = picture_file(photo, size) if photo else _card_back(size)
    pawns = {f"pawn-{token}": Thing(_pawn(token)) for token in TOKEN_LOOKS}
    # A target has its object's very face, so that the camera knows both. Their backs tell them apart.
    pieces = pawns | {f"target-{name}": cards[name] for name in objects(edition)}
    pieces["target-back"] = Thing(_target_back(size), len(objects(edition)))
    return EditionArt(
        _board(edition, board, _FULL) if board else None,
        card_cells(edition),
        {**cards, DOWN: Thing(back, all_cards(edition).total())},
        cards,
        pieces,
        standing=tuple(pawns),
        dealt=True,
        low_ink=_board(edition, board, _SPARING) if board and not board.traced else None,
    )


def named_pictures() -> dict[str, tuple[Picture, Card]]:
    """Our own objects, whose names a family's card can borrow."""
    ours = read_edition(Path(__file__).parents[1] / "edition")
    return {name: (_face(ours, name, CARD_MM), ours.cards[name]) for name in objects(ours)}


def edition_picture(
    edition: Edition, name: str, mm: tuple[float, float] | float, file: str, trail: str
) -> Picture:
    """The picture that `trail` in `file` names. Raises `BadInput` where there is no usable one."""
    if not name:
        raise edition.problem(file, trail.rpartition("/")[0], "has no picture")
    path = find_file(edition.folder, name)
    if path is None:
        raise edition.problem(file, trail, f"names {name!r}, which is not a file of this edition")
    return picture_file(path, mm)


def _card(size: float, margin: str, ground: str, body: str) -> Picture:
    """A card whose body is drawn on a square of `CARD_MM`."""
    return drawing(
        size,
        size,
        f'<g transform="scale({size / CARD_MM:g})"><rect width="42" height="42" rx="2" fill="{margin}"/>'
        f'<rect x="1.5" y="1.5" width="39" height="39" rx="3" fill="{ground}"/>{body}</g>',
    )


def _face(edition: Edition, name: str, size: float) -> Picture:
    card = edition.cards[name]
    picture = edition_picture(edition, card.picture, size, EDITION_FILE, f"cards/{name}/picture")
    if edition.own:
        return picture
    width = (39 if card.effect else 34) * picture.mm[0] / size
    return _card(size, WHITE, TINTS.get(card.value, PAPER), picture.placed(21, 21, width))


def _card_back(size: float) -> Picture:
    """A keyhole among stars, dark where every face is light."""
    star = '<path d="M7.5 4l1 2.5 2.5 1-2.5 1-1 2.5-1-2.5-2.5-1 2.5-1z" fill="#ffc93c"'
    stars = "".join(f'{star} transform="rotate({angle} 21 21)"/>' for angle in (0, 90, 180, 270))
    return _card(
        size,
        _BACK,
        _BACK,
        f'{stars}<circle cx="21" cy="21" r="14" fill="#671a52" stroke="#d977b4" stroke-width="1.2"/>'
        f'<path d="M18.4 21.5a5.2 5.2 0 1 1 5.2 0l2.2 8.5h-9.6z" fill="{SUN}"/>',
    )


def _target_back(size: float) -> Picture:
    rings = zip((15, 11.5, 8, 4.5), (WHITE, _TARGET_BACK, WHITE, "#e23b3b"), strict=True)
    body = "".join(f'<circle cx="21" cy="21" r="{radius}" fill="{fill}"/>' for radius, fill in rings)
    return _card(size, _TARGET_BACK, _TARGET_BACK, body)


def _pawn(token: str) -> Picture:
    look, middle = TOKEN_LOOKS[token], PAWN_MM / 2
    return drawing(
        PAWN_MM,
        PAWN_MM,
        f'<g transform="translate({middle} {middle})">'
        f'<circle r="9.7" fill="{look.colour}" stroke="{INK}" stroke-width=".6"/>'
        f'<circle r="7.4" fill="{WHITE}"/>'
        f"{emoji(look.emoji).placed(0, 0, 11.5)}</g>",
    )


def _board(edition: Edition, board: Board, inks: _Inks) -> Picture:
    width, height = board.width, board.height
    parts = [f'<rect width="{width:g}" height="{height:g}" fill="{inks.ground}"/>']
    if board.picture:
        scenery: Picture | None = edition_picture(
            edition, board.picture, (width, height), BOARD_FILE, "picture"
        )
        if scenery and board.traced:
            return scenery
        if inks is _SPARING:
            scenery = sparing_scenery(find_file(edition.folder, board.picture), (width, height))
        parts += [scenery.placed(width / 2, height / 2, width)] if scenery else []
    scale = board.cell_mm / CARD_MM
    for colour, extra in ((_KERB, 1.8), (inks.path, 0)):
        parts.append(_paths(board, colour, (15 + extra) * scale))
        parts += [_at(cell, scale, _pad(cell, colour, extra / 2)) for cell in board.cells.values()]
    parts += [
        _at(cell, scale, _START if cell.role == START else _empty(inks)) for cell in board.cells.values()
    ]
    parts += [marker_svg(number, marker) for number, marker in board.markers.items()]
    return drawing(width, height, "".join(parts))


def _paths(board: Board, colour: str, width: float) -> str:
    lines = "".join(
        f"M{cell.x:g} {cell.y:g}L{board.cells[other].x:g} {board.cells[other].y:g}"
        for cell in board.cells.values()
        for other in (*cell.both, *cell.to)
    )
    return f'<path d="{lines}" stroke="{colour}" stroke-width="{width:g}" fill="none"/>'


def _at(cell: Cell, scale: float, body: str) -> str:
    return (
        f'<g transform="translate({cell.x:g} {cell.y:g}) rotate({cell.angle:g}) scale({scale:g})">{body}</g>'
    )


def _pad(cell: Cell, colour: str, extra: float) -> str:
    if cell.role == START:
        return f'<circle r="{12.5 + extra:g}" fill="{colour}"/>'
    half = 22.5 + extra
    side = 2 * half
    return f'<rect x="{-half:g}" y="{-half:g}" width="{side:g}" height="{side:g}" rx="6" fill="{colour}"/>'


_START = (
    '<circle r="10.5" fill="#e2574c"/><path fill="#fff" '
    'd="M0-7.5l2.2 4.7 5.1.6-3.8 3.5 1 5.1L0 3.9l-4.5 2.5 1-5.1-3.8-3.5 5.1-.6z"/>'
)
_FOOT = '<ellipse cy="-2.5" rx="3.2" ry="5"/><rect x="-2.4" y="3.8" width="4.8" height="4.4" rx="1.8"/>'


def _empty(inks: _Inks) -> str:
    return (
        f'<rect x="-20" y="-20" width="40" height="40" rx="4.5" fill="{inks.lawn}"/>'
        f'<rect x="-16.5" y="-16.5" width="33" height="33" rx="3" fill="none" stroke="{inks.dashes}" '
        'stroke-width="1" stroke-dasharray="3 2.5" stroke-linecap="round"/>'
        f'<g fill="{NIGHT}"><g transform="translate(-5 3) rotate(-10)">{_FOOT}</g>'
        f'<g transform="translate(5 -3) rotate(10)">{_FOOT}</g></g>'
    )
