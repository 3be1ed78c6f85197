"""A `Snapshot` is all that the screen knows of a game at one instant. It holds no secret."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from companion.art.picture import EditionArt
from companion.engine.events import Event, Note, Question
from companion.engine.rules import Setup, Undo, View


class NewsItem(NamedTuple):
    """A piece of news, and the index in the log of the event that caused it."""

    event_index: int
    note: Note


class Rewrite(NamedTuple):
    """What an undo, a redo or a correction did to the news that matters."""

    revision: int
    gone: tuple[Note, ...]
    new: tuple[Note, ...]
    apology: Note | None = None
    """For a correction that changed something."""


class Line(NamedTuple):
    """A note or a question put into words, ready to be shown and spoken."""

    kind: str
    picture: str
    text: str
    card: str | None = None
    """The card that the line is about. The screen shows it in place of `picture`."""
    face: str | None = None
    """The picture of the character who says it."""
    aloud: bool = True


class Words(NamedTuple):
    """The lines that the game screen shows."""

    prompt: Line | None = None
    """The question that the players are being asked."""
    message: Line | None = None
    """The one line shown beside the question: a refusal, a remark, a rule, a hint or the news."""
    alarm: bool = False
    """True where the message says that something is wrong."""
    fresh: tuple[Note, ...] = ()
    """The news that has come since the previous snapshot."""


class Turn(NamedTuple):
    """The referee's public state: what is being asked, and what has happened in this turn."""

    view: View
    question: Question | None
    """Usually the view's question.

    After a bot's move, it asks the people to move its piece and end the turn.
    """
    revision: int
    """A counter that goes up with each event, undo and correction, and whenever the question changes."""
    events: int
    """How many events have been played, not counting those that were undone."""
    news: tuple[NewsItem, ...]
    """This turn's news. An undo or a restart empties it, so that it cannot show a face-down card again."""
    correctable: tuple[NewsItem, ...]
    """The cards and rolls of this turn that the camera or a touch gave, and that may have been misread."""
    refusal: Note | None
    """Why the last answer was refused."""
    refused: Event | None
    """The answer that was refused."""
    narrowed: tuple[Event, ...]
    """The answers that still fit, after a touch or a sighting has ruled out the others."""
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
    """True after a player has accepted an offer, while they still have to choose how to take it."""
    undone: Note | None = None
    """What an undo has just taken back, or that a redo has brought it back."""
    hints: tuple[Note, ...] = ()
    """The view's hints that have been given so far. The others are still held back."""
    more_help: bool = False
    """True while a stronger hint is being held back."""
    can_redo: bool = False
    begun: bool = True
    """False until somebody other than the app has done something."""
    carried_over: tuple[NewsItem, ...] = ()
    """The last turn's important news, since one press can both bring it and end the turn."""
    rewrite: Rewrite | None = None
    """The latest."""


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
    """True if the family draws real cards, and not the app's."""
    events: int = 0
    """How many events have been played. It tells which event a frame belongs to."""
    real_die: bool = False
    die: bool = False
    """True while a real die's number would count."""
    pieces: Mapping[str, str] = MappingProxyType({})
    """The piece that should stand on each cell."""
    newcomer: str | None = None
    """The piece that a toy is taken for if the camera has never seen it before."""


class Snapshot(NamedTuple):
    setup: Setup
    art: EditionArt
    turn: Turn
    words: Words
    camera: CameraState
    remarks: tuple[Note, ...]
    """What is out of place on the table, once it has been so for long enough to mention."""
    faults: tuple[tuple[str, str, str], ...]
    """What is wrong with the machine. Each fault is its part, its code and a detail."""
    secret_shown: bool
    """True while a secret is on the screen. `words` does not change until the finger lifts."""
    over: bool
    """True once the ending has been announced."""
    muted: bool = False
    saved: bool = True
    """False while some of the game has not been written to the disk."""
    praise: tuple[tuple[int, Line], ...] = ()
    """Once the game is over: a kind word for each seat."""

    @property
    def blind(self) -> bool:
        """True if there is no working camera, so that the players must touch the screen."""
        return not self.camera.on or any(part == "camera" for part, _code, _detail in self.faults)
