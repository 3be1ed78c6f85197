"""Rows of things to cut out, and their packing on pages. A solid line is cut and a dashed one folded."""

from collections.abc import Sequence

from companion.art.palette import PAPER, WHITE
from companion.art.picture import Picture, emoji
from companion.engine.errors import BadInput
from companion.printing.figure import CUT, FOLD, GREY, PALE, Figure, TextBox, path, pen, rect, window
from companion.printing.parts import CardSet
from companion.words import _

_GAP = 5
_TRAY_MM, _TRAY_WALL = (135, 95), 18
_SIDE = 6
"""Kept free at each end of a row, for its scissors and its word."""


def card_rows(deck: CardSet, room: tuple[float, float], language: str) -> list[Figure]:
    """Cards that touch, so that one cut parts two. With a back, a whole row is folded at once."""
    if not deck.faces:
        return []
    pictures = [*deck.faces, *([deck.back] if deck.back else [])]
    mm = (max(card.mm[0] for card in pictures), max(card.mm[1] for card in pictures))
    count = int((room[0] - 2 * _SIDE) // mm[0])
    if count < 1 or mm[1] * (2 if deck.back else 1) > room[1]:
        raise BadInput(f"cards of {mm[0]:g} x {mm[1]:g} mm are too large for the paper")
    return [
        card_row(deck.faces[first : first + count], deck.back, mm, language)
        for first in range(0, len(deck.faces), count)
    ]


def card_row(
    faces: Sequence[Picture], back: Picture | None, mm: tuple[float, float], language: str
) -> Figure:
    width, height = mm
    row = Figure((width * len(faces), height * (2 if back else 1)))
    for number, face in enumerate(faces):
        row.put(face, (number + 0.5) * width, row.mm[1] - height / 2)
        if back:
            row.put(back, (number + 0.5) * width, height / 2, angle=180)
    cuts = "".join(f"M{number * width:g} 0v{row.mm[1]:g}" for number in range(len(faces) + 1))
    row.draw(path(f"{cuts}M-3 0H{row.mm[0] + 3:g}M-3 {row.mm[1]:g}H{row.mm[0] + 3:g}", CUT))
    row.put(emoji("scissors"), -3.4, 3, 4.5, -90)
    if back:
        row.draw(path(f"M{-_SIDE} {height:g}H{row.mm[0] + _SIDE:g}", FOLD))
        row.put(
            TextBox(_("fold", language), (14, 4), 2.8, align="left", colour=GREY), -3, height - 8, angle=-90
        )
    return row


def standing_piece(picture: Picture, language: str) -> Figure:
    """A tent with the picture on both sides. Its two ends are glued one over the other as a base."""
    width, side = picture.mm[0] + 2, picture.mm[1] + 2
    base = side * 0.6
    piece = Figure((width, 2 * (side + base)))
    piece.draw(rect(0, 0, width, base, f'fill="{PALE}"'))
    piece.put(TextBox(_("glue", language), (width, base), 2.8, colour=GREY), width / 2, base / 2)
    piece.put(picture, width / 2, base + side / 2, angle=180)
    piece.put(picture, width / 2, base + side * 1.5)
    folds = "".join(f"M0 {base + side * number:g}h{width:g}" for number in range(3))
    piece.draw(path(folds, FOLD) + rect(0, 0, *piece.mm, CUT))
    return piece


def box_piece(top: Picture, side: Picture, language: str) -> Figure:
    """A box that is open below. The long sides are glued on the tabs of the short ends."""
    (length, width), height = top.mm, side.mm[1]
    tab = min(height - 1, length / 2 - 1)
    piece = Figure((length + 2 * height, width + 2 * height))
    x, y = piece.mm[0] / 2, piece.mm[1] / 2
    for way in (-1, 1):
        piece.put(
            window(side, 0, 0, (height / width, 1)), x + way * (length + height) / 2, y, max(width, height)
        )
        for edge in (-1, 1):
            middle = (x + way * (length + height + 1) / 2, y + edge * (width + tab) / 2)
            piece.draw(
                rect(
                    middle[0] - (height - 1) / 2, middle[1] - tab / 2, height - 1, tab, pen(0.15, GREY, PALE)
                )
            )
            piece.put(TextBox(_("glue", language), (height - 2, 4), 2.4, colour=GREY), *middle)
    piece.draw(rect(height, 0, length, piece.mm[1], CUT) + rect(0, height, piece.mm[0], width, CUT))
    for way in (-1, 1):  # the top's corners are round
        piece.put(window(side, 0, 0, (1, 1)), x + way * (length - width) / 2, y, width)
    piece.put(top, x, y)
    piece.put(side, x, y + (width + height) / 2)
    piece.put(side, x, y - (width + height) / 2, angle=180)
    piece.draw(path(f"M0 {height:g}H{piece.mm[0]:g}M0 {height + width:g}H{piece.mm[0]:g}", FOLD))
    piece.draw(path(f"M{height:g} {height:g}v{width:g}M{height + length:g} {height:g}v{width:g}", FOLD))
    return piece


def tray(language: str) -> Figure:
    """For a real die. Its floor is plain, since a die shows best on that."""
    (length, width), wall = _TRAY_MM, _TRAY_WALL
    piece = Figure((length + 2 * wall, width + 2 * wall))
    piece.draw(
        rect(0, 0, *piece.mm, pen(0.15, GREY, PAPER)) + rect(wall, wall, length, width, f'fill="{WHITE}"')
    )
    for left in (0, length + wall):
        for top in (0, width + wall):
            piece.draw(rect(left, top, wall, wall, pen(0.15, GREY, PALE)))
            piece.put(
                TextBox(_("glue", language), (wall - 2, 4), 2.8, colour=GREY), left + wall / 2, top + wall / 2
            )
    for y, angle in ((wall / 2, 180), (width + 1.5 * wall, 0)):
        words = _("Die tray: cut the solid lines, fold up the dashed ones", language)
        piece.put(TextBox(words, (length - 8, wall - 4), 3.6), piece.mm[0] / 2, y, angle=angle)
    across = "".join(f"M0 {y}H{piece.mm[0]}" for y in (wall, wall + width))
    piece.draw(path(across + "".join(f"M{x} {wall}v{width}" for x in (wall, wall + length)), FOLD))
    return piece


def flat_piece(picture: Picture) -> Figure:
    piece = Figure(picture.mm)
    piece.draw(rect(0, 0, *picture.mm, pen(0.15, GREY, WHITE)))
    piece.put(picture, picture.mm[0] / 2, picture.mm[1] / 2)
    return piece


def caption(text: str) -> Figure:
    figure = Figure((60, 8))
    figure.put(TextBox(text, (figure.mm[0], 4), 3.2, True, "left"), figure.mm[0] / 2, 8)
    return figure


def piece_rows(pieces: Sequence[Figure], room: tuple[float, float]) -> list[Figure]:
    rows: list[Figure] = []
    for group in _groups(pieces, 0, room[0] - 2 * _SIDE, _GAP):
        row = Figure((_length(group, 0, _GAP), max(piece.mm[1] for piece in group)))
        left = 0.0
        for piece in group:
            row.put(piece, left + piece.mm[0] / 2, piece.mm[1] / 2)
            left += piece.mm[0] + _GAP
        row.put(emoji("scissors"), -3.4, 3, 4.5, -90)
        rows.append(row)
    return rows


def packed(rows: Sequence[Figure], room: tuple[float, float]) -> list[Figure]:
    """Pages' worth of rows, which stand apart where the paper allows."""
    bodies = []
    for group in _groups(rows, 1, room[1], 0):
        gap = min(_GAP, (room[1] - _length(group, 1, 0)) / len(group))
        body = Figure((max(row.mm[0] for row in group), room[1]))
        top = gap
        for row in group:
            body.put(row, row.mm[0] / 2, top + row.mm[1] / 2)
            top += row.mm[1] + gap
        bodies.append(body)
    return bodies


def _groups(figures: Sequence[Figure], axis: int, room: float, gap: float) -> list[list[Figure]]:
    groups: list[list[Figure]] = []
    for figure in figures:
        if not groups or _length([*groups[-1], figure], axis, gap) > room:
            groups.append([])
        groups[-1].append(figure)
    return groups


def _length(figures: Sequence[Figure], axis: int, gap: float) -> float:
    return sum(figure.mm[axis] + gap for figure in figures) - gap
