"""Reading the pictures of one camera, which may be mirror images."""

import cv2

from companion.vision.cards.decks.deck import Deck, Reading
from hardware.frames import Image


class CardReader:
    """Learns which way round its camera is, from the first card that differs from its own mirror image.

    One card the other way round is then a look-alike that was never taught. Two in a row are another camera.
    """

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.mirrored: bool | None = None
        self._contrary: str | None = None

    def read(self, frame: Image) -> Reading:
        reading = self.deck.read(frame, None if self._contrary else self.mirrored)
        expected = reading.mirrored == self.mirrored and not self._contrary
        if reading.card is None or expected or not self.deck.differs_in_a_mirror(reading.card):
            return reading
        if self.mirrored not in (None, reading.mirrored) and self._contrary in (None, reading.card):
            self._contrary = reading.card
            return Reading(None, reading.outline, "mirror-image")
        self.mirrored, self._contrary = reading.mirrored, None
        return reading

    def as_taught(self, frame: Image) -> Image:
        """A frame, the same way round as the deck's pictures."""
        return cv2.flip(frame, 1) if self.mirrored else frame

    def learn(self, label: str, frame: Image) -> None:
        self.deck.learn(label, self.as_taught(frame))
