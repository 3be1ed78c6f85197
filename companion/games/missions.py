"""Missions, in which the whole table plays against the app."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, cast

from companion.engine.edition import Edition
from companion.engine.outcome import Outcome
from companion.engine.rules import View
from companion.games.wording import Phrase
from companion.words import N_

LONGER = "longer"
"""The house rule that gives a mission more turns. It is offered after two losses."""


class Countdown(NamedTuple):
    """A mission's clock, in turns. `left` counts the turn under way, so it is 1 in the last one."""

    left: int
    total: int

    @property
    def is_late(self) -> bool:
        """True in the last fifth of the clock."""
        return 5 * self.left <= self.total


class Progress(NamedTuple):
    """How many steps towards a mission's goal are done, such as objects in the sack."""

    done: int
    total: int


class MissionView(View, Protocol):
    @property
    def outcome(self) -> Outcome | None: ...

    @property
    def clock(self) -> Countdown: ...

    @property
    def progress(self) -> Progress: ...


def clock_and_progress(view: View) -> tuple[Countdown, Progress]:
    """The clock and the progress of a view, which must be a mission's."""
    mission = cast(MissionView, view)
    return mission.clock, mission.progress


def needs_a_map(edition: Edition) -> str:
    return "" if edition.board else N_("This mission needs a map. Trace the board first.")


class Mission(NamedTuple):
    number: int
    """From 1. Saved games hold it, so it never changes."""
    title: Phrase
    opening: Sequence[Phrase]
    """The opening scene: a page for each, with its character and its picture. It has no blanks."""
    won: Phrase
    lost: Phrase
    """The finale's headline, which is spoken too."""
    lacks: Callable[[Edition], str] = needs_a_map
    """Why an edition cannot play it, marked with `N_`. Empty where it can."""


class ClockFace(NamedTuple):
    """How the clock looks and sounds. The pictures are names of emoji."""

    hand: str = "crescent-moon"
    """It moves along a track, one step a turn."""
    end: str = "sun"
    """It waits at the end of the track."""
    halfway: Phrase = Phrase("hourglass-not-done", N_("Half of our time is gone."))
    late: Phrase = Phrase("hourglass-not-done", N_("Quick! Time is running out."))
    last: Phrase = Phrase("hourglass-not-done", N_("This is the very last turn!"))
    gain: Phrase | None = Phrase("star", N_("Well done! Still to go: {count}."))
    """After each step towards the goal. None for a game whose own news tells the count."""
    longer: Phrase = Phrase("hourglass-not-done", N_("That was a hard one. Would you like more time?"))
