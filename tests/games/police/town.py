"""Small towns, drawn in a line, on which a test can read like the rulebook."""

from pathlib import Path

import pytest

from companion.engine.board import Board, Cell
from companion.engine.edition import Card, Edition
from companion.engine.errors import Refused
from companion.engine.events import END, LOOK, ROLL, TOKENS, Event
from companion.engine.match import Match
from companion.games.police.game import GAME
from companion.games.police.rules.clues import DECKS, Clues
from companion.games.police.rules.deck import EFFECTS
from tests.games.police.playing import setup_for

CARDS = {
    "-".join(filter(None, (effect, value))): Card(effect=effect, value=value)
    for effect, values in EFFECTS.items()
    for value in values
}
"""One card of each sort, named `again`, `go-3`, `moved-kind` and so on."""


def board(streets, cars="", **roles):
    """`a - b > c, b - d` has a two-way street, a one-way street and a fork. `c="door cafe-red"` is a role."""
    links = {}
    for street in streets.split(","):
        words = street.split()
        for name in words[::2]:
            links.setdefault(name, {"-": (), ">": ()})
        for here, link, there in zip(words[::2], words[1::2], words[2::2], strict=False):
            links[here][link] += (there,)
    roles |= {name: f"start {token}" for name, token in zip(cars.split(), TOKENS, strict=False)}
    cells = {
        name: Cell(0, 0, 0, *roles.get(name, "").split(), both=ways["-"], to=ways[">"])
        for name, ways in links.items()
    }
    return Board(100, 100, 24, cells)


class Town:
    """A game in which seat 0 is about to roll, and Fred hides in the yellow café."""

    def __init__(
        self, streets=None, cars="", *, players=2, cards=CARDS, options=(), helps=None, own=(), **roles
    ):
        """`own` are the rules of seat 0 alone."""
        self.players = len(cars.split()) or players
        edition = Edition("police", "Test", Path(), cards, streets and board(streets, cars, **roles))
        self.setup = setup_for(self.players, edition, options, helps)
        first, *others = self.setup.players
        self.setup = self.setup._replace(players=(first._replace(rules=tuple(own)), *others))
        self.rules = GAME.rules(self.setup)
        self.restart(self.rules.start()._replace(clues=Clues(DECKS)))  # most of its doors are not drawn
        self.deal("cafe", "yellow").roll(6, *[1] * (self.players - 1))

    def restart(self, state):
        self.rules.start = lambda: state
        self.match = Match(self.rules, seed=1)
        return self

    @property
    def state(self):
        return self.match._states[-1]

    def given(self, informed=None, **fields):
        """Set the table by hand, then let the player whose turn it is begin again."""
        state = self.state._replace(**fields)
        for seat in informed or ():
            state = state._replace(clues=state.clues.shown_to(seat))
        before = state._replace(seat=state.playing[state.playing.index(state.seat) - 1]).await_end()
        return self.restart(self.rules.apply(before, END))

    @property
    def view(self):
        return self.match.view()

    @property
    def asked(self):
        return self.view.question.kind

    @property
    def news(self):
        return [note.kind for note in self.view.news]

    @property
    def stops(self):
        return set(self.view.routes)

    def offers(self, kind):
        return {answer.value for answer in self.view.question.answers if answer.kind == kind}

    def play(self, kind, value=None):
        self.match.play(Event(kind, value))
        return self

    def refusal(self, kind, value=None):
        with pytest.raises(Refused) as refused:
            self.play(kind, value)
        return refused.value.reason

    def deal(self, kind, colour):
        return self.play("kind", kind).play("colour", colour)

    def roll(self, *dice):
        for die in dice:
            self.play(ROLL, die)
        return self

    def drive(self, die, square):
        return self.roll(die).play("move", square)

    def draw(self, card):
        return self.play("radio", card)

    def look(self):
        return self.play(*LOOK)

    def end(self):
        return self.play(*END)

    def hear(self, card):
        """With no map: the player whose turn it is stops on a radio square and draws a card."""
        return self.roll(1).play("stop", "radio").draw(card)

    def question_informant(self):
        """With no map: a whole turn that ends at the informant."""
        return self.roll(1).play("stop", "informant").look().end()
