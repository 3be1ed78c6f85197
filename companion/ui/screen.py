"""What every screen has in common."""

from pathlib import Path
from typing import Any, NamedTuple

from companion.art.palette import NIGHT
from companion.games.spec import Game
from companion.play.devices import Devices
from companion.play.seating import Seating
from companion.ui.idle import Idle
from companion.ui.navigator import Navigator
from companion.ui.pace import after_drawing
from companion.ui.routes import Route
from companion.ui.theme import GAP, TOUCH, u
from companion.ui.widgets.art import Art, forget_textures
from companion.ui.widgets.buttons import square
from companion.ui.widgets.layout import Box, row, sized
from companion.ui.widgets.text import Text
from hardware import memory
from hardware.caches import clear_game_caches


class Launch(NamedTuple):
    """What the command line chose."""

    game: str | None = None
    edition: Path | None = None
    seed: int | None = None
    fast: bool = False
    """No pauses and no animation."""
    mock_pins: bool = True
    welcome: bool = False
    """True for a box that knows no family yet."""
    mission: int = 0


class Context(NamedTuple):
    """What a screen is given, besides its route."""

    navigator: Navigator
    devices: Devices
    launch: Launch
    idle: Idle

    def seating(self, game: Game) -> Seating:
        return Seating(
            game, self.devices.family, self.launch.edition if self.launch.game == game.id else None
        )


def free_memory() -> None:
    """For a screen that held a board or a camera's frames, as it closes."""
    forget_textures()
    clear_game_caches()
    after_drawing(memory.give_back)


class Screen(Box):
    """One page. `build` makes its widgets from scratch, whenever it is shown, resized or refreshed."""

    name = ""
    colour = NIGHT
    poll_every = 0.0
    can_be_covered = True
    """False for a page that the gate must not cover, because it would redo its work on coming back."""

    def __init__(self, context: Context, route: Route) -> None:
        super().__init__(vertical=True)
        self.context, self.route = context, route
        self.navigator, self.devices, self.launch, self.idle = context

    @property
    def in_view(self) -> bool:
        return self in self.navigator.stack[-1:]

    @property
    def needs_camera(self) -> bool:
        """True while the players may act on the board with no touch or press before it."""
        return False

    @property
    def is_unsaved(self) -> bool:
        return False

    def build(self) -> list[Any]:
        """The page's parts, from the top."""
        raise NotImplementedError

    def refresh(self) -> None:
        self.padding = self.spacing = u(GAP)
        self.hold(*self.build())

    def enter(self) -> None:
        """The page has come into view."""

    def poll(self) -> None:
        """Every `poll_every` seconds in view."""

    def leave(self) -> None:
        """The page is out of view: give up the camera."""

    def close(self) -> None:
        """The page will not be shown again."""

    def key_down(self, key: int) -> bool:
        """True keeps a keyboard's key from standing in for a button."""
        return False

    def lit(self) -> set[str]:
        """The buttons to light."""
        return set()

    def pressed(self, button: str) -> None:
        """`roll` or `end` was pressed."""

    def heading(self, picture: str, title: str, *tools: Any) -> Box:
        """A way back, the page's picture and title, and its own tools."""
        back = square("back", self.navigator.back, "back")
        return sized(row(back, sized(Art(picture), 44), Text(title, 26, left=True), *tools), height=TOUCH)
