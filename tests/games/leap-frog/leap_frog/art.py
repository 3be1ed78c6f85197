"""One set of pictures for the screen, the kit, the practice table and the camera."""

from random import Random

from companion.art.files import picture_file
from companion.art.markers import marker_svg
from companion.art.palette import INK, TOKEN_LOOKS
from companion.art.picture import EditionArt, Thing, drawing, emoji
from companion.storage.edition_files import find_file

_SIGNS = {"start": "right-arrow", "weather": "rainbow"}


def art(edition, language):
    """A family's own edition has photographs in place of the drawings."""
    board = edition.board
    pond = board and (_file(edition, board.picture, (board.width, board.height)) or _pond(board))
    size = 0.75 * board.cell_mm if board else 30
    pieces = {
        token: Thing(_file(edition, edition.things.get(token, ""), size) or _piece(look, size))
        for token, look in TOKEN_LOOKS.items()
    }
    cards = {name: Thing(_card(edition, card), card.copies) for name, card in edition.cards.items()}
    back = drawing(
        60, 60, f'<rect width="60" height="60" fill="#2f7d5b"/>{emoji("rainbow").placed(30, 30, 40)}'
    )
    return EditionArt(pond, tuple(board.cells) if board else (), pieces, cards, {"weather-back": Thing(back)})


def _file(edition, name, mm):
    path = find_file(edition.folder, name)
    return path and picture_file(path, mm)


def _card(edition, card):
    picture = _file(edition, card.picture, 60)
    sky = f'<rect x="1" y="1" width="58" height="58" fill="#5aa9e6" stroke="{INK}" stroke-width="2"/>'
    return picture if edition.own else drawing(60, 60, sky + picture.placed(30, 30, 48))


def _piece(look, size):
    disc = f'<circle cx="50%" cy="50%" r="42%" fill="#fff" stroke="{look.colour}" stroke-width="16%"/>'
    return drawing(size, size, disc + emoji(look.emoji).placed(size / 2, size / 2, 0.55 * size))


def _pond(board):
    parts, spot = (
        ['<rect width="100%" height="100%" fill="#a5dcf2" stroke="#2f7d5b" stroke-width="6"/>'],
        Random(1).uniform,
    )
    for name in ("sailboat", "frog", "sparkles") * 20:
        parts.append(emoji(name).placed(spot(9, board.width - 9), spot(9, board.height - 9), 12))
    for cell in board.cells.values():
        for other in map(board.cells.get, cell.to):
            parts.append(
                f'<path d="M{cell.x} {cell.y}L{other.x} {other.y}" stroke="#2f7d5b" stroke-width="7"/>'
            )
        pad = f'x="{cell.x - 21}" y="{cell.y - 21}" width="42" height="42" rx="7"'
        parts.append(f'<rect {pad} fill="#8fd16a" stroke="#2f7d5b" stroke-width="2"/>')
        if sign := _SIGNS.get(cell.role) if cell.to else "chequered-flag":
            parts.append(emoji(sign).placed(cell.x, cell.y, 22))
    parts += [marker_svg(number, marker) for number, marker in board.markers.items()]
    return drawing(board.width, board.height, "".join(parts))
