"""What a family's own deck learns in a game, from cards that the camera saw and a person named."""

import contextlib
import threading
from collections.abc import Callable, Mapping
from typing import NamedTuple

from companion.engine.edition import DECK_FILE, Edition
from companion.engine.errors import BadInput
from companion.vision.cards import CardReader, Deck
from companion.vision.cards.finding.face import Cutout
from hardware.frames import Image

_KEPT_FRAMES = 6


class _Learnt(NamedTuple):
    place: int
    card: str
    before: Deck


class DeckCorrections:
    """A lesson stands only while the answer that gave it does. Events are known by their place in the log.

    `saw` and `learn` run on the vision thread, and the rest on the session's.
    """

    def __init__(self, edition: Edition, reader: Callable[[], CardReader]) -> None:
        self._edition, self._reader = edition, reader
        self._frames: dict[int, Image] = {}
        """In memory only: a card as it was shown."""
        self.on_cells: Mapping[str, Image] = {}
        """The faces that the overhead camera could not name, by their cells."""
        self._named: dict[int, str] = {}
        self._learnt: list[_Learnt] = []
        self._changing, self._learning = threading.Lock(), threading.Lock()

    def saw(self, place: int, frame: Image) -> None:
        """A card was shown, named or not, while the event at `place` was awaited."""
        with self._changing:
            if self._edition.own and place not in self._named:
                self._frames[place] = frame
                for old in sorted(self._frames)[:-_KEPT_FRAMES]:
                    del self._frames[old]

    def teach(self, card: str, place: int, cell: str | None = None) -> None:
        """What was shown for the event at `place`, or lay on its cell, is this card after all."""
        if cell and (face := self.on_cells.get(cell)) is not None:
            self.saw(place, face)
        with self._changing:
            if place in self._frames or place in self._named:
                self._named[place] = card

    def take_back(self, events: int) -> None:
        """Only so many events still stand."""
        with self._changing:
            self._named = {place: card for place, card in self._named.items() if place < events}
            self._frames = {place: frame for place, frame in self._frames.items() if place < events}

    def learn(self) -> None:
        with self._learning:
            with self._changing:
                wanted, frames = sorted(self._named.items()), dict(self._frames)
            if wanted != [lesson[:2] for lesson in self._learnt]:
                with contextlib.suppress(BadInput, OSError):  # a full disk: it asks again another day
                    self._catch_up(wanted, frames)

    def _catch_up(self, wanted: list[tuple[int, str]], frames: dict[int, Image]) -> None:
        reader, changed = self._reader(), False
        while self._learnt and [lesson[:2] for lesson in self._learnt] != wanted[: len(self._learnt)]:
            reader.deck.become(self._learnt.pop().before)
            changed = True
        for place, card in wanted[len(self._learnt) :]:
            self._learnt.append(_Learnt(place, card, reader.deck.copy()))
            if place in frames:
                seen = frames[place]
                picture = seen if isinstance(seen, Cutout) else reader.as_taught(seen)
                with contextlib.suppress(BadInput):
                    changed |= reader.deck.learn_if_harmless(card, picture)
        with self._changing:  # each step back holds a whole index
            while len(self._learnt) > _KEPT_FRAMES:
                self._named.pop(self._learnt.pop(0).place, None)
        if changed:
            reader.deck.save(self._edition.folder / DECK_FILE)
