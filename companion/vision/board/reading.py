"""One picture of a board, read on its own."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.vision.board.backs import with_learnt_back
from companion.vision.board.model import BoardModel
from companion.vision.board.sight import Sight
from hardware.frames import Image


class BoardReading(NamedTuple):
    found: bool
    cells: Mapping[str, str | None]
    """A thing's id, `empty`, or None where the cell is hidden or in doubt."""


def read_board(model: BoardModel, image: Image) -> BoardReading:
    fix = model.finder.find(image)
    if fix is None:
        return BoardReading(False, dict.fromkeys(model.cells))
    sight, cells = Sight(model, fix, image), range(len(model.cells))
    answers = sight.read(image, cells)
    if better := with_learnt_back(sight, image, [cell for cell in cells if answers[cell] is None]):
        answers = Sight(better, fix, image).read(image, cells)
    return BoardReading(True, dict(zip(model.cells, answers, strict=True)))
