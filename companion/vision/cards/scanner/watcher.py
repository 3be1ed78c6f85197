"""Frames in, each shown card out, once."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.cards.decks.deck import Deck, Reading
from companion.vision.cards.learning.outline import choices
from companion.vision.cards.learning.teaching import CLEAR
from companion.vision.cards.scanner.reader import CardReader
from companion.vision.cards.scene import Array, Scene, opaque
from companion.vision.detection import Detection, Kind
from companion.vision.pixels import NEIGHBOURS
from companion.vision.tracker import UNTIMED_S, Track, Tracker
from hardware.frames import Image
from hardware.motion import apart, thumbnail

GONE_S, UNSURE_S = 0.15, 0.45
_GLANCE, _CHANGE_LEVELS = (64, 36), 10
_TRIES_ON_A_STILL = 3


@dataclass(frozen=True, eq=False, kw_only=True)
class _ShownCard(Detection):
    glance: Array
    """A thumbnail of the whole frame."""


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
        self._tracker = Tracker[_ShownCard](
            lambda track, card: float(track.latest.label != card.label), GONE_S
        )
        self._tries = 0
        self._stranger: bool | None = None
        self._time, self._doubted_since = 0.0, np.inf

    @property
    def unsure(self) -> bool:
        """True while something like a card has been in view for a while and cannot be named."""
        return self._time - self._doubted_since > UNSURE_S

    def see(self, frame: Image, time: float | None = None) -> str | None:
        """`time` is the frame's own, in seconds. Pictures with none count as a tenth of a second apart."""
        before, self._time = self.reading.card, self._time + UNTIMED_S if time is None else time
        self._look(frame)
        card, outline = self.reading.card, self.reading.outline
        in_doubt = card is None and (outline or self._stranger)
        self._doubted_since = min(self._doubted_since, self._time) if in_doubt else np.inf
        if card is None or outline is None:
            hidden = (each for each in self._tracker.tracks if self._is_still_there(each, frame))
            self._tracker.update([track.latest for track in hidden], self._time)
            return None
        seen = _ShownCard(
            Kind.CARD, np.array(outline, np.float32), self._time, label=card, glance=self._glance
        )
        [track] = self._tracker.update([seen], self._time)
        if track.label or card != before:
            return None
        self._tracker.forget_missed()
        track.label = card
        return card

    def _is_still_there(self, track: Track[_ShownCard], frame: Image) -> bool:
        """Whether the counted card has only been blurred or half covered."""
        corners, glance, outline = track.latest.outline, track.latest.glance, self.reading.outline
        if track.label is None:
            return False
        if outline and cv2.intersectConvexConvex(corners, np.array(outline, np.float32))[0] > 0:
            return True
        card = np.zeros(glance.shape[:2], np.uint8)
        cv2.fillConvexPoly(card, np.rint(corners * _GLANCE / frame.shape[1::-1] - 0.5).astype(np.int32), (1,))
        # Its print must be there still: blank paper could as well be a pale wall.
        printed = cv2.morphologyEx(glance, cv2.MORPH_GRADIENT, NEIGHBOURS).max(axis=2) > 3 * _CHANGE_LEVELS
        unchanged = ~apart(glance, self._glance, _CHANGE_LEVELS)[printed & (cv2.erode(card, NEIGHBOURS) > 0)]
        return bool(unchanged.size > 8 and unchanged.mean() > 0.3)

    def _look(self, frame: Image) -> None:
        glance = opaque(thumbnail(frame, _GLANCE, 4))
        if not self._tries or cv2.norm(glance, self._glance, cv2.NORM_INF) > _CHANGE_LEVELS:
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
