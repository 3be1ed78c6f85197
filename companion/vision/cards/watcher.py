"""Frames in, each shown card out, once."""

from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.cards.deck import Deck, Reading
from companion.vision.cards.outline import choices
from companion.vision.cards.reader import CardReader
from companion.vision.cards.scene import Array, Scene, opaque
from companion.vision.cards.teaching import CLEAR
from hardware.frames import Image
from hardware.motion import apart, thumbnail

_STEADY = 2
_GONE = 3
_UNSURE = 6
_GLANCE = (64, 36)
_CHANGED = 10
_TRIES_ON_A_STILL = 3
_NEAR = np.ones((3, 3), np.uint8)


class _Place(NamedTuple):
    """Where the counted card was last read, and how the frame looked then."""

    corners: Array
    glance: Array
    shape: tuple[int, ...]


class CardWatcher:
    """Follows a camera to which cards are shown one at a time.

    A card counts when two frames in a row name it, and not again until it has left the picture.
    """

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.reader = CardReader(deck)
        self.reading = Reading(None, None, "no-card")
        """What the last frame showed, steady or not."""
        self._glance: Array = np.zeros((*_GLANCE[::-1], 3), np.uint8)
        self._place: _Place | None = None
        self._tries = 0
        self._stranger: bool | None = None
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
        card, outline = self.reading.card, self.reading.outline
        self._run = self._run + 1 if card == before else 1
        if card is None or outline is None:
            self._missing = 0 if self._still_there() else self._missing + 1
            if self._missing >= _GONE:
                self._counted = self._place = None
            self._doubts = self._doubts + 1 if outline or self._stranger else 0
            return None
        self._doubts = 0
        if card == self._counted or self._run >= _STEADY:
            self._missing, self._place = 0, _Place(np.array(outline, np.float32), self._glance, frame.shape)
        if card == self._counted or self._run < _STEADY:
            return None
        self._counted = card
        return card

    def _still_there(self) -> bool:
        """Whether the counted card has only been blurred or half covered."""
        if self._place is None:
            return False
        corners, glance, shape = self._place
        outline = self.reading.outline
        if outline and cv2.intersectConvexConvex(corners, np.array(outline, np.float32))[0] > 0:
            return True
        card = np.zeros(glance.shape[:2], np.uint8)
        cv2.fillConvexPoly(card, np.rint(corners * _GLANCE / shape[1::-1] - 0.5).astype(np.int32), (1,))
        # Its print must be there still: blank paper could as well be a pale wall.
        printed = cv2.morphologyEx(glance, cv2.MORPH_GRADIENT, _NEAR).max(axis=2) > 3 * _CHANGED
        unchanged = ~apart(glance, self._glance, _CHANGED)[printed & (cv2.erode(card, _NEAR) > 0)]
        return bool(unchanged.size > 8 and unchanged.mean() > 0.3)

    def _look(self, frame: Image) -> None:
        glance = opaque(thumbnail(frame, _GLANCE, 4))
        if not self._tries or cv2.norm(glance, self._glance, cv2.NORM_INF) > _CHANGED:
            self._tries, self._stranger = 0, None
        elif self.reading.outline is None:
            if self._stranger is None:  # something is held still: is it a card of no design that we know?
                best = choices(Scene(frame))[0]
                self._stranger = best.merit >= CLEAR and not best.certain
            return
        elif self.reading.card or self._tries >= _TRIES_ON_A_STILL:
            return
        self._glance = np.asarray(glance)
        self._tries += 1
        self.reading = self.reader.read(frame)
