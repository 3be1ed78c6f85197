"""The drawings of the assembly page, made with the edition's own pictures."""

import math
from collections.abc import Sequence

from companion.art.palette import BERRY, INK, LEAF, SUN, WHITE
from companion.art.picture import Picture, drawing, emoji
from companion.printing.board import JOIN_MARK, Tiling
from companion.printing.cutouts import box_piece, standing_piece
from companion.printing.figure import FOLD, GREY, PALE, Figure, TextBox, path, pen, rect, window
from companion.words import _

_MM = (84, 42)
_CARDBOARD = "#c99a5f"
_CUT_HERE = f'{pen(0.5, BERRY)} stroke-linecap="round"'
ARROW = drawing(7, 6, path("M.5 2H3.5V.5L6.5 3L3.5 5.500V4H.5z", pen(0.6, LEAF, LEAF)))
_GLUE = drawing(
    6,
    16,
    rect(1.4, 0.4, 3.2, 5, f'rx="1.2" {pen(0.3, INK, WHITE)}')
    + rect(0.6, 3.5, 4.8, 10, f'rx=".6" {pen(0.3, INK, SUN)}')
    + rect(0.6, 6.5, 4.8, 4, pen(0.3, INK, BERRY))
    + rect(1, 13.5, 4, 2, f'rx=".5" fill="{INK}"'),
)


def printing(language: str) -> Figure:
    sketch = Figure(_MM)
    sketch.put(emoji("printer"), 22, 15, 28)
    sketch.put(TextBox(_("100%", language), (40, 14), 11, bold=True, colour=LEAF), 60, 16)
    sketch.draw(rect(3, 32, 78, 7.5, f'rx="1" {pen(0.3, INK, "#ffeaa6")}'))
    sketch.draw(path("".join(f"M{6 + 3.6 * tick:g} 32v{2.4 - tick % 2}" for tick in range(21)), pen(0.25)))
    sketch.put(emoji("magnifying-glass-tilted-left"), 78, 35, 12)
    return sketch


def boxing(top: Picture, side: Picture, language: str) -> Figure:
    sketch = Figure(_MM)
    sketch.put(box_piece(top, side, language), 21, 21, 40)
    sketch.put(ARROW, 47, 21)
    sketch.put(side, 68, 22, 26)
    return sketch


def trimming(tiling: Tiling) -> Figure:
    """The first sheet on its page, and then cut out."""
    sketch = Figure(_MM)
    scale = 32 / max(tiling.sheet_mm)
    width, height = (side * scale for side in tiling.sheet_mm)
    right, below = 2.2 * (tiling.columns > 1), 2.2 * (tiling.rows > 1)
    for x in (21, 66):
        left, top = x - width / 2, 21 - height / 2
        if x == 21:
            sketch.draw(rect(left - 4, top - 4, width + 8.5, height + 8.5, pen(0.25, GREY, WHITE)))
        sketch.draw(rect(left, top, width + right, height + below, pen(0.15, GREY, "#cfccd9")))
        sketch.put(window(tiling.picture, 0, 0, tiling.sheet_mm), x, 21, 32)
    left, top = 21 - width / 2, 21 - height / 2
    sketch.draw(
        path(f"M{left:g} {top - 4:g}v{height + 8.5:g}M{left - 4:g} {top:g}h{width + 8.5:g}", _CUT_HERE)
    )
    sketch.put(emoji("scissors"), left, 30, 10, 180)
    sketch.put(ARROW, 45, 21)
    return sketch


def joining(tiling: Tiling) -> Figure:
    """The plan of the sheets, and a join mark from close by."""
    sketch = Figure(_MM)
    scale = min(44 / tiling.board.width, 40 / tiling.board.height)
    width, height = (side * scale for side in tiling.sheet_mm)
    left, top = 25 - width * tiling.columns / 2, 21 - height * tiling.rows / 2
    sketch.fit(tiling.picture, 25, 21, (44, 40))
    for sheet in tiling.sheets:
        x, y, radius = left + sheet.column * width, top + sheet.row * height, min(width, height) / 4
        label = (
            f'<circle cx="{x + width / 2:g}" cy="{y + height / 2:g}" r="{radius:g}" {pen(0.25, INK, WHITE)}/>'
        )
        sketch.draw(rect(x, y, width, height, pen(0.7, WHITE)) + label)
        sketch.put(TextBox(sheet.name, (2 * radius, 2 * radius), radius, True), x + width / 2, y + height / 2)
    half = JOIN_MARK.mm[0] / 2
    sketch.draw(rect(53, 3, 10, 15, 'fill="#9fd0ee"') + rect(63, 3, 6, 15, pen(0.15, GREY, "#cfccd9")))
    sketch.put(JOIN_MARK, 63, 10.5, 8)
    sketch.draw(rect(73, 3, 10, 15, 'fill="#c4e59b"'))
    sketch.put(window(JOIN_MARK, half, 0, (half, 2 * half)), 75, 10.5, 8)
    sketch.put(_GLUE, 69, 4.5, 10, -135)
    sketch.put(ARROW, 68, 21.8, 5, 90)
    sketch.draw(rect(58, 25.5, 10, 15, 'fill="#9fd0ee"') + rect(68, 25.5, 10, 15, 'fill="#c4e59b"'))
    sketch.put(JOIN_MARK, 68, 33, 8)
    return sketch


def folding(faces: Sequence[Picture], back: Picture) -> Figure:
    """A row lying flat, then folded, then cut apart."""
    sketch = Figure(_MM)
    for number, face in enumerate(faces[:3]):
        x = 12.5 + number * 11
        sketch.put(back, x, 16.5, 11, 180)
        _card(sketch, face, x, 27.5, 11)
        _card(sketch, face, x + 45, 10, 11)
        sketch.draw(
            rect(x + 39.5, 15.5, 11, 1, f'fill="{_CARDBOARD}"')
            + rect(x + 39.5, 16.5, 11, 0.6, f'fill="{INK}"')
        )
        _card(sketch, back if number else face, x + 41 + 2 * number, 34, 11, (-8, 3, 10)[number])
    sketch.draw(path("M4 22H42", FOLD) + path("M6 13C-1 15 -1 27 3.5 29.5", pen(0.8, LEAF)))
    sketch.draw(
        path("M2 31.200L6.3 30.800L4.4 27.200z", f'fill="{LEAF}"') + path("M63 2V20M74 2V20", _CUT_HERE)
    )
    sketch.put(_GLUE, 37, 36, 13, -50)
    sketch.put(ARROW, 46, 14, 6, -25)
    sketch.put(emoji("scissors"), 74, 21.5, 9, 180)
    return sketch


def mounting(pieces: Sequence[Picture]) -> Figure:
    sketch = Figure(_MM)
    shown = [pieces[0], pieces[len(pieces) // 4], pieces[-1]]
    sketch.draw(
        rect(7, 13, 38, 24, f'rx="1" fill="{_CARDBOARD}"') + rect(3, 9, 38, 22, pen(0.25, GREY, WHITE))
    )
    for number, piece in enumerate(shown):
        sketch.put(piece, 10 + number * 12, 20, 10.5)
        x, y = (66, 75, 64)[number], (8, 20, 32)[number]
        width, height = (side * 15 / max(piece.mm) for side in piece.mm)
        for shift, fill in ((1.2, _CARDBOARD), (0, WHITE)):
            sketch.draw(
                rect(x - width / 2 + shift, y - height / 2 + shift, width, height, pen(0.15, GREY, fill))
            )
        sketch.put(piece, x, y, 15)
    sketch.put(_GLUE, 42, 36, 14, -50)
    sketch.put(ARROW, 51, 21)
    return sketch


def standing(picture: Picture, language: str) -> Figure:
    sketch = Figure(_MM)
    sketch.put(standing_piece(picture, language), 14, 21, 40)
    sketch.put(ARROW, 27, 21)
    sketch.draw(
        path("M46 34H35L41.5 10L48 32.500H37.5", f'{pen(0.7)} stroke-linecap="round"')
        + path("M59 10L51 31L57 36L78 31z", pen(0.3, INK, PALE))
        + path("M59 10H79L80 36H58z", pen(0.3, INK, WHITE))
    )
    sketch.put(_GLUE, 36, 38, 9, 65)
    sketch.put(picture, 69, 23.5, 18)
    return sketch


def piling(faces: Sequence[Picture], top: Picture) -> Figure:
    sketch = Figure(_MM)
    size = 24 * math.sqrt(max(top.mm) / min(top.mm))
    width, height = (side * size / max(top.mm) for side in top.mm)
    for shift in (3, 2, 1):
        sketch.draw(
            rect(
                16 - width / 2 + shift / 2,
                20 - height / 2 + shift,
                width,
                height,
                f'rx="1" {pen(0.2, GREY, WHITE)}',
            )
        )
    sketch.put(top, 16, 20, size)
    for number in range(3):
        _card(
            sketch,
            faces[number * len(faces) // 3],
            47 + 11.5 * number,
            (22, 20, 22)[number],
            size * 0.85,
            12 * (number - 1),
        )
    return sketch


def _card(sketch: Figure, face: Picture, x: float, y: float, size: float, angle: float = 0) -> None:
    card = Figure(face.mm)
    card.put(face, face.mm[0] / 2, face.mm[1] / 2)
    card.draw(rect(0, 0, *face.mm, f'rx="2" {pen(0.5, GREY)}'))
    sketch.put(card, x, y, size, angle)
