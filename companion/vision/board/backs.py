"""Learning the back of a family's cards where they took no photograph of it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.vision.board.cell_reader import CellReader
from companion.vision.board.model import DOWN, BoardModel
from hardware.frames import Image

FEWEST = 8
MIDDLE = 0.7
"""The part of a card that is sure to be card, however it lies."""


def with_learnt_back(reader: CellReader, image: Image, unread: Sequence[int]) -> BoardModel | None:
    """A picture that a third of all cells share, and that is neither a face nor the board, is the back."""
    model = reader.model
    if not model.lacks_back or len(unread) < max(FEWEST, len(model.cells) / 3):
        return None
    half = round(MIDDLE * model.shapes.length / 2)
    middle = slice(model.side // 2 - half, model.side // 2 + half)
    best, most = None, max(FEWEST, len(model.cells) / 3) - 1
    for index in unread[:: len(unread) // 4][:4]:
        colours = reader.as_art(image, index)[middle, middle]
        look = np.dstack([colours, np.ones_like(colours[..., 0])])
        trial = replace(model, shapes=model.shapes.with_only({DOWN: look}))
        backs = CellReader(trial, reader.fix, image, reader.light).read(image, unread).count(DOWN)
        if backs > most:
            best, most = look, backs
        if backs > 0.95 * len(unread):
            break
    if best is None:
        return None
    return replace(model, shapes=model.shapes.with_only({**model.shapes.looks, DOWN: best}), lacks_back=False)
