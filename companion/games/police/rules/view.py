"""What a viewer of Allo! Police? may see, and the words of its questions, events and news.

Questions, with the events that answer them (CELL and CARD are ids of the edition):

    deal-kind    kind KIND        Secret chances (sources `kinds`, `colours`) with no seat. The answers
    deal-colour  colour COLOUR    always list all five cards.
    roll         roll 1-6         `stage` tells an opening roll from a move's and from an arrest's.
                 block            Place the roadblock in hand instead. With a map, `place` follows.
                 reverse CELL     Back one square instead. With no map it has no value.
    place        place CELL, back
    move         move CELL        `routes` has the way to each. A car has to be pushed there, so this is
                                  asked even where there is one square.
    radio        radio CARD       The chance source `radio`, which can be real cards.
    send         send CELL        A radio order leaves a choice of squares.
    depot        take, end
    look         look             The informant speaks. From then on the seat's own view has `hideout`.
    arrest       call 1-6, end    At any door, for a player who knows the hideout.
    call         call 1-6         One more roll of the same arrest.
    backup       backup CARD, drive
    end          end

With no map, `stop` takes the place of `move`:

    stop         end, stop radio|depot|informant|door   (only those that matter now)
    door-kind    door-kind KIND, back
    door-colour  door-colour COLOUR, back

Two events are legal at any question and are never listed: `leave SEAT`, and `look SEAT` for a seat in
`informed` that looks again (a bare `look` is the asked seat's).

News, with its details. `place` and `hideout` and `clue` are keys of `Phrases.names`:

    opening, tie, starts, turn, waits, left, shut-in, rolled (die), no-move
    drove (cell, route), stopped-short (cell, route), reversed (cell, route)
    radio (card), radio-silent, sent (cell, place), sent-behind (cell, place), no-such-place, again,
    will-wait
    kept (card), recalled, unjammed, took, placed (cell), depot-empty
    informant, informant-silent, looked, looked-again
    clue (clue), old-clue, fred-moved, fred-stays, false-alarm, fred-found (hideout, cell)
    nobody-here (cell), called (number), missed (die), backup (card), arrested (hideout, cell)
    may-stop, tires (die, numbers)

`route` lists cells with commas, from where the car stood. With no map, `cell` is None.

Hints are `hint-informant`, `hint-fred` and `hint-secret`, and at the strongest help `hint-route` (cell,
route). The table's rest on public knowledge. An informed seat's own view can hold `hint-secret-route`
(cell, route), which is as secret as the hideout.
"""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from companion.engine.events import Note, Question
from companion.engine.rules import View

KINDS = ("church", "cafe", "site", "boat", "factory")
COLOURS = ("red", "orange", "yellow", "violet", "green")
HIDEOUTS = tuple(f"{kind}-{colour}" for kind in KINDS for colour in COLOURS)
NUMBERS = ("1", "2", "3", "4", "5", "6")
ROADBLOCK = "roadblock"


class Hideout(NamedTuple):
    """Each clue is None while the viewer does not know it."""

    kind: str | None = None
    colour: str | None = None

    @property
    def name(self) -> str | None:
        """Such as `cafe-yellow`, once both clues are there."""
        return f"{self.kind}-{self.colour}" if self.kind and self.colour else None


class Route(NamedTuple):
    cells: tuple[str, ...]
    """From where the car stands to where it stops."""
    exact: bool
    """False where the car stops short."""


class StreetView(View, Protocol):
    """What the rulebook's view and the missions' share: all that the camera and the map need."""

    @property
    def stage(self) -> str: ...

    @property
    def cars(self) -> tuple[str | None, ...]: ...

    @property
    def routes(self) -> Mapping[str, Route]: ...

    @property
    def roadblocks(self) -> tuple[str, ...]: ...

    @property
    def depots(self) -> Mapping[str, int]: ...

    @property
    def fred(self) -> str | None: ...


class PoliceView(NamedTuple):
    question: Question | None
    mover: int | None
    turns: int
    die: int | None
    playing: tuple[int, ...]
    news: tuple[Note, ...]
    hints: tuple[Note, ...]
    winner: int | None
    stage: str
    """`opening`, `drive` or `arrest`."""
    opening: tuple[int | None, ...]
    """Each seat's latest opening roll."""
    cars: tuple[str | None, ...]
    """Each seat's square. None with no map, and for a seat that left."""
    routes: Mapping[str, Route]
    """The way to each legal destination, while `move` is asked."""
    roadblocks: tuple[str, ...]
    """The squares that hold one. With no map, an empty name for each one on the streets."""
    depots: Mapping[str, int]
    """How many roadblocks wait at each depot square. With no map there is one depot, named ""."""
    holding: tuple[int, ...]
    """The seats with a roadblock in hand."""
    backups: tuple[tuple[str, ...], ...]
    """Each seat's reinforcement cards."""
    card: str | None
    """The latest radio card of this turn."""
    under: tuple[str, ...]
    """The radio cards that went under the deck, the first to come back first."""
    call: int | None
    """The number called for the arrest roll."""
    hideout: Hideout
    """The clues that this viewer knows."""
    informed: tuple[int, ...]
    """The seats that know both clues."""
    fred: str | None
    """The door at which Fred's figure stands, once everyone knows it. None with no map."""
    escapes: int
    """How many more times Fred can move."""
    hideouts: tuple[str, ...]
    """Every place where Fred hid. Empty until the game is won."""
