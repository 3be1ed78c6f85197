"""The faint shading by which a piece shows on a square of its own colour."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.geometry import Array
from companion.vision.board import limits
from companion.vision.board.model import BoardModel, Patch
from companion.vision.pixels import grey
from hardware.frames import Image

WITHIN = (0.38, 0.31)
"""In cells from the centre. A piece shows in both, and the head or shadow of its neighbour in the first."""
PEERS = 0.15
"""Cells that differ less than this in lightness have the same noise."""
_AROUND = np.ones((5, 5), np.uint8)


class Relief:
    """A piece's outline runs every way. Noise is weaker, and a shadow's edge runs one way only."""

    def __init__(self, model: BoardModel, patches: Sequence[Patch]) -> None:
        """`patches` has every cell. The quietest of them tell what a bare one looks like in this picture."""
        self._model, self._within = model, np.abs(model.places) < WITHIN[0]
        self._zones = np.abs(model.places[self._within]) < np.array(WITHIN)[:, None, None]
        reliefs = np.array([self._measure(patch) for patch in patches])
        lightness = np.array([patch.background[self._within].mean() for patch in patches])
        peers = np.abs(lightness - lightness[:, None]) < PEERS
        usual = np.array([np.percentile(reliefs[row if row.sum() > 5 else ...], 30, 0) for row in peers])
        self._limits = np.maximum(limits.LEAST_RELIEF, limits.RELIEF_OVER_USUAL * usual)

    def of(self, patch: Patch) -> float:
        """Over 1 where something may stand on the cell."""
        return float((self._measure(patch) / self._limits[patch.cell]).min())

    def _measure(self, patch: Patch) -> Array:
        seen, drawn = (softened(grey(picture)) for picture in (patch.seen, patch.background))
        busy = cv2.morphologyEx(drawn, cv2.MORPH_GRADIENT, _AROUND)[self._within]
        weights = 1 / (1 + (busy / 0.05) ** 2) ** 2
        change = np.array(slopes(seen - drawn))[:, self._within]
        moments = (change * weights * self._zones) @ change.T
        weakest = np.linalg.eigvalsh(moments)[:, 0] / self._zones.sum((1, 2))
        return np.asarray(np.maximum(weakest, 0) ** 0.5 * self._model.cell_mm * self._model.per_mm)


def softened(picture: Image) -> Image:
    """Between levels, in which noise is even, and logarithms, in which shade is."""
    return cv2.log(np.maximum(picture, 0) + 0.5)


def slopes(picture: Image) -> list[Array]:
    return [cv2.Sobel(picture, -1, across, 1 - across, scale=1 / 8) for across in (1, 0)]
