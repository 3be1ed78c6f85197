"""What the parts of a cell that a hand leaves in sight say: its card is still there, or is gone."""

from typing import NamedTuple

import cv2
import numpy as np

from calibration.geometry import Array, Calibration, sample
from companion.vision.board.cell_reader import CellReader
from companion.vision.board.model import grids
from companion.vision.table.expected import as_seen
from hardware.frames import Image

BLOCKS, SAMPLES = 4, 6
"""A cell is so many blocks across, and a block so many samples."""
LEAST_CONTRAST = 0.045
"""A plain block could be a sleeve."""
SHADE = (0.33, 1.45)
SAME_PATTERN, SAME_COLOUR, PRINTED_COLOUR = 0.8, 0.1, 0.15


class Evidence(NamedTuple):
    """Counts of blocks, for each cell that was asked about."""

    back: Array
    """Those that show the card just as it lay."""
    bare: Array


class _Blocks(NamedTuple):
    means: Array
    patterns: Array
    contrasts: Array


class CardPresence:
    def __init__(self, reader: CellReader, calibration: Calibration) -> None:
        model, across = reader.model, BLOCKS * SAMPLES
        fine, coarse = (
            grids(model.centres, model.angles, model.cell_mm, count) for count in (2 * across, across)
        )
        places = map(calibration.project, fine, model.centres[:, None, None])  # all at once takes 17 MB
        self._places = np.array([each.clip(-9, 30000) for each in places], np.float32)
        self._coarse, self._per_mm = coarse, across / model.cell_mm
        self._backs: Image = np.zeros((len(model.cells), across, across, 3), np.uint8)
        self.relight(reader)

    def relight(self, reader: CellReader) -> None:
        bare = as_seen(reader, np.concatenate(list(self._coarse)), self._per_mm)
        self._bare = bare.reshape(self._backs.shape)

    def remember(self, frame: Image, cells: Array) -> None:
        """These cells' cards lie face down, in full view."""
        if len(cells):
            self._backs[cells] = self._cut(frame, cells)

    def weigh(self, frame: Image, cells: Array) -> Evidence:
        if not len(cells):
            return Evidence(np.zeros(0), np.zeros(0))
        seen, back, bare = map(_blocks, (self._cut(frame, cells), self._backs[cells], self._bare[cells]))
        as_back, as_bare = _match(seen, back, SAME_COLOUR), _match(seen, bare, PRINTED_COLOUR)
        telling = ~_match(back, bare, PRINTED_COLOUR)
        return Evidence((as_back & ~as_bare & telling).sum(1), (as_bare & ~as_back & telling).sum(1))

    def _cut(self, frame: Image, cells: Array) -> Image:
        fine = sample(frame, np.concatenate(list(self._places[cells])))
        small = cv2.resize(fine, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return np.asarray(small.reshape(len(cells), *self._backs.shape[1:]))


def _blocks(patches: Image) -> _Blocks:
    split = patches.reshape(-1, BLOCKS, SAMPLES, BLOCKS, SAMPLES, 3).transpose(0, 1, 3, 5, 2, 4)
    values = split.reshape(len(patches), BLOCKS**2, 3, SAMPLES**2).astype(np.float32) + 8
    means = values.mean(3)
    patterns = (values - means[..., None]).reshape(len(patches), BLOCKS**2, -1)
    strength = np.sqrt(np.einsum("ijk,ijk->ij", patterns, patterns)) + 1e-3
    return _Blocks(means, patterns / strength[..., None], strength / means.sum(2) / SAMPLES * 3**0.5)


def _match(seen: _Blocks, expected: _Blocks, colour: float) -> Array:
    gains = np.log(seen.means / expected.means)
    shade = gains.mean(2)
    return np.asarray(
        (np.einsum("ijk,ijk->ij", seen.patterns, expected.patterns) > SAME_PATTERN)
        & (np.abs(gains - shade[..., None]).max(2) < colour)
        & (np.log(SHADE[0]) < shade)
        & (shade < np.log(SHADE[1]))
        & (expected.contrasts > LEAST_CONTRAST)
        & (np.abs(np.log(seen.contrasts / expected.contrasts)) < 0.7)
    )
