"""Turning a card of the board: what the app learns and refuses, and how a card leaves the board."""

from functools import lru_cache

from companion.engine.errors import Refused
from companion.engine.events import Event
from companion.engine.rules import Setup
from companion.games.thieves.rules.contents import card_cells
from companion.games.thieves.rules.routes import cards_on
from companion.games.thieves.rules.state import Draft, Town, TurnState, put
from companion.games.thieves.rules.view import EMPTY, MOVED, STOP

_ANY_NUMBER = 99


class BoardCards:
    """Checks each turned card against the cards seen before, and remembers where it lies."""

    def __init__(self, setup: Setup) -> None:
        edition, options = setup.edition, setup.options
        self.answers = lru_cache(maxsize=16)(self._answers)
        self._cells = card_cells(edition)
        self._leap = options.get("leap")
        self._once = options.get("police-once")
        self._effects = {name: card.effect for name, card in edition.cards.items()}
        self._events = {name: Event("card", name) for name in edition.cards}
        # A family shows each police card once to teach it, however many it has.
        self._copies = {
            name: _ANY_NUMBER if edition.own and card.effect and card.copies == 1 else card.copies
            for name, card in edition.cards.items()
        }

    def _answers(self, gone: tuple[str, ...], spare: int) -> tuple[Event, ...]:
        """The answers to a `card` question.

        They list every card left, so as not to give away what is known.
        """
        cards = [self._events[name] for name, copies in self._copies.items() if copies > gone.count(name)]
        if not self._cells:
            return (*cards, STOP if self._leap else EMPTY)
        return (*cards, EMPTY, MOVED) if spare else (*cards, MOVED)

    def turn(self, draft: Draft, seat: int, cell: str | None, card: str) -> None:
        """Accept a turned card, and add the news `turned`. `cell` is None in a game with no map."""
        if cell is None or draft.town.known.get(cell) != card:
            self._learn(draft, seat, cell, card)
        step = draft.turn.step_to(cell)
        draft.tell("turned", seat, card=card, cell=cell, step=step)
        mover, die, ways, to_turn, counted, _police, _given, leaping, _step = draft.turn
        counted = counted if cell else (*counted, card)
        draft.turn = TurnState(mover, die, ways, to_turn[1:], counted, "", (), leaping, step)

    def find_empty(self, draft: Draft, seat: int, cell: str | None) -> None:
        """Note that there is no card on this step (with no map), or on a cell that never had one."""
        turn, town = draft.turn, draft.town
        if cell is None:
            draft.turn = turn._replace(counted=(*turn.counted, None), step=turn.step_to(None))
        elif not town.spare or cell in town.emptied or cell not in self._cells:
            raise Refused("not-now", seat)
        elif cell in town.known:
            raise Refused("other-card", seat)
        else:
            draft.town = town._replace(spare=town.spare - 1, emptied=(*town.emptied, cell))
            draft.turn = turn._replace(to_turn=cards_on(turn.to_turn, (cell,)))
        draft.tell("empty", seat, cell=cell)

    def shift(self, draft: Draft, cell: str, bare: str) -> None:
        """Note that the card of `cell` was put back on the emptied cell `bare`."""
        town = draft.town
        if cell not in self._cells or cell in town.emptied or bare not in town.emptied:
            raise Refused("not-now")
        known = {bare if place == cell else place: card for place, card in town.known.items()}
        draft.town = town._replace(emptied=put(town.emptied, town.emptied.index(bare), cell), known=known)
        draft.tell("shifted", None, cell=cell, to=bare)

    def _learn(self, draft: Draft, seat: int, cell: str | None, card: str) -> None:
        """Remember a card, unless it cannot be there. A refusal never says what was expected."""
        if card not in self._copies:
            raise Refused("no-such-card", seat)
        places, spare, emptied, gone, known = draft.town
        police, on_board = self._effects[card], self._copies[card] - gone.count(card)
        if on_board == 0:
            raise Refused("already-gone", seat, card=card)
        if cell is None:
            if not (police and self._once) and draft.turn.counted.count(card) >= on_board:
                raise Refused("turned-twice", seat, card=card)
        elif cell in known:
            raise Refused("other-card", seat)
        elif list(known.values()).count(card) >= on_board:
            raise Refused("too-many-police" if police else "two-places", seat, card=card)
        draft.town = Town(places, spare, emptied, gone, {**known, cell or card: card})


def steal(draft: Draft, seat: int, cell: str | None, card: str, **details: int) -> None:
    take_off(draft, cell, card)
    draft.hands = draft.hands._replace(
        stolen=put(draft.hands.stolen, seat, (*draft.hands.stolen[seat], card))
    )
    draft.tell("stole", seat, card=card, cell=cell, **details)


def take_off(draft: Draft, cell: str | None, card: str) -> None:
    places, spare, emptied, gone, known = draft.town
    known = {place: seen for place, seen in known.items() if place != (cell or card)}
    draft.town = Town(places, spare, (*emptied, cell) if cell else emptied, (*gone, card), known)
