"""What a family's own deck learns in a game, from cards that the camera saw and a person named."""

import contextlib
from collections import deque
from collections.abc import Callable

from companion.engine.edition import DECK_FILE, Edition
from companion.engine.errors import BadInput
from companion.vision.cards import CardReader
from hardware.frames import Image

_KEPT_FRAMES = 6


class Lessons:
    """`saw` and `learn` run on the vision thread, and the rest on the session's."""

    def __init__(self, edition: Edition, reader: Callable[[], CardReader]) -> None:
        self._edition, self._reader = edition, reader
        self._frames: dict[int, Image] = {}
        """In memory only: a card as it was shown, by its event's place in the log."""
        self._to_learn: deque[tuple[str, Image]] = deque()

    def saw(self, place: int, frame: Image) -> None:
        """A card was shown, named or not, while the event at `place` was awaited."""
        if self._edition.own:
            self._frames[place] = frame
            for old in list(self._frames)[:-_KEPT_FRAMES]:
                self._frames.pop(old, None)

    def teach(self, card: str, place: int) -> None:
        """What was shown for the event at `place` is this card."""
        if (frame := self._frames.pop(place, None)) is not None:
            self._to_learn.append((card, frame))

    def learn(self) -> None:
        while self._to_learn:
            with contextlib.suppress(BadInput, OSError):  # a poor picture or a full disk: it asks again
                lesson, reader = self._to_learn.popleft(), self._reader()
                reader.learn(*lesson)
                reader.deck.save(self._edition.folder / DECK_FILE)
