"""Words in a box: wrapped, escaped, and made smaller until they fit."""

import re
import unicodedata
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from companion.art.palette import INK
from companion.art.picture import FONTS

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

_LEADING = 1.22
_EM = 200
_NO_BREAK = "\u00a0"


def text(words: str, x: float, y: float, size: float, colour: str = INK) -> str:
    """One line, whose capitals are centred on a point."""
    return (
        f'<text x="{x:.5g}" y="{y + 0.35 * size:.5g}" font-size="{size:.3g}" font-weight="bold" '
        f'text-anchor="middle" fill="{colour}">{escape(words)}</text>'
    )


def text_box(
    words: str, x: float, y: float, room: tuple[float, float], size: float, colour: str = INK
) -> str:
    """Centred lines of at most `size`, wholly inside a box centred on a point."""
    width, height = room
    pieces = _unbreakable(words)
    longest = max(map(_ems, pieces), default=1) or 1
    size = min(size, max(size * 0.6, width / longest * 0.999))  # rather smaller letters than a cut word
    while len(lines := _lines(pieces, width / size)) * size * _LEADING > height:
        size *= 0.95
    top = y - (len(lines) - 1) * size * _LEADING / 2
    return "".join(text(row, x, top + n * size * _LEADING, size, colour) for n, row in enumerate(lines))


def _unbreakable(words: str) -> list[str]:
    """The words, with French punctuation and numbers kept beside the word that they belong to."""
    composed = unicodedata.normalize("NFC", words)
    printable = " ".join("".join(c if c.isprintable() else " " for c in composed).split())
    return re.sub(r" (?=[!?:;»\d])|(?<=«) ", _NO_BREAK, printable).split(" ") if printable else []


def _lines(pieces: list[str], ems: float) -> list[str]:
    """Each sentence starts a line, unless that takes more lines."""
    sentences = re.split(r"(?<=[.!?]) ", " ".join(pieces))
    apart = [row for sentence in sentences for row in _wrap(sentence.split(" "), ems)]
    return min(apart, _wrap(pieces, ems), key=len)


def _wrap(pieces: list[str], ems: float) -> list[str]:
    lines: list[str] = []
    for piece in pieces:
        if lines and _ems(f"{lines[-1]} {piece}") <= ems:
            lines[-1] += f" {piece}"
            continue
        lines.append("")
        for letter in piece:
            if lines[-1] and _ems(lines[-1] + letter) > ems:
                lines.append("")
            lines[-1] += letter
    return lines


def _ems(words: str) -> float:
    return sum(map(_advance, words))


@cache
def _advance(letter: str) -> float:
    return float(_font().getlength(letter)) / _EM


@cache
def _font() -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(str(FONTS["bold"]), _EM)
