"""A game in progress at one instant. It holds no secret, so anyone may listen."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from companion.art.picture import EditionArt
from companion.engine.events import Event, Note, Question
from companion.engine.rules import Setup, Undo, View


class NewsItem(NamedTuple):
    """News, and the place in the log of the event that made it."""

    event: int
    note: Note


class Line(NamedTuple):
    kind: str
    picture: str
    text: str
    card: str | None = None
    """The card that the line is about, which makes a better picture."""
    face: str | None = None
    """The picture of the character who says it."""
    aloud: bool = True


class Words(NamedTuple):
    prompt: Line | None = None
    message: Line | None = None
    """The one thing most worth showing: a refusal, a remark, a rule, a hint or the news."""
    alarm: bool = False
    """True where the message says that something is wrong."""
    fresh: tuple[Note, ...] = ()
    """The news since the snapshot before."""


class Turn(NamedTuple):
    """Where the referee stands."""

    view: View
    question: Question | None
    """What the people are asked. After a bot's turn it is to move its piece and end the turn."""
    revision: int
    """Differs after each event, undo and correction, and whenever the question does."""
    events: int
    news: tuple[NewsItem, ...]
    """This turn's news. An undo or a restart empties it, or it would show hidden cards again."""
    correctable: tuple[NewsItem, ...]
    refusal: Note | None
    refused: Event | None
    narrowed: tuple[Event, ...]
    wants_card: bool
    """True while the answer is the face of a real card."""
    wants_cell: bool
    """True while the answer is a cell of the map, or a route."""
    wants_real_roll: bool
    bot_is_due: bool
    following: bool
    """True while the camera sees the board."""
    needs_tap: bool
    """True where the camera cannot settle the question."""
    lit: frozenset[str]
    """The buttons that would do something now."""
    undo: Undo
    no: Event | None = None
    """The answer that declines an offer. The green button then means yes, and the yellow one no."""
    said_yes: bool = False
    """True once an offer is taken, while it remains to say which way."""
    undone: Note | None = None
    """What an undo has just taken back, or that a redo has brought it back."""
    hints: tuple[Note, ...] = ()
    """Those of the view's hints that are given now."""
    more_help: bool = False
    """True while the help ladder has a higher rung."""
    can_redo: bool = False
    begun: bool = True
    """False until somebody other than the app has done something."""


class CameraState(NamedTuple):
    """What the camera is doing."""

    on: bool = False
    overhead: bool = False
    unsure: bool = False
    """True while something that looks like a card cannot be named."""
    lying: Mapping[str, str] | None = None
    """What lies on each cell of the practice table. None at a real one."""


class Expectation(NamedTuple):
    """All that the vision thread knows of the game. It is replaced whole."""

    card: bool = False
    """True while a card that is shown would count."""
    real_deck: bool = False
    events: int = 0
    real_die: bool = False
    die: bool = False
    """True while a real die's number would count."""
    pieces: Mapping[str, str] = MappingProxyType({})
    newcomer: str | None = None


class Snapshot(NamedTuple):
    setup: Setup
    art: EditionArt
    turn: Turn
    words: Words
    camera: CameraState
    remarks: tuple[Note, ...]
    """Those that have stood for long enough to be worth a word."""
    faults: tuple[tuple[str, str, str], ...]
    """The part, the code and the detail of each."""
    secret_shown: bool
    """True while a secret shows. The words stay as they were until the finger lifts."""
    over: bool
    """True once the ending has been announced."""
    muted: bool = False
    saved: bool = True
    """False while the disk lacks some of the game."""
    praise: tuple[tuple[int, Line], ...] = ()
    """Once the game is over: a kind word for each seat."""

    @property
    def blind(self) -> bool:
        return not self.camera.on or any(part == "camera" for part, _code, _detail in self.faults)
