"""The rules told in the edition's pictures, which a child who cannot read knows again on the table.

A rebus is a line of words. `>` is an arrow, `,` a pause, `:NAME` an emoji, `@ROLE` or `@ROLE/OF` a square
of the board, `#EFFECT` a card, `*1` the edition's first object, and any other word a thing or a piece.
`A+B` lays B on A, and `A^B` pins B to its corner.
"""

from companion.art.picture import EditionArt, Picture, emoji
from companion.engine.edition import Edition
from companion.printing.figure import GREY, Figure, pen, rect, window
from companion.printing.sketches import ARROW

_SIGN_MM = 20
_ARROW_MM = 6
_GAP = 2
_ONE_WAY = "one-way"


def draw_rebus(rebus: str, edition: Edition, art: EditionArt) -> Figure | None:
    """None where the edition lacks one of its pictures."""
    signs = [_sign(word, edition, art) for word in rebus.split()]
    drawn = [sign for sign in signs if sign]
    if not signs or len(drawn) < len(signs):
        return None
    line = Figure((sum(sign.mm[0] + _GAP for sign in drawn) - _GAP, _SIGN_MM))
    left = 0.0
    for sign in drawn:
        line.put(sign, left + sign.mm[0] / 2, _SIGN_MM / 2)
        left += sign.mm[0] + _GAP
    return line


def _sign(word: str, edition: Edition, art: EditionArt) -> Figure | None:
    if word == ",":
        return Figure((_GAP, _SIGN_MM))
    width = _ARROW_MM if word == ">" else _SIGN_MM
    sign = Figure((width, _SIGN_MM))
    word, _pin, badge = word.partition("^")
    for layer, name in enumerate(word.split("+")):
        picture = _picture(name, edition, art)
        if picture is None:
            return None
        sign.put(picture, width / 2, _SIGN_MM / 2, width * (0.8 if layer else 1))
    if word.startswith("*"):  # a white card needs an edge
        sign.draw(rect(0, 0, *sign.mm, f'rx="1" {pen(0.2, GREY)}'))
    if badge and (picture := _picture(badge, edition, art)):
        sign.put(picture, width - 2.5, 1.5, 8)
    return sign


def _picture(name: str, edition: Edition, art: EditionArt) -> Picture | Figure | None:
    if name == ">":
        return ARROW
    if name.startswith(":"):
        return emoji(name[1:])
    if name.startswith("@"):
        return _square(name[1:], edition, art)
    if name.startswith("#"):
        name = next((key for key, card in edition.cards.items() if card.effect == name[1:]), "")
    elif name.startswith("*") and (
        objects := [key for key, card in edition.cards.items() if not card.effect]
    ):
        name = objects[(int(name[1:]) - 1) % len(objects)]
    thing = art.things.get(name) or art.cards.get(name) or art.pieces.get(name)
    return thing and thing.picture


def _square(place: str, edition: Edition, art: EditionArt) -> Figure | None:
    """A square as the board shows it. A one-way square is turned to point right."""
    if not edition.board or not art.board:
        return None
    role, _slash, of = place.partition("/")
    cells, exits = edition.board.cells, edition.board.exits()
    one_way = {
        name for name in cells if exits[name] and not any(name in exits[other] for other in exits[name])
    }
    roles = {name: cell.role or (_ONE_WAY if name in one_way else "") for name, cell in cells.items()}
    names = [name for name in cells if roles[name] == role and of in ("", cells[name].of)]
    if not names:
        return None
    name = min(names, key=lambda name: cells[name].angle % 90)
    cell, small = cells[name], name not in art.cells
    side = edition.board.cell_mm * (0.6 if small else 1)
    square = window(art.board, cell.x - side / 2, cell.y - side / 2, (side, side))
    square.corner = side / (2 if small or cell.angle % 90 else 6)
    turned = Figure(square.mm)
    turned.put(square, side / 2, side / 2, angle=-cell.angle if role == _ONE_WAY else 0)
    return turned
