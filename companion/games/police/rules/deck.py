"""The radio deck, and the effects that its cards can have."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.engine.chance import Chance
from companion.engine.edition import Card
from companion.engine.events import Event
from companion.games.police.rules.clues import DECKS
from companion.games.police.rules.view import HIDEOUTS, NUMBERS

RADIO = "radio"
EFFECTS: Mapping[str, tuple[str, ...]] = {
    "moved": tuple(DECKS),
    "clue": tuple(DECKS),
    "again": ("",),
    "backup": ("1", "2", "3"),
    "recall": ("",),
    "question": ("",),
    "tip": ("",),
    "wait": ("",),
    "nothing": ("",),
    "go": (*NUMBERS, "radio", "depot", "start", *HIDEOUTS),
}
"""Each effect, with the values that it takes."""


def copies(cards: Mapping[str, Card]) -> dict[str, str]:
    """The face of each radio card. Copies get names of their own, so each has its place in a shuffle."""
    return {
        face if copy == 1 else f"{face}#{copy}": face
        for face, card in cards.items()
        for copy in range(1, card.copies + 1)
    }


class Deck(NamedTuple):
    unseen: Mapping[str, str]
    """The face of each copy that has never been drawn."""
    under: tuple[str, ...] = ()
    draws: int = 0

    def faces(self) -> list[str]:
        """Every card that may come next from a real deck, which the family may have shuffled again."""
        return sorted({*self.unseen.values(), *self.under})

    def chance(self) -> Chance:
        if self.unseen:
            return Chance(RADIO, RADIO, tuple(Event(RADIO, copy) for copy in self.unseen))
        return Chance(RADIO, f"{RADIO}/{self.draws}", (Event(RADIO, self.under[0]),))

    def without(self, name: str) -> "Deck":
        """The deck after a copy, or any copy of a face, is drawn."""
        unseen, under = dict(self.unseen), list(self.under)
        copy = name if name in unseen else next((copy for copy in unseen if unseen[copy] == name), None)
        if copy is None:
            under.remove(name)
        else:
            del unseen[copy]
        return Deck(unseen, tuple(under), self.draws + 1)

    def put_under(self, *faces: str) -> "Deck":
        return self._replace(under=(*self.under, *faces))
