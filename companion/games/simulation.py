"""Bots playing whole games with no window."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from companion.engine.chance import draw
from companion.engine.match import Entry
from companion.engine.rules import Rules, Setup
from companion.games.spec import Game

MAX_TURNS = 20_000
"""A game that lasts longer is given up."""


class Outcome(NamedTuple):
    winner: int | None
    """None for a game that was given up."""
    place: int | None
    """The winner's place in the turn order, from 0."""
    turns: int
    entries: list[Entry]


class Simulation:
    """Games of one setup, with a bot of each of `levels` in the seats."""

    def __init__(self, game: Game, setup: Setup, levels: Sequence[str]) -> None:
        self._game = game
        self._setup = setup
        self._levels = levels
        self._rules: Rules[Any] = game.rules(setup)

    def play(self, seed: int) -> Outcome:
        """The same seed gives the same game."""
        game, setup, rules, rng = self._game, self._setup, self._rules, Random(seed)
        bots = [game.bot(level, setup, seat, rng) for seat, level in enumerate(self._levels)]
        # A view for every seat after every event is most of the work, and a random bot has no use for it.
        watchers = [(seat, bots[seat]) for seat, level in enumerate(self._levels) if level != "random"]
        state = rules.start()
        tabletop = game.tabletop(setup, rng, [rules.view(state)])
        entries: list[Entry] = []
        movers: dict[int | None, None] = {}
        while question := rules.question(state):
            if chance := rules.chance(state):
                entry = Entry(draw(seed, chance), "app", True)
            else:
                view = rules.view(state, question.seat)
                movers[view.mover] = None
                if view.turns > MAX_TURNS:
                    break
                entry = Entry(tabletop.answer(view) or bots[question.seat or 0].choose(view), "bot")
            entries.append(entry)
            state = rules.apply(state, entry.event)
            for seat, bot in watchers:
                bot.observe(rules.view(state, seat))
        view = rules.view(state)
        order = [mover for mover in (*movers, view.winner) if mover is not None]
        return Outcome(
            view.winner, None if view.winner is None else order.index(view.winner), view.turns, entries
        )
