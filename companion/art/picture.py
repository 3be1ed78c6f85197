"""A picture with a size on paper, and the art of a whole edition."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

ART = Path(__file__).parent
FONTS = {"regular": ART / "fonts" / "Andika-Regular.ttf", "bold": ART / "fonts" / "Andika-Bold.ttf"}
EMOJI_FOLDERS = [ART / "emoji"]
"""Each game adds its own. Where two have a name, the earlier one stands."""


class Picture(NamedTuple):
    """A whole SVG document, and its width and height in millimetres."""

    svg: str
    mm: tuple[float, float]

    def placed(self, x: float, y: float, width: float, height: float | None = None, angle: float = 0) -> str:
        """An SVG element that shows this picture centred on a point of another."""
        height = height or width * self.mm[1] / self.mm[0]
        source = data_uri(self.svg.encode(), "image/svg+xml")
        return (
            f'<image x="{-width / 2:g}" y="{-height / 2:g}" width="{width:g}" height="{height:g}" '
            f'transform="translate({x:g} {y:g}) rotate({angle:g})" href="{source}"/>'
        )


class Thing(NamedTuple):
    picture: Picture
    copies: int = 1


@dataclass(frozen=True)
class EditionArt:
    """Everything in an edition, as it looks from above."""

    board: Picture | None
    """The whole board, edge to edge. None where the edition has no map."""
    cells: tuple[str, ...]
    """The cells on which a thing can lie."""
    things: Mapping[str, Thing]
    """Whatever can lie on a cell."""
    cards: Mapping[str, Thing]
    """The faces that can be shown to the camera, by the edition's card ids."""
    pieces: Mapping[str, Thing] = field(default_factory=dict)
    """The rest, such as pawns. `X-back` is the back of a pile to print, whose faces are `X-…`."""
    standing: tuple[str, ...] = ()
    """The pieces that are printed as figures to stand up."""
    dealt: bool = False
    """True where cards are dealt onto the cells, and False where a few pieces stand on them."""
    low_ink: Picture | None = None
    """The same board on white paper. None where it is a photograph."""
    earlier_cards: Mapping[str, Picture] = field(default_factory=dict)
    """Faces as an earlier kit printed them, which the camera still has to read."""
    sides: Mapping[str, Picture] = field(default_factory=dict)
    """The things that are folded up into boxes, from the side."""


def drawing(width: float, height: float, body: str) -> Picture:
    """A picture whose SVG elements are measured in millimetres."""
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{width:g}" height="{height:g}" font-family="Andika">{body}</svg>',
        (width, height),
    )


def data_uri(data: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


@cache
def emoji(name: str) -> Picture:
    """A square picture from one of `EMOJI_FOLDERS`. `tools/add_emoji.py` adds one of Noto's."""
    files = [folder / f"{name}.svg" for folder in EMOJI_FOLDERS]
    return Picture(next(filter(Path.exists, files), files[0]).read_text(encoding="utf-8"), (10, 10))
