"""Telling a change in the room's light from something in the way. A picture's mean cannot."""

from typing import NamedTuple

import cv2
import numpy as np

from hardware.frames import Image

_BLOCKS = (16, 9)
_BLOCK = 8
_GAMMA = 2.2
_PATTERN = 3.0
"""A block has a recognisable pattern if its grey levels vary by at least this much."""
_ALIKE = 0.75
_ALTERED = 1.35
_SWITCHED = 2.5


class Change(NamedTuple):
    kept: float
    """The share of the patterned blocks that still show their pattern."""
    light: float
    """The factor, 1 or more, by which those have grown darker or brighter in any one colour."""
    altered: float
    """The share of all blocks that are darker or brighter."""
    switched: bool
    """Nearly everything is far darker, or far brighter, so that no pattern may be left."""


def _by_block(picture: Image) -> Image:
    return cv2.resize(picture, _BLOCKS, interpolation=cv2.INTER_AREA)


class Lighting:
    """A picture, as a grid of blocks. Light scales a block and leaves its pattern; a head replaces it."""

    def __init__(self, picture: Image) -> None:
        size = (_BLOCKS[0] * _BLOCK, _BLOCKS[1] * _BLOCK)
        small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA).astype(np.float32)
        grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        self._detail = grey - cv2.resize(_by_block(grey), size, interpolation=cv2.INTER_NEAREST)
        self._spread = np.sqrt(_by_block(self._detail**2))
        self._light = np.log(np.maximum(_by_block(small), 1)) * _GAMMA

    def since(self, before: "Lighting") -> Change:
        patterned = before._spread > _PATTERN
        kept = patterned & (_by_block(self._detail * before._detail) > _ALIKE * self._spread * before._spread)
        gain = self._light - before._light
        overall = gain.mean(2)
        low, high = np.quantile(overall, (0.1, 0.9))
        return Change(
            kept=float(kept.sum() / patterned.sum()) if patterned.any() else 1.0,
            light=float(np.exp(np.abs(np.median(gain[kept], 0)).max())) if kept.sum() >= 8 else 1.0,
            altered=float((np.abs(overall) > np.log(_ALTERED)).mean()),
            switched=bool(max(low, -high) > np.log(_SWITCHED)),
        )
