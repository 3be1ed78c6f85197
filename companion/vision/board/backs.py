"""Learning the back of a family's cards where they took no photograph of it."""

from collections.abc import Sequence
from dataclasses import replace

import cv2

from companion.vision.board.cell_reader import CellReader
from companion.vision.board.model import DOWN, BoardModel
from companion.vision.cards.from_above.shortlist import Shortlist
from companion.vision.cards.from_above.template import Template
from hardware.frames import Image

FEWEST = 8
MIDDLE = 0.7
"""The part of a card that is sure to be card, however it lies."""


def with_learnt_back(reader: CellReader, image: Image, unread: Sequence[int]) -> BoardModel | None:
    """A picture that a third of all cells share, and that is neither a face nor the board, is the back."""
    model = reader.model
    if not model.lacks_back or len(unread) < max(FEWEST, len(model.cells) / 3):
        return None
    best, most = None, max(FEWEST, len(model.cells) / 3) - 1
    for index in unread[:: len(unread) // 4][:4]:
        square = reader.as_art(image, index)
        side = round(MIDDLE * len(square) * model.tolerances.pixels / model.side)
        middle = cv2.getRectSubPix(square, (side, side), ((len(square) - 1) / 2,) * 2)
        small = cv2.resize(middle, (round(MIDDLE * model.template_pixels),) * 2, interpolation=cv2.INTER_AREA)
        back = Template(DOWN, cv2.cvtColor(small, cv2.COLOR_BGR2BGRA), model.template_pixels, True)
        trial = replace(model, things={DOWN: back}, shortlist=Shortlist([back]))
        backs = CellReader(trial, reader.fix, image, reader.light).read(image, unread).count(DOWN)
        if backs > most:
            best, most = back, backs
        if backs > 0.95 * len(unread):
            break
    if best is None:
        return None
    things = {**model.things, DOWN: best}
    return replace(model, things=things, shortlist=Shortlist([*things.values()]), lacks_back=False)
