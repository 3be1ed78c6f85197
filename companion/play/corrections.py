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
    event_index: int
    card: str
    before: Deck


class DeckCorrections:
    """Teaches the deck a card that a player had to name, and unlearns it if that answer is undone.

    An event is known by its index in the log. `saw` and `learn` run on the vision thread, and the other
    methods on the session's.
    """

    def __init__(self, edition: Edition, reader: Callable[[], CardReader]) -> None:
        self._edition, self._reader = edition, reader
        self._frames: dict[int, Image] = {}
        """The picture of the card that was shown for each event. These are never saved."""
        self.on_cells: Mapping[str, Image] = {}
        """The faces that the overhead camera could not name, by their cells."""
        self._named: dict[int, str] = {}
        self._learnt: list[_Learnt] = []
        self._changing, self._learning = threading.Lock(), threading.Lock()

    def saw(self, index: int, frame: Image) -> None:
        """A card was shown, named or not, while the event at `index` was awaited."""
        with self._changing:
            if self._edition.own and index not in self._named:
                self._frames[index] = frame
                for old in sorted(self._frames)[:-_KEPT_FRAMES]:
                    del self._frames[old]

    def teach(self, card: str, index: int, cell: str | None = None) -> None:
        """What was shown for the event at `index`, or lay on its cell, is this card after all."""
        if cell and (face := self.on_cells.get(cell)) is not None:
            self.saw(index, face)
        with self._changing:
            if index in self._frames or index in self._named:
                self._named[index] = card

    def take_back(self, events: int) -> None:
        """Forget the corrections of undone events. `events` is how many remain."""
        with self._changing:
            self._named = {index: card for index, card in self._named.items() if index < events}
            self._frames = {index: frame for index, frame in self._frames.items() if index < events}

    def learn(self) -> None:
        with self._learning:
            with self._changing:
                wanted, frames = sorted(self._named.items()), dict(self._frames)
            if wanted != [lesson[:2] for lesson in self._learnt]:
                # on a full disk the card is asked about again later
                with contextlib.suppress(BadInput, OSError):
                    self._catch_up(wanted, frames)

    def _catch_up(self, wanted: list[tuple[int, str]], frames: dict[int, Image]) -> None:
        reader, changed = self._reader(), False
        while self._learnt and [lesson[:2] for lesson in self._learnt] != wanted[: len(self._learnt)]:
            reader.deck.become(self._learnt.pop().before)
            changed = True
        for index, card in wanted[len(self._learnt) :]:
            self._learnt.append(_Learnt(index, card, reader.deck.copy()))
            if index in frames:
                seen = frames[index]
                picture = seen if isinstance(seen, Cutout) else reader.as_taught(seen)
                with contextlib.suppress(BadInput):
                    changed |= reader.deck.learn_if_harmless(card, picture)
        with self._changing:  # each entry holds a copy of the whole deck, so few are kept
            while len(self._learnt) > _KEPT_FRAMES:
                self._named.pop(self._learnt.pop(0).event_index, None)
        if changed:
            reader.deck.save(self._edition.folder / DECK_FILE)
