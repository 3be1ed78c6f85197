"""A picture with what was found drawn on it, and under it the reason for each doubt."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from calibration.advice import why_unseen
from calibration.geometry import SQUARE, Array, size_of
from companion.art.picture import FONTS
from companion.vision import board, cards
from companion.vision.dice import Die
from hardware.frames import Image

_SURE, _BARE, _UNSURE, _EDGE = "#5dfc8a", "#ffffff", "#ffb02e", "#4fd2ff"
_PAPER = "#14181f"
_SHORTEST, _LONGEST = 1000, 3200
"""The longer side of a drawing, in pixels. Within these it grows until a cell has room for its name."""
_CELL_PIXELS = 64
_MOST_LISTED = 24
_UNSEEN = {"too-dark": "The picture is too dark.", "blurred": "The picture is blurred."}


def explain_card(image: Image, reading: cards.Reading) -> Image:
    sheet = _Sheet(image, _SHORTEST)
    colour = _UNSURE if reading.card is None else _SURE
    if reading.outline:
        sheet.outline(np.array(reading.outline), colour, 4)
    if reading.reason:
        return sheet.captioned([(f"Unsure ({reading.reason}): {cards.REASONS[reading.reason]}", colour)])
    return sheet.captioned([(f"Card: {reading.card}", colour)])


def explain_dice(image: Image, dice: Sequence[Die]) -> Image:
    sheet = _Sheet(image, _SHORTEST * 2)
    for die in dice:
        quad, colour = (die.x, die.y) + SQUARE * 0.75 * die.side, _SURE if die.value else _UNSURE
        sheet.outline(quad, colour, 3)
        sheet.label(quad + (0, 0.5 * die.side), str(die.value or "?"), colour)
    doubts = [("?: a die whose top is tilted, dazzling or blurred.", _UNSURE)] * any(
        not die.value for die in dice
    )
    return sheet.captioned([(f"Dice: {len(dice)}", _BARE), *doubts])


def explain_board(
    image: Image, model: board.BoardModel, reading: board.BoardReading, notes: Sequence[str] = ()
) -> Image:
    """Each unsure cell bears the number of its reason. `notes` end the caption."""
    more = [(note, _BARE) for note in notes]
    if not reading.found or reading.calibration is None:
        lines = [
            (f"Unsure ({code}): {board.REASONS[code]}", _UNSURE)
            for code in sorted({*reading.reasons.values()})
        ]
        if not notes and (cause := _UNSEEN.get(why_unseen(image))):
            lines.append((cause, _UNSURE))
        return _Sheet(image, _SHORTEST).captioned(lines + more)

    turns = np.exp(1j * np.radians(model.angles))[:, None]
    offsets = SQUARE @ (1, 1j) * turns * 0.46 * model.cell_mm
    centres = model.centres[:, None]
    quads = reading.calibration.project(centres + np.stack([offsets.real, offsets.imag], -1), centres)
    cell = max(float(np.median(np.linalg.norm(quads - np.roll(quads, 1, 1), axis=2))), 1)
    sheet = _Sheet(image, max(size_of(image)) * _CELL_PIXELS / cell)
    sheet.outline(reading.calibration.outline(), _EDGE, 3)
    codes = [code for code in board.REASONS if code in reading.reasons.values()]
    for name, quad in zip(model.cells, quads, strict=True):
        thing = reading.cells[name]
        if thing == board.EMPTY:
            sheet.outline(quad, _BARE, 1)
        else:
            sheet.outline(quad, _SURE if thing else _UNSURE, 3)
    for name, quad in zip(model.cells, quads, strict=True):
        if (thing := reading.cells[name]) is None:
            sheet.label(quad, f"{name} ?{codes.index(reading.reasons[name]) + 1}", _UNSURE)
        elif thing != board.EMPTY:
            sheet.label(quad, thing, _SURE)

    things = list(reading.cells.values())
    empty, unsure = things.count(board.EMPTY), things.count(None)
    lines = [
        (f"{len(things) - empty - unsure} taken (named), {empty} empty (white), {unsure} unsure (?)", _BARE)
    ]
    for number, code in enumerate(codes, 1):
        cells = [name for name, reason in reading.reasons.items() if reason == code]
        lines.append((f"?{number} {code}: {board.REASONS[code]} ({listed(cells)})", _UNSURE))
    return sheet.captioned(lines + more)


def listed(items: Sequence[str]) -> str:
    rest = len(items) - _MOST_LISTED
    return ", ".join(items[:_MOST_LISTED]) + (f" and {rest} more" if rest > 0 else "")


class _Sheet:
    """A picture at a size that can be written on. Points are pixels of the original."""

    def __init__(self, image: Image, longest: float) -> None:
        self._scale = min(max(longest, _SHORTEST), _LONGEST) / max(size_of(image))
        size = [max(1, round(side * self._scale)) for side in size_of(image)]
        scaled = cv2.resize(
            image, size, interpolation=cv2.INTER_AREA if self._scale < 1 else cv2.INTER_LINEAR
        )
        self._picture = Pillow.fromarray(cv2.cvtColor(scaled, cv2.COLOR_BGR2RGB))
        self._pen = ImageDraw.Draw(self._picture)

    def outline(self, points: Array, colour: str, width: int) -> None:
        line = [(x, y) for x, y in self._placed(np.r_[points, points[:1]]).tolist()]
        if width > 1:  # a dark rim keeps it in sight on its own colour
            self._pen.line(line, _PAPER, width + 2, "curve")
        self._pen.line(line, colour, width, "curve")

    def label(self, quad: Array, text: str, colour: str) -> None:
        """At the foot of a cell, which stays in sight."""
        corners = self._placed(quad)
        room = max(float(cv2.arcLength(corners.astype(np.float32), True)) / 4, _CELL_PIXELS)
        sizes = range(min(round(room / 4), 30), 11, -1)
        font = next((_font(size) for size in sizes if _font(size).getlength(text) <= room), _font(12))
        lines = _wrapped(text, font, room)[:3]
        x, y = corners[:, 0].mean(), corners[:, 1].max() - len(lines) * font.size
        for line in lines:
            half = font.getlength(line) / 2 + 2
            self._pen.rectangle((x - half, y, x + half, y + font.size + 1), _PAPER)
            self._pen.text((x, y + 0.8 * font.size), line, colour, font, "ms")
            y += font.size

    def captioned(self, lines: Sequence[tuple[str, str]]) -> Image:
        width = max(self._picture.width, _SHORTEST * 2 // 3)
        font = _font(max(20, width // 60))
        step = round(1.4 * font.size)
        rows = [(row, colour) for text, colour in lines for row in _wrapped(text, font, width - step)]
        page = Pillow.new("RGB", (width, self._picture.height + step * len(rows) + step // 2), _PAPER)
        page.paste(self._picture, ((width - self._picture.width) // 2, 0))
        pen = ImageDraw.Draw(page)
        for number, (row, colour) in enumerate(rows, 1):
            pen.text((step // 2, self._picture.height + number * step), row, colour, font, "ls")
        return cv2.cvtColor(np.asarray(page), cv2.COLOR_RGB2BGR)

    def _placed(self, points: Array) -> Array:
        placed: Array = ((points + 0.5) * self._scale - 0.5).clip(-_LONGEST, 2 * _LONGEST)
        return placed


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(FONTS["bold"]), size)


def _wrapped(text: str, font: ImageFont.FreeTypeFont, room: float) -> list[str]:
    """Broken after a space or a hyphen where there is one, and otherwise anywhere."""
    rest, lines = " ".join(text.encode(errors="replace").decode().split()), []
    while len(rest) > 1 and font.getlength(rest) > room:
        fits = max(1, int(len(rest) * room / font.getlength(rest)))
        while fits > 1 and font.getlength(rest[:fits]) > room:
            fits -= 1
        cut = rest.rfind(" ", 0, fits + 1) + 1 or rest.rfind("-", 0, fits) + 1 or fits
        lines.append(rest[:cut].rstrip())
        rest = rest[cut:]
    return [*lines, rest]
