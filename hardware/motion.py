"""Whether a picture differs from an earlier one, or is black, judged from a thumbnail."""

import cv2

from hardware.frames import Image

_BLOCKS = (96, 64)
_SAMPLES = 3
_CHANGE = 14
_BLACK = 20


def thumbnail(frame: Image) -> Image:
    """Each block averages a few pixels, which quiets noise at far less cost than reading them all."""
    samples = cv2.resize(
        frame, (_BLOCKS[0] * _SAMPLES, _BLOCKS[1] * _SAMPLES), interpolation=cv2.INTER_NEAREST
    )
    return cv2.resize(samples, _BLOCKS, interpolation=cv2.INTER_AREA)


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
