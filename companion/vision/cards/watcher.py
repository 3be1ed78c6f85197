"""Frames in, each shown card out, once."""

import cv2
import numpy as np

from companion.vision.cards.deck import Deck, Reading
from companion.vision.cards.scene import Array, opaque
from hardware.frames import Image

_STEADY = 2
_GONE = 3
_UNSURE = 6
_GLANCE = (64, 36)
_CHANGED = 10
_TRIES_ON_A_STILL = 3


class CardWatcher:
    """Follows a camera to which cards are shown one at a time.

    A card counts when two frames in a row name it, and not again until it has left the picture.
    """

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.reading = Reading(None, None)
        """What the last frame showed, steady or not."""
        self._glance: Array | None = None
        self._tries = 0
        self._run = 0
        self._counted: str | None = None
        self._missing = 0
        self._doubts = 0

    @property
    def unsure(self) -> bool:
        """True while something like a card has been in view for a while and cannot be named."""
        return self._doubts >= _UNSURE

    def see(self, frame: Image) -> str | None:
        before = self.reading.card
        self._look(frame)
        card, outline = self.reading
        self._run = self._run + 1 if card == before else 1
        if card is None:
            # The counted card, blurred or half covered, is still there and has not left.
            self._missing += outline is None
            if self._missing >= _GONE:
                self._counted = None
            self._doubts = self._doubts + 1 if outline and not self._counted else 0
            return None
        self._missing = self._doubts = 0
        if card == self._counted or self._run < _STEADY:
            return None
        self._counted = card
        return card

    def _look(self, frame: Image) -> None:
        coarse = cv2.resize(frame, (4 * _GLANCE[0], 4 * _GLANCE[1]), interpolation=cv2.INTER_NEAREST)
        glance = cv2.resize(opaque(coarse), _GLANCE, interpolation=cv2.INTER_AREA)
        if self._glance is None or cv2.norm(glance, self._glance, cv2.NORM_INF) > _CHANGED:
            self._tries = 0
        elif self.reading.card or self._tries >= (_TRIES_ON_A_STILL if self.reading.outline else 1):
            return
        self._glance = np.asarray(glance)
        self._tries += 1
        self.reading = self.deck.read(frame)
