"""Noticing change for next to nothing, in thumbnails. The feed and all of vision do it with these."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.frames import Image

_CHANGE = 14
_BLACK = 20


def thumbnail(frame: Image, size: tuple[int, int] = (96, 64), samples: int = 3, blend: bool = False) -> Image:
    """Each block averages `samples` squared points, which quiets noise at far less cost than reading it all.

    With `blend`, a point is read between four pixels.
    """
    between = cv2.INTER_LINEAR if blend else cv2.INTER_NEAREST
    points = cv2.resize(frame, (size[0] * samples, size[1] * samples), interpolation=between)
    return cv2.resize(points, size, interpolation=cv2.INTER_AREA)


def apart(first: Image, second: Image, levels: float) -> NDArray[Any]:
    """For each block of two thumbnails, whether a colour differs by more than `levels`."""
    blue, green, red = cv2.split(cv2.absdiff(first, second))
    return np.greater(cv2.max(cv2.max(blue, green), red), levels)


def is_black(small: Image) -> bool:
    return bool(small.max() <= _BLACK)


class Motion:
    """Compares with the picture of the last change, so that slow drift adds up and is noticed too."""

    def __init__(self) -> None:
        self._before: Image | None = None

    def changed(self, small: Image) -> bool:
        before = self._before
        if before is not None and before.shape == small.shape and cv2.absdiff(small, before).max() < _CHANGE:
            return False
        self._before = small
        return True
