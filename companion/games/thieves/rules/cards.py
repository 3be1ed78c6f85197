"""Turning a card of the board: what the app learns and refuses, and how a card leaves the board."""

from functools import lru_cache

from companion.engine.errors import Refused
from companion.engine.events import Event
from companion.engine.rules import Setup
from companion.games.thieves.rules.contents import card_cells
from companion.games.thieves.rules.routes import cards_on
from companion.games.thieves.rules.state import Draft, Town, Turn, put
from companion.games.thieves.rules.view import EMPTY, MOVED, STOP

_ANY_NUMBER = 99


class BoardCards:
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
        """Every card still on the board: a shorter list would tell what the app remembers."""
        cards = [self._events[name] for name, copies in self._copies.items() if copies > gone.count(name)]
        if not self._cells:
            return (*cards, STOP if self._leap else EMPTY)
        return (*cards, EMPTY, MOVED) if spare else (*cards, MOVED)

    def turn(self, game: Draft, seat: int, cell: str | None, card: str) -> None:
        if cell is None or game.town.known.get(cell) != card:
            self._learn(game, seat, cell, card)
        step = game.turn.step_to(cell)
        game.tell("turned", seat, card=card, cell=cell, step=step)
        mover, die, ways, to_turn, counted, _police, _given, leaping, _step = game.turn
        counted = counted if cell else (*counted, card)
        game.turn = Turn(mover, die, ways, to_turn[1:], counted, "", (), leaping, step)

    def find_empty(self, game: Draft, seat: int, cell: str | None) -> None:
        """A step with no card where there is no map, or a cell that a small deck left bare."""
        turn, town = game.turn, game.town
        if cell is None:
            game.turn = turn._replace(counted=(*turn.counted, None), step=turn.step_to(None))
        elif not town.spare or cell in town.emptied or cell not in self._cells:
            raise Refused("not-now", seat)
        elif cell in town.known:
            raise Refused("other-card", seat)
        else:
            game.town = town._replace(spare=town.spare - 1, emptied=(*town.emptied, cell))
            game.turn = turn._replace(to_turn=cards_on(turn.to_turn, (cell,)))
        game.tell("empty", seat, cell=cell)

    def shift(self, game: Draft, cell: str, bare: str) -> None:
        town = game.town
        if cell not in self._cells or cell in town.emptied or bare not in town.emptied:
            raise Refused("not-now")
        known = {bare if place == cell else place: card for place, card in town.known.items()}
        game.town = town._replace(emptied=put(town.emptied, town.emptied.index(bare), cell), known=known)
        game.tell("shifted", None, cell=cell, to=bare)

    def _learn(self, game: Draft, seat: int, cell: str | None, card: str) -> None:
        """Remember a card, unless it cannot be there. A refusal never says what was expected."""
        if card not in self._copies:
            raise Refused("no-such-card", seat)
        places, spare, emptied, gone, known = game.town
        police, on_board = self._effects[card], self._copies[card] - gone.count(card)
        if on_board == 0:
            raise Refused("already-gone", seat, card=card)
        if cell is None:
            if not (police and self._once) and game.turn.counted.count(card) >= on_board:
                raise Refused("turned-twice", seat, card=card)
        elif cell in known:
            raise Refused("other-card", seat)
        elif list(known.values()).count(card) >= on_board:
            raise Refused("too-many-police" if police else "two-places", seat, card=card)
        game.town = Town(places, spare, emptied, gone, {**known, cell or card: card})


def steal(game: Draft, seat: int, cell: str | None, card: str, **details: int) -> None:
    take_off(game, cell, card)
    game.hands = game.hands._replace(stolen=put(game.hands.stolen, seat, (*game.hands.stolen[seat], card)))
    game.tell("stole", seat, card=card, cell=cell, **details)


def take_off(game: Draft, cell: str | None, card: str) -> None:
    places, spare, emptied, gone, known = game.town
    known = {place: seen for place, seen in known.items() if place != (cell or card)}
    game.town = Town(places, spare, (*emptied, cell) if cell else emptied, (*gone, card), known)
