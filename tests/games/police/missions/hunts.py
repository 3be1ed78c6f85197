"""Missions played by hand or by bots, for the tests and the benchmark."""

from dataclasses import replace
from random import Random

import pytest

from companion.engine.errors import Refused
from companion.engine.events import END, ROLL, TOKENS, Event, Player
from companion.engine.match import Match
from companion.engine.rules import Setup
from companion.games import mission_game
from companion.games.police.missions.town import town_of
from companion.games.police.rules.city import city_of
from companion.storage.edition_files import read_edition

GAME = mission_game("police")
CITY, VILLAGE = read_edition(GAME.bundled), read_edition(GAME.first)
TAUGHT = replace(CITY, board=GAME.practice_box().board, own=True)
BOXES = {"city": CITY, "village": VILLAGE, "taught": TAUGHT}
NUMBERS = [mission.number for mission in GAME.missions]
TOWN = town_of(city_of(CITY.board))
DOOR = {name: door for door, name in TOWN.name.items()}


def setup_for(mission, players=3, edition=CITY, options=(), **player):
    seats = tuple(Player(token, **player) for token in TOKENS[:players])
    return Setup(edition, seats, dict.fromkeys(options, True), mission)


def steps(setup, levels, seed, match=None):
    """Yields the match after each event, until the mission is over."""
    match = match or Match.of(GAME.rules, setup, seed)
    bots = [GAME.bot(level, setup, seat, Random(f"{seed}/{seat}")) for seat, level in enumerate(levels)]
    while question := match.question:
        event = None if question.seat is None else bots[question.seat].choose(match.view())
        if event is None or event.kind == ROLL:
            match.draw()
        else:
            match.play(event, "bot")
        yield match


def played(setup, levels, seed):
    *_, match = steps(setup, levels, seed)
    return match


class Hunt:
    """A mission in the city, in which seat 0 is about to roll. Doors go by their buildings' names."""

    def __init__(self, mission, *hideouts, cars=(), players=2):
        self.setup = setup_for(mission, len(cars) or players)
        self.rules = GAME.rules(self.setup)
        start = self.rules.start()
        self.rules.start = lambda: start.show(cars=tuple(cars)) if cars else start
        self.match = Match(self.rules, seed=1)
        self.play("starter", 0).hide(*hideouts)

    @property
    def view(self):
        return self.match.view()

    @property
    def asked(self):
        return self.view.question.kind

    @property
    def news(self):
        return [note.kind for note in self.view.news if note.kind not in ("drove", "turn")]

    @property
    def suspects(self):
        """Fred's."""
        return {TOWN.name[door] for door in self.view.searches[-1].suspects}

    def play(self, kind, value=None):
        self.match.play(Event(kind, DOOR.get(value, value)))
        return self

    def refusal(self, kind, value=None):
        with pytest.raises(Refused) as refused:
            self.play(kind, value)
        return refused.value.reason

    def hide(self, *hideouts):
        for hideout in hideouts:
            self.play(self.asked, hideout)
        return self

    def drive(self, square, die=6):
        return self.play(ROLL, die).play("move", square)

    def end(self):
        return self.play(*END)

    def idle(self, turns=1):
        """Cars roll 1, and go where nothing happens."""
        for _turn in range(turns):
            self.play(ROLL, 1)
            self.play("move", min(self.view.routes, key=lambda square: square in TOWN.halts)).end()
        return self
