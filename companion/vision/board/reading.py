"""One picture of a board, read on its own."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from calibration.geometry import Calibration
from companion.vision.board import limits
from companion.vision.board.backs import with_learnt_back
from companion.vision.board.cell_reader import CellReader
from companion.vision.board.model import BoardModel
from companion.vision.board.unsure import Unsure, told
from hardware.frames import Image


class BoardReading(NamedTuple):
    found: bool
    cells: Mapping[str, str | None]
    """A thing's id, `empty`, or None where the cell is hidden or in doubt."""
    reasons: Mapping[str, str]
    """For each cell that is None: a key of `REASONS`."""
    calibration: Calibration | None


class Look(NamedTuple):
    reader: CellReader
    answers: dict[int, str | Unsure]


def read_board(model: BoardModel, image: Image) -> BoardReading:
    fix = model.finder.find(image)
    if fix is None:
        return BoardReading(False, *told(dict.fromkeys(model.cells, Unsure.NO_BOARD)), None)
    reader, answers = first_look(CellReader(model, fix, image), image, range(len(model.cells)))
    named = {model.cells[cell]: answer for cell, answer in answers.items()}
    return BoardReading(True, *told(named), reader.fix.calibration)


def first_look(reader: CellReader, image: Image, cells: Sequence[int]) -> Look:
    """Read a board that was just found. Its cards may show what their back is, or that it is in a mirror."""
    look = _look(reader, image, cells)
    twin = reader.fix.twin
    if twin and reader.model.dealt and len(cells) == len(reader.model.cells):
        other = _look(CellReader(look.reader.model, twin, image), image, cells)
        if other.reader.proof > limits.MIRROR_LEAD * look.reader.proof + limits.LEAST_MIRROR_PROOF:
            return other
    return look


def _look(reader: CellReader, image: Image, cells: Sequence[int]) -> Look:
    answers = dict(zip(cells, reader.read(image, cells), strict=True))
    unread = [cell for cell in cells if isinstance(answers[cell], Unsure)]
    if model := with_learnt_back(reader, image, unread):
        reader = CellReader(model, reader.fix, image, reader.known_light)
        answers = dict(zip(cells, reader.read(image, cells), strict=True))
    return Look(reader, answers)
