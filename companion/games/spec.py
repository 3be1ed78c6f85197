"""What a game gives the rest of the app. Nothing here loads OpenCV or Kivy."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple

from companion.art.picture import BoxArt, Picture
from companion.engine.board import Board
from companion.engine.edition import Card, Edition
from companion.engine.events import Event, Note
from companion.engine.rules import Rules, Setup
from companion.games.inputs import BoardSeen, CardSeen
from companion.games.presenter import Presenter
from companion.games.problems import Problem, check_cards
from companion.words import N_, add_translations

CARD, CELL, ROUTE = "card", "cell", "route"
"""Answers that have no button: the face of the card on the question's cell, a cell, or a tuple of cells."""


class Phrase(NamedTuple):
    """A picture (the name of an emoji) and a message, short enough to show large and to speak.

    The message can hold `{player}` for a note's seat, `{other}` for the seat in its detail `other`,
    and any other detail by name: `card` shows as that card's words, the others through `names`.
    """

    picture: str
    text: str


class Step(NamedTuple):
    """A phrase of the picture guide. On paper its rebus, as `printing/rebus.py` reads it, is the picture."""

    picture: str
    text: str
    rebus: str = ""


class Phrases(NamedTuple):
    questions: Mapping[str, Phrase]
    """By question kind. `kind/overhead`, if there, is used while the camera follows the board."""
    answers: Mapping[str, Phrase] = MappingProxyType({})
    """Buttons for answers that are no cell, card or die face, by `kind/value` or else by event kind."""
    notes: Mapping[str, Phrase] = MappingProxyType({})
    """News, refusals, remarks and hints, by kind. All games share the news `turn` and `rolled` (die)."""
    lessons: Mapping[str, Phrase] = MappingProxyType({})
    """The rule to explain in a first game, by the kind of the question or news that first brings it up."""
    how_to: Sequence[Step] = ()
    """The picture guide to the rules."""
    names: Mapping[str, str] = MappingProxyType({})
    """Words for details that are not cards, such as `cafe` or `left`."""
    setting_up: Step | None = None
    """For the printed guide, where `how_to` does not say how to begin."""


class Role(NamedTuple):
    """A choice offered to a parent: a role for a traced cell, or an effect for a taught card."""

    id: str
    value: str
    phrase: Phrase


class Marking(NamedTuple):
    """Where a card is plain until it is given an effect: what is said while none has one."""

    picture: str
    advice: str
    warning: str


class Pairing(NamedTuple):
    """Where each plain card has a second one with its picture: the words for matching them."""

    title: str
    unsure: str
    pick: str
    other: str
    question: str


class Teaching(NamedTuple):
    """What the workshop's screens say of the game's own things."""

    cards: str = N_("Teach each card once.")
    marking: Marking | None = None
    pairing: Pairing | None = None
    cell: str = N_("Tap a space. Make the yellow square the size of a card.")
    cell_mm: float = 44
    pieces: str = N_("The pieces")
    lay_out: str = N_("Put one of each piece on the board, well apart.")
    things: Mapping[str, str] = MappingProxyType({})
    """How to ask for a tap on each of the art's `things`."""
    by_token: tuple[str, ...] = ()
    """Roles whose value is a player's token, which show as its badge."""
    grouped: Mapping[str, str] = MappingProxyType({})
    """Roles and effects, by value, that show as one of the art's `pieces`, behind the button `group`."""
    group: Phrase | None = None


class PracticeBox(NamedTuple):
    """What lies under the practice camera while a parent tries out teaching."""

    board: Board | None
    cards: Mapping[str, Card]
    art: BoxArt


class Bot:
    """A player that is given its own seat's views and nothing else. This one plays at random."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def observe(self, view: Any) -> None:
        """Called after every event."""

    def choose(self, view: Any) -> Event:
        """Answer a question that is neither chance nor a card on the table."""
        answers: Sequence[Event] = view.question.answers
        return self._random.choice(answers)


class Tabletop:
    """What lies on a table that is not real, for simulations and the practice table. This one is bare."""

    def layout(self, view: Any) -> Mapping[str, str]:
        """The thing that lies on each cell that has one, when everything is in order."""
        return {}

    def pawns(self, view: Any) -> Mapping[str, str]:
        """The cell beside which each piece stands that the camera does not follow, by piece id."""
        return {}

    def face(self, cell: str) -> str | None:
        """What turning over the card on a cell shows."""
        return None

    def answer(self, view: Any) -> Event | None:
        """The table's answer, where the question is about a card that lies on it."""
        return None


class Reaction(NamedTuple):
    """What a follower makes of the board. At most one event: it is asked again with the next view."""

    event: Event | None = None
    remarks: tuple[Note, ...] = ()
    """All that is out of order now. A remark's detail `cell` is marked on the map."""
    ask: bool = False
    """True where only a tap can settle the question."""


class Follower:
    """Turns what the camera sees into events."""

    def see(self, board: BoardSeen, view: Any) -> Reaction:
        """Called when the readings or the view change. A cell reads None while it is hidden or unsure."""
        return Reaction()

    def shown(self, seen: CardSeen, view: Any) -> Reaction:
        """A card was shown while one is awaited."""
        return Reaction(view.question and Event(view.question.kind, seen.card))

    def finish(self, view: Any) -> Reaction:
        """End turn was pressed before it was awaited: settle what can be settled."""
        return Reaction()

    def reset(self) -> None:
        """Forget what is pending, after an undo or a correction."""


@dataclass(frozen=True)
class Game:
    """Only the first six are needed. A part that takes a view is only ever given this game's own."""

    id: str
    folder: Path
    """Holds `edition/`, and the translations as `locale/fr/*.po`."""
    title: Phrase
    rules: Callable[[Setup], Rules[Any]]
    phrases: Phrases
    art: Callable[[Edition, str], BoxArt]
    """An edition's art in a language."""
    seats: range = range(2, 5)
    check: Callable[[Edition], Iterable[Problem]] = check_cards
    """Everything that is wrong with an edition."""
    bot: Callable[[str, Setup, int, Random], Bot] = lambda _level, _setup, _seat, random: Bot(random)
    """A bot of one of `BOT_LEVELS` for a seat."""
    tabletop: Callable[[Setup, Random, Iterable[Any]], Tabletop] = lambda _setup, _random, _views: Tabletop()
    """A table that agrees with the views of the game so far."""
    follower: Callable[[Setup], Follower] | None = None
    """With none, the players touch the screen to say what they did on the board."""
    presenter: type[Presenter] = Presenter
    answered_by: Mapping[str, str] = field(default_factory=dict)
    """`CARD`, `CELL` or `ROUTE`, by question kind. Other questions get a button for each answer."""
    story: Callable[[Iterable[Any]], list[Note]] = lambda _views: []
    """The high points of a won game, from the table's views. Detail `route` lists cells, with commas."""
    options: Mapping[str, Phrase] = field(default_factory=dict)
    """House rules. `short` is the bedtime game."""
    helps: Mapping[str, Phrase] = field(default_factory=dict)
    """Help levels from `none` to the strongest."""
    open_deck: str = "cards"
    """The chance source that can be real cards on the table. Other decks stay in the app."""
    roles: Sequence[Role] = ()
    effects: Sequence[Role] = ()
    to_remember: tuple[str, ...] = ()
    """Details of news that the players must remember for themselves, which no report's log may hold."""
    cover: Callable[[], Picture] | None = None
    """With none, the home screen shows the title's picture."""
    teaching: Teaching = field(default_factory=Teaching)
    practice_box: Callable[[], PracticeBox] | None = None

    def __post_init__(self) -> None:
        add_translations(self.folder / "locale")

    @property
    def bundled(self) -> Path:
        return self.folder / "edition"


BOT_LEVELS = ("random", "smart", "easy", "medium", "hard")
