"""The same art as pictures, for a print shop or another program."""

import io
import json
import math
import re
import warnings
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from PIL import Image

from companion.art.picture import EditionArt, Picture, Thing
from companion.art.raster import png
from companion.engine.board import Board
from companion.printing.parts import printed_pieces

FORMAT = 1
_BOARD_PER_MM = 8
"""203 dpi."""
_LARGE_BOARD_PER_MM = 6
"""152 dpi, which keeps a board of over a metre within a Pi's memory."""
_THING_PER_MM = 12
"""305 dpi."""


class PictureFile(NamedTuple):
    name: str
    picture: Picture
    per_mm: int

    def content(self) -> bytes:
        """A PNG that states its resolution, so that it prints at its true size."""
        drawn = png(self.picture, math.ceil(self.picture.mm[0] * self.per_mm))
        stamped = io.BytesIO()
        # Pillow warns of a bomb at the size of our largest boards.
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(drawn)) as image:
            dpi = image.width / self.picture.mm[0] * 25.4
            image.save(stamped, "png", dpi=(dpi, dpi), compress_level=3)
        return stamped.getvalue()


def picture_files(art: EditionArt, board: Board | None) -> tuple[list[PictureFile], bytes]:
    """The pictures to write, and the `layout.json` that describes them."""
    files = []
    if art.board:
        per_mm = _BOARD_PER_MM if max(art.board.mm) <= 1000 else _LARGE_BOARD_PER_MM
        files.append(PictureFile("board.png", art.board, per_mm))
    cells = {name: board.cells[name] for name in art.cells} if board else {}
    layout: dict[str, Any] = {
        "format": FORMAT,
        "board_mm": art.board and art.board.mm,
        "cells": {name: {"x": cell.x, "y": cell.y, "angle": cell.angle} for name, cell in cells.items()},
    }
    loose = {name: card for name, card in art.cards.items() if name not in art.things}
    for group, things in (("things", art.things), ("cards", loose), ("pieces", printed_pieces(art))):
        layout[group] = {}
        for name, stem in zip(things, _file_stems(things), strict=True):
            picture, copies = things[name]
            files.append(PictureFile(f"{group}/{stem}.png", picture, _THING_PER_MM))
            layout[group][name] = {"image": files[-1].name, "mm": picture.mm, "count": copies}
    return files, json.dumps(layout, indent=1).encode() + b"\n"


def _file_stems(things: Mapping[str, Thing]) -> Iterator[str]:
    """An edition's ids are free text. One that had to be changed gets a number that keeps it apart."""
    for number, name in enumerate(things, 1):
        stem = re.sub(r"[^\w-]", "_", name)[:50]
        yield stem if stem and stem == name else f"{stem}~{number}"
