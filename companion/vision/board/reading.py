"""One picture of a board, read on its own."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from calibration.geometry import Calibration
from companion.vision.board import limits
from companion.vision.board.backs import with_learnt_back
from companion.vision.board.cell_reader import CellReader
from companion.vision.board.model import BoardModel
from companion.vision.board.unsure import Unsure, readings_and_reasons
from hardware.frames import Image


class BoardReading(NamedTuple):
    found: bool
    cells: Mapping[str, str | None]
    """A thing's id, `empty`, or None where the cell is hidden or in doubt."""
    reasons: Mapping[str, str]
    """For each cell that is None: a key of `REASONS`."""
    calibration: Calibration | None


class Survey(NamedTuple):
    """The answers for some cells, by their numbers, and the reader that gave them."""

    reader: CellReader
    answers: dict[int, str | Unsure]


def read_board(model: BoardModel, image: Image) -> BoardReading:
    fix = model.finder.find(image)
    if fix is None:
        return BoardReading(False, *readings_and_reasons(dict.fromkeys(model.cells, Unsure.NO_BOARD)), None)
    reader, answers = survey_board(CellReader(model, fix, image), image, range(len(model.cells)))
    named = {model.cells[cell]: answer for cell, answer in answers.items()}
    return BoardReading(True, *readings_and_reasons(named), reader.fix.calibration)


def survey_board(reader: CellReader, image: Image, cells: Sequence[int]) -> Survey:
    """Read a board that was just found. Its cards may show what their back is, or that it is in a mirror."""
    survey = _read_cells(reader, image, cells)
    twin = reader.fix.twin
    if twin and reader.model.dealt and len(cells) == len(reader.model.cells):
        other = _read_cells(CellReader(survey.reader.model, twin, image), image, cells)
        if other.reader.proof > limits.MIRROR_LEAD * survey.reader.proof + limits.LEAST_MIRROR_PROOF:
            return other
    return survey


def _read_cells(reader: CellReader, image: Image, cells: Sequence[int]) -> Survey:
    answers = dict(zip(cells, reader.read(image, cells), strict=True))
    unread = [cell for cell in cells if isinstance(answers[cell], Unsure)]
    if model := with_learnt_back(reader, image, unread):
        reader = CellReader(model, reader.fix, image, reader.known_light)
        answers = dict(zip(cells, reader.read(image, cells), strict=True))
    return Survey(reader, answers)
