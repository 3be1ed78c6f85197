"""Bots playing whole games with no window."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from companion.engine.chance import Chance
from companion.engine.events import ROLL, Event, Question
from companion.engine.match import Entry
from companion.engine.outcome import Ending, Outcome, outcome_of
from companion.engine.rules import Rules, Setup
from companion.games.spec import Game

MAX_TURNS = 200_000
"""A game that lasts longer is given up."""


class Simulated(NamedTuple):
    outcome: Outcome
    places: tuple[int, ...]
    """The winners' places in the turn order, from 0."""
    turns: int
    events: list[tuple[Event, bool]]
    """Each with whether chance gave it."""

    def entries(self) -> list[Entry]:
        return [Entry(event, "app" if drawn else "bot", drawn) for event, drawn in self.events]


class Simulation:
    """Games of one setup, with a bot of each of `levels` in the seats."""

    def __init__(self, game: Game, setup: Setup, levels: Sequence[str]) -> None:
        self._game = game
        self._setup = setup
        self._levels = levels
        self._rules: Rules[Any] = game.rules(setup)

    def play(self, seed: int) -> Simulated:
        """The same seed gives the same game."""
        game, setup, rules, rng = self._game, self._setup, self._rules, Random(seed)
        bots = [game.bot(level, setup, seat, rng) for seat, level in enumerate(self._levels)]
        # A view for every seat after every event is most of the work, and a random bot has no use for it.
        watchers = [(seat, bots[seat]) for seat, level in enumerate(self._levels) if level != "random"]
        state = rules.start()
        tabletop = game.tabletop(setup, rng, [rules.view(state)])
        events: list[tuple[Event, bool]] = []
        movers: dict[int | None, None] = {}
        while question := rules.question(state):
            chance, event = rules.chance(state), None
            if chance is None or _has_choice(question, chance):
                view = rules.view(state, question.seat)
                movers[view.mover] = None
                if view.turns > MAX_TURNS:
                    break
                event = tabletop.answer(view) or bots[question.seat or 0].choose(view)
            if chance and (event is None or event.kind == chance.outcomes[0].kind):
                event, drawn = rng.choice(chance.outcomes), True
            else:
                drawn = False
            assert event
            events.append((event, drawn))
            state = rules.apply(state, event)
            for seat, bot in watchers:
                bot.observe(rules.view(state, seat))
        view = rules.view(state)
        outcome = outcome_of(view) or Outcome(Ending.GIVEN_UP)
        order = [mover for mover in dict.fromkeys((*movers, *outcome.winners)) if mover is not None]
        return Simulated(outcome, tuple(map(order.index, outcome.winners)), view.turns, events)


def _has_choice(question: Question, chance: Chance) -> bool:
    """Whether the player may do something else than roll."""
    return chance.source == "die" and question.answers[-1].kind != ROLL
