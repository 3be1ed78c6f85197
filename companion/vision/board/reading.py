"""One picture of a board, read on its own."""

from collections.abc import Mapping
from typing import NamedTuple

from calibration.geometry import Calibration
from companion.vision.board.backs import with_learnt_back
from companion.vision.board.model import BoardModel
from companion.vision.board.sight import Sight
from companion.vision.board.unsure import Unsure, told
from hardware.frames import Image


class BoardReading(NamedTuple):
    found: bool
    cells: Mapping[str, str | None]
    """A thing's id, `empty`, or None where the cell is hidden or in doubt."""
    reasons: Mapping[str, str]
    """For each cell that is None: a key of `REASONS`."""
    calibration: Calibration | None


def read_board(model: BoardModel, image: Image) -> BoardReading:
    fix = model.finder.find(image)
    if fix is None:
        return BoardReading(
            False, dict.fromkeys(model.cells), dict.fromkeys(model.cells, Unsure.NO_BOARD.value), None
        )
    sight, cells = Sight(model, fix, image), range(len(model.cells))
    answers = sight.read(image, cells)
    if better := with_learnt_back(
        sight, image, [cell for cell in cells if isinstance(answers[cell], Unsure)]
    ):
        answers = Sight(better, fix, image).read(image, cells)
    named = dict(zip(model.cells, answers, strict=True))
    return BoardReading(True, *told(named), fix.calibration)
