"""When to take a card's picture: something new is in view, and it has stopped moving."""

import cv2
import numpy as np

from hardware.frames import Image
from hardware.motion import apart, thumbnail

_GLANCE = (96, 54)
_STILL_FRAMES = 2
_MOVED, _NEW = 32, 22
"""Grey levels. A trembling hand changes an edge by less than the first."""
_FEWEST_BLOCKS = 8
_KEPT_BACKGROUNDS = 3


class Stillness:
    """The first still scene is the empty table, and is never taken by itself."""

    def __init__(self) -> None:
        self._backgrounds: list[Image] = []
        self._before: Image | None = None
        self._still = 0

    @property
    def ready(self) -> bool:
        return bool(self._backgrounds)

    def see(self, frame: Image) -> bool:
        """True once each time that the picture comes to rest."""
        glance, before = cv2.blur(thumbnail(frame, _GLANCE, 4), (4, 4)), self._before
        if before is None or apart(glance, before, _MOVED).sum() >= _FEWEST_BLOCKS:
            self._before, self._still = glance, 0
            return False
        self._still += 1
        if self._still == _STILL_FRAMES and not self.ready:
            self.is_empty(frame)
        return self._still == _STILL_FRAMES

    def is_empty(self, frame: Image) -> None:
        """This scene holds no card."""
        kept = self._backgrounds[:1] + self._backgrounds[1:][-(_KEPT_BACKGROUNDS - 2) :]
        self._backgrounds = [*kept, thumbnail(frame, _GLANCE, 4)]

    def newcomer(self, frame: Image) -> Image | None:
        """The part of the frame round what is new, so that no book on the table is taken for the card."""
        glance = thumbnail(frame, _GLANCE, 4)
        changes = [_changed(glance, background) for background in self._backgrounds]
        if not changes or min(change.sum() for change in changes) < _FEWEST_BLOCKS:
            return None
        change = cv2.dilate(min(changes, key=np.sum), np.ones((3, 3), np.uint8))
        parts = cv2.connectedComponentsWithStats(change)[2][1:]
        left, top, width, height, _area = parts[parts[:, 4].argmax()]
        margin = 0.2 * max(width, height)
        bounds = np.array([left - margin, top - margin, left + width + margin, top + height + margin])
        scale = np.tile(np.divide(frame.shape[1::-1], _GLANCE), 2)
        left, top, right, bottom = (bounds * scale).clip(0).astype(int)
        return frame[top:bottom, left:right].copy()


def _changed(glance: Image, background: Image) -> Image:
    # A camera's exposure follows the card, which changes the whole room by one factor.
    gain = np.median((glance + 1.0) / (background + 1.0), axis=(0, 1))
    change = (np.abs(glance - background * gain).max(axis=2) > _NEW).astype(np.uint8)
    return cv2.morphologyEx(change, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
