"""A game just large enough to try the engine: roll, then keep the points or go again."""

from pathlib import Path
from typing import NamedTuple

from companion.engine.board import Board, Cell, Marker
from companion.engine.chance import die_chance
from companion.engine.edition import Card, Edition
from companion.engine.errors import Refused
from companion.engine.events import DIE, END, LOOK, Event, Player, Question
from companion.engine.rules import Setup, Undo
from companion.storage.logformat import Header

AGAIN = Event("again")
SEAL = Event("seal")
BOARD = Board(
    300,
    200,
    25,
    {
        "a": Cell(10, 10, role="start", of="red", both=("b",)),
        "b": Cell(40.5, 10, 90, to=("c",)),
        "c": Cell(70, 10),
    },
    markers={3: Marker(150, 100, 24)},
)
EDITION = Edition(
    "race", "Course d’été", Path("/box"), {"cup": Card("cup.svg", "cup", "tasse", copies=2)}, BOARD
)
HEADER = Header(
    Setup(EDITION, (Player("red", "Zoé\n"), Player("blue", bot="easy")), {"short": True}), seed=7, id="7e57"
)


class State(NamedTuple):
    seat: int = 0
    die: int | None = None
    rolls: tuple[tuple[int, ...], ...] = ((), ())


class Race:
    def start(self):
        return State()

    def question(self, state):
        if state.die is None:
            return Question("roll", state.seat, DIE)
        return Question("end", state.seat, (END, LOOK, SEAL) + ((AGAIN,) if state.die > 1 else ()))

    def chance(self, state):
        return None if state.die else die_chance(state.seat, len(state.rolls[state.seat]))

    def apply(self, state, event):
        if event not in self.question(state).answers:
            raise Refused("not-now")
        if event in DIE:
            rolls = tuple(own + (event.value,) * (seat == state.seat) for seat, own in enumerate(state.rolls))
            return State(state.seat, event.value, rolls)
        if event in (END, AGAIN):
            return State(1 - state.seat if event == END else state.seat, None, state.rolls)
        return state

    def view(self, state, seat=None):
        return state

    def undo_guard(self, before, event, by_app):
        return {LOOK: Undo.ASK, SEAL: Undo.NEVER}.get(event, Undo.FREE)
