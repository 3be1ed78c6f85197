"""Fred's hideout is a pair of clue cards: a kind of building and a colour. This tracks who has seen them.

Views must get the cards through `seen_by`, which hides what a seat has not seen.
"""

from collections.abc import Mapping
from typing import NamedTuple

from companion.engine.board import Board
from companion.games.police.rules.view import COLOURS, KINDS, Hideout

DECKS = {"kind": KINDS, "colour": COLOURS}


def decks_of(board: Board | None) -> Mapping[str, tuple[str, ...]]:
    """The cards in each clue deck. A small town has fewer kinds of building, and fewer colours."""
    doors = [board.cells[name].of.split("-") for name in board.with_role("door")] if board else []
    there = {word for door in doors for word in door}
    return {deck: tuple(card for card in cards if card in there) or cards for deck, cards in DECKS.items()}


class Clues(NamedTuple):
    decks: Mapping[str, tuple[str, ...]]
    hideout: Hideout = Hideout()
    past: tuple[Hideout, ...] = ()
    """The earlier hideouts, whose cards are out of play."""
    face_up: frozenset[str] = frozenset()
    """The decks whose current card everyone sees."""
    informed: tuple[int, ...] = ()
    """The seats that know both cards."""
    peeked: bool = False
    """Whether anyone was told the current pair, even a player who has since left."""

    @property
    def public(self) -> bool:
        return len(self.face_up) == len(DECKS)

    @property
    def escapes(self) -> int:
        return min(map(len, self.decks.values())) - 1 - len(self.past)

    def remaining(self, deck: str) -> tuple[str, ...]:
        used = {getattr(hideout, deck) for hideout in self.past}
        return tuple(card for card in self.decks[deck] if card not in used)

    def seen_by(self, seat: int | None) -> Hideout:
        if seat in self.informed:
            return self.hideout
        return Hideout(
            self.hideout.kind if "kind" in self.face_up else None,
            self.hideout.colour if "colour" in self.face_up else None,
        )

    def dealt(self, deck: str, card: str) -> "Clues":
        return self._replace(hideout=self.hideout._replace(**{deck: card}))

    def turned_up(self, *decks: str) -> "Clues":
        return self._replace(face_up=self.face_up.union(decks))

    def shown_to(self, seat: int) -> "Clues":
        return self._replace(informed=tuple(sorted({*self.informed, seat})), peeked=True)

    def discarded(self) -> "Clues":
        return Clues(self.decks, past=(*self.past, self.hideout))

    def only_turns_up(self, deck: str, second_clue: bool) -> bool:
        """Whether "Fred has moved" turns up the current card of the deck, rather than a new pair's."""
        return deck not in self.face_up and (not self.peeked or (second_clue and bool(self.face_up)))
