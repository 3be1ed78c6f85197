"""A page, or a part of one: pictures, lines and words at places measured in millimetres."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from companion.art.palette import INK
from companion.art.picture import Picture, drawing

GREY = "#77728a"
PALE = "#e9e7ef"
CUT = f'fill="none" stroke="{GREY}" stroke-width=".15"'
FOLD = f'fill="none" stroke="{INK}" stroke-width=".25" stroke-dasharray="1.6 1.2"'
_OVERHANG = 10


class TextBox(NamedTuple):
    """Text that wraps in a box, and gets smaller if it has to."""

    text: str
    mm: tuple[float, float]
    size: float
    bold: bool = False
    align: Literal["left", "center", "right"] = "center"
    colour: str = INK


class Placed(NamedTuple):
    """`x` and `y` are the centre. The angle is in degrees clockwise."""

    item: "Picture | TextBox | Figure"
    x: float
    y: float
    scale: float
    angle: float


@dataclass
class Figure:
    mm: tuple[float, float]
    clipped: bool = False
    corner: float = 0
    """The radius of a clipped figure's corners."""
    parts: list[Placed] = field(default_factory=list)

    def put(
        self, item: "Picture | TextBox | Figure", x: float, y: float, size: float = 0, angle: float = 0
    ) -> None:
        """Centre an item on a point. `size` scales its longer side; by default it keeps its own."""
        if isinstance(item, TextBox):  # French punctuation stays with its word
            item = item._replace(text=re.sub(" (?=[!?:;»%])|(?<=«) ", "\u00a0", item.text))
        self.parts.append(Placed(item, x, y, size / max(item.mm) if size else 1, angle))

    def fit(self, item: "Picture | Figure", x: float, y: float, room: tuple[float, float]) -> None:
        """Centre an item on a point, as large as the room allows."""
        self.put(item, x, y, max(item.mm) * min(room[0] / item.mm[0], room[1] / item.mm[1]))

    def draw(self, svg: str) -> None:
        """Add SVG elements. They may stand a little outside, as trim marks do."""
        width, height = self.mm
        body = f'<g transform="translate({_OVERHANG} {_OVERHANG})">{svg}</g>'
        self.put(drawing(width + 2 * _OVERHANG, height + 2 * _OVERHANG, body), width / 2, height / 2)


def window(picture: Picture, left: float, top: float, mm: tuple[float, float]) -> Figure:
    """A part of a picture."""
    figure = Figure(mm, clipped=True)
    figure.put(picture, picture.mm[0] / 2 - left, picture.mm[1] / 2 - top)
    return figure


def rect(left: float, top: float, width: float, height: float, style: str) -> str:
    return f'<rect x="{left:g}" y="{top:g}" width="{width:g}" height="{height:g}" {style}/>'


def path(steps: str, style: str) -> str:
    return f'<path d="{steps}" {style}/>'


def pen(width: float, colour: str = INK, fill: str = "none") -> str:
    return f'fill="{fill}" stroke="{colour}" stroke-width="{width:g}" stroke-linejoin="round"'
