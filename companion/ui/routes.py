"""Where the app can go, as values. A screen's module is loaded when its route is first opened."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, dataclass_transform

from companion.art.picture import Picture
from companion.engine.edition import Edition
from companion.engine.events import Player
from companion.engine.rules import Setup
from companion.games.spec import Game
from companion.play.seating import Seating
from companion.storage.family import Child

if TYPE_CHECKING:  # these load OpenCV
    from calibration.geometry import Calibration
    from companion.play.camera_setup import Aim
    from companion.play.running import RunningGame


@dataclass_transform()
class Route:
    """A screen that can be opened, with its arguments.

    `screen` names the class or function that builds it, relative to `companion.ui`. A route opens behind the
    parent's gate unless its own class says `children=True`.
    """

    screen: ClassVar[str]
    children: ClassVar[bool]

    def __init_subclass__(cls, screen: str = "", children: bool = False) -> None:
        cls.children = children
        # Each generated method is compiled at start-up, and no route is compared or printed.
        dataclass(frozen=True, eq=False, repr=False)(cls).screen = f"companion.ui.{screen}"


class Home(Route, screen="screens.home:HomeScreen", children=True): ...


class SavedGames(Route, screen="screens.saved:SavedGamesScreen", children=True): ...


class Doctor(Route, screen="screens.doctor:DoctorScreen"): ...


class Rotation(Route, screen="screens.doctor_rotation:RotationScreen"): ...


class GoodNight(Route, screen="screens.good_night:GoodNightScreen", children=True): ...


class Message(Route, screen="screens.message:MessageScreen", children=True):
    picture: Picture | str
    text: str
    detail: str = ""
    way_out: Literal["ok", "back", None] = "ok"


class Offer(Route, screen="screens.message:OfferScreen", children=True):
    """A question whose yes loses nothing."""

    picture: Picture | str
    text: str
    action: Callable[[], object]
    detail: str = ""


class Confirm(Route, screen="screens.message:ConfirmScreen"):
    picture: Picture | str
    text: str
    action: Callable[[], object]
    """Runs after a long press, once the question has gone."""
    detail: str = ""


class SwitchOff(Confirm, screen="screens.message:ConfirmScreen", children=True):
    """It loses nothing, and a child who could not switch off would pull the plug."""


class AskParent(Route, screen="screens.gate:GateScreen", children=True):
    """Only the navigator opens it."""

    action: Callable[[], object]
    reason: str = ""
    covers: bool = False
    """True over a page that the parent has left open."""


class ParentCode(Route, screen="screens.parent_code:ParentCodeScreen"): ...


class ForgottenCode(Route, screen="screens.parent_code:ForgottenCodeScreen", children=True):
    """It opens nothing until a stick with the right folder is plugged in."""


class Busy(Route, screen="screens.message:BusyScreen", children=True):
    work: Callable[[], object] = lambda: None
    """Runs once the hourglass shows, and has to move on to another screen."""


class Keyboard(Route, screen="screens.keyboard:KeyboardScreen"):
    picture: Picture | str
    text: str
    done: Callable[[str], object]
    """Gets the text before the page below comes back."""


class FirstName(Keyboard, screen="screens.keyboard:FirstNameScreen", children=True):
    """A step of the welcome."""

    tokens: tuple[str, ...]
    chosen: Callable[[str], object]
    """Gets the animal, just before `done` gets the name."""


class Leaf(NamedTuple):
    text: str
    illustrate: Callable[[], Any]
    speaker: Picture


class Book(Route, screen="screens.book:BookScreen", children=True):
    name: str
    title: str
    leaves: Sequence[Leaf]


class HowTo(Route, screen="screens.book:how_to_screen", children=True):
    game: Game
    edition: Edition
    rules: Sequence[str]


class Album(Route, screen="screens.album:AlbumScreen", children=True):
    whose: Player | None = None


class Children(Route, screen="screens.children:ChildrenScreen"): ...


class EditChild(Route, screen="screens.children:ChildScreen"):
    child: Child


class ChildGames(EditChild, screen="screens.child_games:ChildGamesScreen"): ...


class PickChild(Route, screen="screens.children:PickChildScreen"):
    question: str
    but: str
    """The id of a child who is not offered."""
    done: Callable[[Child], object]
    guests: bool = False


class Changes(Route, screen="screens.changes:ChangesScreen"): ...


class Welcome(Route, screen="screens.welcome:WelcomeScreen", children=True):
    """It needs no gate: it only shows on a machine with no family yet, so there is nothing to protect."""


class Kit(Route, screen="screens.kit:KitScreen"):
    seating: Seating
    """The box that is printed becomes its box."""
    saved: Callable[[Message], object] | None = None
    """Shows the message that the kit is saved. With None, that message replaces the kit's screen."""


class FirstKit(Kit, screen="screens.kit:KitScreen", children=True):
    """A step of the welcome."""


class Players(Route, screen="screens.players:PlayersScreen", children=True):
    seating: Seating


class Missions(Players, screen="screens.missions:MissionsScreen", children=True): ...


class HouseRules(Players, screen="screens.players:HouseRulesScreen"): ...


class Editions(Players, screen="screens.players:EditionsScreen"): ...


class OwnEditions(Players, screen="workshop.editions:OwnEditionsScreen"): ...


class Seat(Players, screen="screens.seat:SeatScreen", children=True):
    seat: int


class SeatHelp(Seat, screen="screens.seat:SeatHelpScreen"): ...


class Start(Route, screen="screens.start:StartScreen", children=True):
    game: Setup | Path
    """A new game, or a saved one."""
    before: int | None = None
    """A damaged line. The game goes on from the one before it, in a copy."""
    set_table: bool = False
    opening: bool = True
    """False to begin a mission without its opening scene."""


class Play(Route, screen="game.screen:GameScreen", children=True):
    running: "RunningGame"


# These open above the game's own screen, and go back to it.
class Opening(Play, screen="game.opening:OpeningScreen", children=True): ...


class SetTable(Play, screen="game.set_table:SetTableScreen", children=True): ...


class Recap(Play, screen="game.recap:RecapScreen", children=True): ...


class PutBack(SetTable, screen="game.set_table:SetTableScreen", children=True): ...


class Settings(Route, screen="screens.settings:SettingsScreen"):
    playing: Edition | None = None


class Backup(Route, screen="screens.backup:BackupScreen"): ...


class FirstRestore(Backup, screen="screens.backup:BackupScreen", children=True):
    """In place of the welcome, for a family that has a backup."""


class Wizard(Route, screen="screens.wizard:WizardScreen"):
    playing: Edition | None = None


class FirstWizard(Wizard, screen="screens.wizard:WizardScreen", children=True):
    """The last step of the welcome."""


class Corners(Route, screen="screens.wizard_corners:CornersScreen"):
    aim: "Aim"
    kept: "Calibration"
    keep: Callable[["Calibration"], object]


class Trial(Route, screen="screens.doctor_trials:trial_screen"):
    part: str
    done: Callable[[str, tuple[str, str] | None], object]
    """Gets `part`, and what was wrong if anything was."""
