"""What the table sees of a mission. Nothing is secret between the players, so there is one view for all.

Questions, with the events that answer them:

    starter                      Chances with no seat, which the app draws. Their answers list every
    hide, hide-octopus,          seat, door or colour, whatever can really be drawn.
    hide-parrot, witness
    roll         roll 1-6, block
    move         move CELL
    place        place CELL, back
    end          end
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from companion.engine.events import Note, Question
from companion.engine.outcome import Outcome
from companion.games.missions import Countdown, Progress
from companion.games.police.rules.state import NO_ROUTES
from companion.games.police.rules.view import Route

FRED, OCTOPUS, PARROT = "fred", "octopus", "parrot"


class Trick(NamedTuple):
    """How Fred guards one sack. Any of these can go with any other."""

    runs_every: int = 0
    """After so many turns he moves to one of four buildings near by. With 0 he stays put."""
    scooter: bool = False
    """He picks buildings that are far from the cars, and the police have a roadblock that keeps him in."""
    back_door: bool = False
    """He gets away from a knock, unless a second car is close by."""
    octopus: bool = False
    """His door is locked until the octopus, who hides elsewhere, has given up the key."""
    fog: bool = False
    """He is heard only by a car that stops close by."""
    parrot: bool = False
    """A parrot makes a second sound, from another building of the same colour."""


class Search(NamedTuple):
    """All that the table has found out about one crook's hideout."""

    crook: str
    suspects: tuple[str, ...]
    """The doors of the buildings that fit every clue."""
    heard: tuple[str, ...] = ()
    """The kinds of building whose sound came."""


class Step(NamedTuple):
    """A line of the chase's record: the squares that a car drove along, or a door that Fred went to."""

    turn: int
    sack: int
    seat: int | None
    """None for Fred."""
    cells: tuple[str, ...]


class HuntView(NamedTuple):
    """What the table sees of a mission. `PoliceView` explains the fields that the two have in common."""

    question: Question | None
    playing: tuple[int, ...]
    cars: tuple[str | None, ...]
    clock: Countdown
    """The turn that is being played is among those left."""
    progress: Progress
    """In sacks."""
    trick: Trick
    mover: int | None = None
    turns: int = 0
    die: int | None = None
    news: tuple[Note, ...] = ()
    hints: tuple[Note, ...] = ()
    outcome: Outcome | None = None
    routes: Mapping[str, Route] = NO_ROUTES
    roadblocks: tuple[str, ...] = ()
    searches: tuple[Search, ...] = ()
    """The octopus's comes first. Fred has none while he is between two hideouts."""
    footprints: str | None = None
    """The door that Fred has last left, since he dropped a sack."""
    runs_in: int = 0
    """The turns until Fred moves, this one among them. 0 while he stays put."""
    rolled_again: bool = False
    record: tuple[Step, ...] = ()
    """Empty until the mission is over."""
    stage: str = "drive"
    depots: Mapping[str, int] = MappingProxyType({})
    fred: str | None = None
    """Like `stage` and `depots`, it never changes: Fred's figure stays in the box."""

    def search(self, crook: str) -> Search | None:
        return next((search for search in self.searches if search.crook == crook), None)

    @property
    def other_cars(self) -> tuple[str, ...]:
        return tuple(car for seat, car in enumerate(self.cars) if car and seat != self.mover)

    @property
    def in_fog(self) -> bool:
        """True until a car has come close enough to hear Fred."""
        search = self.search(FRED)
        return search is not None and not search.heard
