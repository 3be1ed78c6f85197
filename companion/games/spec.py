"""`Game` lists everything that a game gives the rest of the app. Nothing here loads OpenCV or Kivy."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from companion.art.picture import EMOJI_FOLDERS, EditionArt, Picture
from companion.engine.board import Board
from companion.engine.edition import Card, Edition
from companion.engine.errors import BadInput
from companion.engine.events import Event, Note
from companion.engine.rules import Rules, Setup, View
from companion.games.missions import ClockFace, Mission, clock_and_progress
from companion.games.parts import Bot, Follower, SetupStep, Tabletop
from companion.games.presenter import Presenter
from companion.games.problems import Problem, check_cards
from companion.games.wording import Phrase, Phrases, Role, Teaching
from companion.speech.effects import SOUND_FOLDERS
from companion.speech.recordings import VOICE_FOLDERS
from companion.words import LOCALES, N_

FIRST, SHORT = "first", "short"
CARD, CELL, ROUTE = "card", "cell", "route"
"""Answers that have no button: the face of the card on the question's cell, a cell, or a tuple of cells."""


class PracticeBox(NamedTuple):
    """What lies under the practice camera while a parent tries out teaching."""

    board: Board | None
    cards: Mapping[str, Card]
    art: EditionArt


class Campaign(NamedTuple):
    """A game's missions."""

    title: Phrase
    missions: Sequence[Mission]
    parts: "Callable[[Game], Game]"
    """Takes the rulebook's `Game` and gives the one for missions: `replace(game, rules=..., bot=...)`."""
    clock: ClockFace = ClockFace()


@dataclass(frozen=True)
class Game:
    """A game needs only the first six fields. Where a field takes a view, it is this game's own kind."""

    id: str
    folder: Path
    """Holds `edition/`, and the game's own `locale/fr/*.po`, `pictures/*.svg` and `sounds/*.ogg`."""
    title: Phrase
    rules: Callable[[Setup], Rules[Any]]
    phrases: Phrases
    art: Callable[[Edition, str], EditionArt]
    """An edition's art in a language."""
    seats: range = range(2, 5)
    check: Callable[[Edition], Iterable[Problem]] = check_cards
    """Everything that is wrong with an edition."""
    bot: Callable[[str, Setup, int, Random], Bot] = lambda _level, _setup, _seat, random: Bot(random)
    """A bot of one of `BOT_LEVELS` for a seat."""
    tabletop: Callable[[Setup, Random, Iterable[Any]], Tabletop] = lambda _setup, _random, _views: Tabletop()
    """Makes a simulated table that agrees with the views of the game so far."""
    follower: Callable[[Setup], Follower] | None = None
    """With none, the players touch the screen to say what they did on the board."""
    presenter: type[Presenter] = Presenter
    answered_by: Mapping[str, str] = field(default_factory=dict)
    """`CARD`, `CELL` or `ROUTE`, by question kind. Other questions get a button for each answer."""
    story: Callable[[Iterable[Any]], list[Note]] | None = None
    """The high points of a finished game, from the table's views. Detail `route` lists cells, with commas."""
    praise: Callable[[Sequence[Any]], list[Note]] = lambda _views: []
    """Something true and kind about each player of a finished game, from the table's views."""
    finds: Callable[[Sequence[Any]], Mapping[int, Sequence[str]]] = lambda _views: {}
    """The cards or pieces that each seat of a finished game has earned for its album."""
    collection: Callable[[Edition], Sequence[str]] = lambda edition: tuple(edition.cards)
    """All that `finds` can give. Each has a slot in the album."""
    chores: Callable[[Setup, EditionArt, Any], Sequence[SetupStep]] = lambda _setup, _art, _view: ()
    """The steps of setting the table up, worked out from the game's first view."""
    put_back: Callable[[Setup, EditionArt, Sequence[Any]], Sequence[SetupStep]] | None = None
    """How to lay a game that is under way out again, from the table's views."""
    recap: Callable[[Any], Sequence[tuple[Phrase, Note]]] = lambda _view: ()
    """What to tell a family that comes back to the rulebook's game, besides whose turn it is."""
    minutes: Callable[[bool, bool], int] | None = None
    """About how long a game takes, on the first board or not, and with the rule `short` or not."""
    offers: Mapping[str, Event] = field(default_factory=dict)
    """The kinds of question that are asked as yes or no, each with the answer that is no."""
    only_end_is_left: Callable[[Any], bool] = lambda _view: False
    """True if everyone can see that only End turn makes sense. No other answer is then offered."""
    options: Mapping[str, Phrase] = field(default_factory=dict)
    """House rules. `short` is the bedtime game."""
    helps: Mapping[str, Phrase] = field(default_factory=lambda: {"none": Phrase("brain", N_("No help"))})
    """Help levels from `none` to the strongest."""
    open_deck: str = "cards"
    """The deck that a family may play with real cards. The app always draws from the other decks."""
    roles: Sequence[Role] = ()
    effects: Sequence[Role] = ()
    to_remember: tuple[str, ...] = ()
    """Details of news that the players must remember for themselves, which no report's log may hold."""
    cover: Callable[[], Picture] | None = None
    """With none, the home screen shows the title's picture."""
    teaching: Teaching = field(default_factory=Teaching)
    practice_box: Callable[[], PracticeBox] | None = None
    implied: tuple[str, ...] = ()
    """Kinds of event that the follower infers from a player's next action. An undo takes back both."""
    seen_silently: tuple[str, ...] = ()
    """Kinds of news that are not announced when the camera reported the event."""
    must_be_heard: tuple[str, ...] = ()
    """Kinds of news that must be heard. If a press of End turn brings one, it does not also end the turn."""
    important_news: tuple[str, ...] = ()
    """Kinds of news whose line is never cut short or dropped, however quickly the table moves on."""
    retractions: Mapping[str, str] = field(default_factory=dict)
    """For important news that an undo or a correction takes back, the kind of the note that says so."""
    format_1_rules: tuple[str, ...] = ()
    """The house rules that saved games of format 1 were played by without saying so."""
    format_2_rules: tuple[str, ...] = ()
    """The same for saved games of formats 1 and 2."""
    own_rules: Mapping[str, Phrase] = field(default_factory=dict)
    """Rules that can hold for one player alone, to make the game easier for the youngest."""
    campaign: Campaign | None = None
    theme: str | None = None
    """The music that loops during a game. `ID/theme` is `sounds/theme.ogg` of the game with that id."""
    late_theme: str | None = None
    """The music in the last fifth of a mission's clock."""

    def __post_init__(self) -> None:
        SOUND_FOLDERS[self.id] = self.folder / "sounds"
        if self.folder / "locale" not in LOCALES:
            LOCALES.append(self.folder / "locale")
            EMOJI_FOLDERS.append(self.folder / "pictures")
            VOICE_FOLDERS.append(self.folder / "voices")

    def music(self, setup: Setup, view: View) -> str | None:
        """The theme for a game under way, from the table's view."""
        if self.late_theme and setup.mission and clock_and_progress(view)[0].is_late:
            return self.late_theme
        return self.theme

    @property
    def missions(self) -> Sequence[Mission]:
        return self.campaign.missions if self.campaign else ()

    def mission(self, number: int) -> Mission:
        for mission in self.missions:
            if mission.number == number:
                return mission
        known = f"its missions are 1 to {len(self.missions)}" if self.missions else "it has none"
        raise BadInput(f"{self.id} has no mission {number}: {known}")

    @property
    def bundled(self) -> Path:
        return self.folder / "edition"

    @property
    def first(self) -> Path | None:
        """The folder of its small first edition, if it has one."""
        return self.folder / FIRST if (self.folder / FIRST).is_dir() else None
