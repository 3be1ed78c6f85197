"""Partners for a mission. They see their own seat's views, which hold only what the whole table has seen."""

from random import Random
from typing import NamedTuple

from companion.engine.events import ROLL, Event
from companion.engine.rules import Setup
from companion.games.parts import Bot
from companion.games.thieves.bots import MemoryBot, spread
from companion.games.thieves.missions.plan import DOG_STEPS, LIFTING_REACH, WATCHMAN_STEPS
from companion.games.thieves.missions.view import TORCH
from companion.games.thieves.rules.night import Order
from companion.games.thieves.rules.routes import paths_of
from companion.games.thieves.rules.view import Cells, View


class Level(NamedTuple):
    memory: int | None
    """How many cards it remembers. It is more than in the rulebook's game, as partners help each other."""
    whims: float
    """The share of its routes that it picks at random, as a child does. The clocks allow for that."""
    forgetting: float
    """Its odds of forgetting an order in a turn of blackout."""


LEVELS = {
    "easy": Level(8, 0.3, 0.15),
    "medium": Level(16, 0.2, 0.06),
    "hard": Level(32, 0.05, 0.02),
    "smart": Level(None, 0, 0),
}

# What a route is worth, where a theft is worth 1.
_SANDMAN, _ALARM, _NOISE, _NEW_CARD = 0.5, 0.75, 0.08, 0.02
_NEAR, _EACH_STEP_AWAY, _SOMEONE_IS_NEARER, _READY_TO_LIFT = 0.6, 0.85, 0.4, 0.8


class Partner(MemoryBot):
    """Goes for the orders that it can place and is nearest to, and keeps clear of the watchman."""

    def __init__(self, setup: Setup, seat: int, rng: Random, level: str) -> None:
        self._level = LEVELS[level]
        super().__init__(setup, seat, rng, self._level.memory)
        assert setup.edition.board
        self._streets = paths_of(setup.edition.board)
        self._police = {name for name, card in setup.edition.cards.items() if card.effect}
        self._heard: dict[int, tuple[str, ...]] = {}
        """The cards of each order, for when the blackout hides them."""

    def observe(self, view: View) -> None:
        super().observe(view)
        if not any(note.kind in ("turn", "ordered", "torch") for note in view.news):
            return
        for order in view.night.orders:
            if order.cards:
                self._heard[order.number] = order.cards
            elif view.news[-1].kind == "turn" and self._rng.random() < self._level.forgetting:
                self._heard.pop(order.number, None)
            # What the gang is talking about stays fresh.
            for cell in self._places(order):
                self._cards[cell] = self._cards.pop(cell)

    def choose(self, view: View) -> Event:
        assert view.question
        answers, orders = view.question.answers, view.night.orders
        if TORCH in answers and 2 * sum(order.number not in self._heard for order in orders) > len(orders):
            return TORCH
        routes = [answer for answer in answers if isinstance(answer.value, tuple)]
        if not routes:
            return Event(ROLL) if view.question.kind == ROLL else answers[0]
        self._rng.shuffle(routes)
        return routes[0] if self._rng.random() < self._level.whims else self._best_route(routes, view)

    def _places(self, order: Order) -> list[str]:
        cards = self._heard.get(order.number, ())
        return [cell for cell, card in self._cards.items() if card in cards]

    def _best_route(self, answers: list[Event], view: View) -> Event:
        streets, night = self._streets, view.night
        others = tuple(cell for seat in view.playing if seat != self._seat for cell in view.places[seat])
        placed = [
            (order, cells)
            for order in night.orders
            if (cells := [order.cell] if order.cell else self._places(order))
        ]
        odds = self._odds(
            view, [order for order in night.orders if all(order is not one for one, _cells in placed)]
        )
        theirs = {cell: streets.nearest(others, cell) for _order, cells in placed for cell in cells}
        beat = streets.shortest(night.watchman, night.noise) if night.watchman and night.noise else ()
        around: dict[str, float] = {}

        def prospect(end: str, order: Order, cell: str) -> float:
            steps = streets.distance(end, cell)
            if order.heavy and steps <= LIFTING_REACH < theirs[cell]:
                return _READY_TO_LIFT
            left_to_them = theirs[cell] > LIFTING_REACH if order.heavy else theirs[cell] < steps
            return _NEAR * _EACH_STEP_AWAY**steps * (_SOMEONE_IS_NEARER if left_to_them else 1)

        def worth(answer: Event) -> float:
            route = answer.value
            assert isinstance(route, tuple)
            end, thefts, ahead = route[-1], 0.0, 0.0
            for order, cells in placed:
                if any(
                    cell in route and (not order.heavy or theirs[cell] <= LIFTING_REACH) for cell in cells
                ):
                    thefts += 1 + _SANDMAN * bool(order.sandman)
                else:
                    ahead = max(ahead, *(prospect(end, order, cell) for cell in cells))
            if end not in around:
                steps = streets.distances(end)
                around[end] = sum(odd / (1 + steps[cell]) ** 2 for cell, odd in odds.items())
            luck = sum(odds.get(cell, 0) + _NEW_CARD * (cell not in self._cards) for cell in route)
            return thefts + ahead + luck + around[end] - self._risk(route, view, beat, thefts > 0)

        return max(answers, key=worth)

    def _odds(self, view: View, lost: list[Order]) -> dict[str, float]:
        """For each cell, the odds that it holds an order whose place the bot does not remember."""
        unknown = [cell for cell in self._cells if cell not in self._cards and cell not in view.emptied]
        seen = sum(order.seen for order in lost)
        forgotten = spread(seen, [cell for cell in unknown if cell in self._turned])
        return forgotten | spread(len(lost) - seen, [cell for cell in unknown if cell not in self._turned])

    def _risk(self, route: Cells, view: View, beat: Cells, steals: bool) -> float:
        night, risk = view.night, 0.0
        if night.watchman:
            risk += _ALARM * (
                (night.watchman in route and not night.spotted) + (route[-1] in beat[:WATCHMAN_STEPS])
            )
            risk += _NOISE * any(self._cards.get(cell) in self._police for cell in route)
        if night.dog and (steals or night.hunted == self._seat):
            risk += _ALARM / 2 * (self._streets.distance(night.dog, route[-1]) <= DOG_STEPS)
        return risk


def make_partner(level: str, setup: Setup, seat: int, rng: Random) -> Bot:
    return Bot(rng) if level == "random" else Partner(setup, seat, rng, level)
