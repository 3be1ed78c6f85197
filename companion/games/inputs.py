"""All that can happen to a game in progress, as values for `Session.handle`."""

from collections.abc import Mapping
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from companion.engine.events import Event
from companion.engine.match import ChangeSeats

DOUBLE_PRESS = 0.7
"""Seconds within which the same button, pressed again, is the same wish."""


class Press(NamedTuple):
    button: str


class Answer(NamedTuple):
    """Like every input with a `revision`, it is refused once the turn has another revision."""

    event: Event
    revision: int
    then: Event | None = None
    """Played next, if the question is still about the same cell."""


class Narrow(NamedTuple):
    """A touch has left several answers, among which the next one will choose."""

    answers: tuple[Event, ...]
    revision: int


class GoBack(NamedTuple):
    revision: int


class GoForward(NamedTuple):
    """Redo what the last undo took back."""

    revision: int


class Correct(NamedTuple):
    """The card or the die of the event at this place in the log was misread."""

    place: int
    value: str | int


class ShowSecret(NamedTuple):
    """A finger has come down on a seat's secret."""

    seat: int


class BoardSeen(NamedTuple):
    """Each cell's steady reading: a thing, `empty`, or None. A board that is out of sight has no cells."""

    cells: Mapping[str, str | None]
    time: float
    standing: Mapping[str, tuple[float, float]] = MappingProxyType({})
    """Where each pawn stands, in millimetres. The camera gives it a name, which it keeps when it moves."""


class CardHandled(NamedTuple):
    """The card of a cell was `turned` and is `what`, was `shifted` to the cell `what`, or has `returned`.

    One that was lifted and whose face did not show is `unseen`.
    """

    kind: str
    cell: str
    what: str = ""


class DieSeen(NamedTuple):
    value: int


class CardSeen(NamedTuple):
    """A card held up to the camera, or laid in its view, with its centre in the frame's pixels."""

    card: str
    place: tuple[float, float]
    time: float
    from_outside: bool = False
    """True for one that the overhead camera saw laid down, which is no card of the board."""


class TurnOver(NamedTuple):
    """On the practice table, for a moment."""

    cell: str


class Put(NamedTuple):
    """On the practice table. A `unique` piece is picked up from where it was."""

    thing: str
    cell: str
    unique: bool = True


class Signal(Enum):
    TICK = auto()  # time has passed
    PAUSE = auto()
    RESUME = auto()
    WATCH = auto()  # look at the table while it is being set, and the game stays paused
    HELP = auto()  # the next rung of the help ladder
    RENAME = auto()  # take the children's names as the family has them now
    SAVE = auto()  # try the disk again, now
    SAY_AGAIN = auto()
    HIDE_SECRET = auto()  # the finger has left the secret
    SHOW_CARD = auto()  # the practice table shows the card that is asked for


Sighting = BoardSeen | CardSeen | CardHandled | DieSeen
Input = (
    Press
    | Answer
    | Narrow
    | GoBack
    | GoForward
    | Correct
    | ChangeSeats
    | ShowSecret
    | Sighting
    | TurnOver
    | Put
    | Signal
)
