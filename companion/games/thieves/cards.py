"""Turning a card of the board: what the app learns, what it refuses, and what the card does."""

from functools import lru_cache

from companion.engine.errors import Refused
from companion.engine.events import Event
from companion.engine.rules import Setup
from companion.games.thieves import walk
from companion.games.thieves.contents import HAND, card_cells
from companion.games.thieves.routes import Way, cards_on
from companion.games.thieves.state import Draft, Town, Turn, put
from companion.games.thieves.view import EMPTY, MOVED, STOP

SHORT_GOAL = 2
_ANY_NUMBER = 99


class BoardCards:
    def __init__(self, setup: Setup) -> None:
        edition, options = setup.edition, setup.options
        self.goal = SHORT_GOAL if options.get("short") else HAND
        self.answers = lru_cache(maxsize=16)(self._answers)
        self._cells = card_cells(edition)
        self._leap = options.get("leap")
        self._asleep = options.get("calm")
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
        effect = self._effects[card]
        mover, die, ways, to_turn, chose, counted, _police, _given, leaping, _step = game.turn
        counted = counted if cell else (*counted, card)
        police = "" if self._asleep else effect
        game.turn = Turn(mover, die, ways, to_turn[1:], chose, counted, police, (), leaping, step)
        if effect:
            game.tell("police-asleep" if self._asleep else f"police-{effect}", seat)
            if self._once:
                _take_off(game, cell, card)
                game.tell("police-gone", seat, cell=cell)
        elif card in game.hands.targets[seat]:
            self._steal(game, seat, cell, card)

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

    def _steal(self, game: Draft, seat: int, cell: str | None, card: str) -> None:
        _take_off(game, cell, card)
        loot = (*game.hands.stolen[seat], card)
        game.hands = game.hands._replace(stolen=put(game.hands.stolen, seat, loot))
        game.tell("stole", seat, card=card, cell=cell)
        if len(loot) == self.goal:
            game.winner = seat
            game.tell("won", seat)
            if cell:
                walked = game.turn.ways[0].walked
                ways = (Way(walked[: walked.index(cell) + 1], ()),)
                game.turn = game.turn._replace(ways=ways, to_turn=())
                walk.arrive(game, seat, (cell,))


def _take_off(game: Draft, cell: str | None, card: str) -> None:
    places, spare, emptied, gone, known = game.town
    known = {place: seen for place, seen in known.items() if place != (cell or card)}
    game.town = Town(places, spare, (*emptied, cell) if cell else emptied, (*gone, card), known)
