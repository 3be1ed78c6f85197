"""What every screen has in common."""

from typing import TYPE_CHECKING, Any

from companion.art.palette import NIGHT
from companion.ui.theme import GAP, TOUCH, u
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import square
from companion.ui.widgets.layout import Box, row, sized
from companion.ui.widgets.text import Text

if TYPE_CHECKING:
    from companion.ui.app import App


class Screen(Box):
    """One page. `build` makes its widgets from scratch, whenever it is shown, resized or refreshed."""

    name = ""
    colour = NIGHT

    def __init__(self, app: "App") -> None:
        super().__init__(vertical=True)
        self.app = app

    def build(self) -> list[Any]:
        """The page's parts, from the top."""
        raise NotImplementedError

    def refresh(self) -> None:
        self.padding = self.spacing = u(GAP)
        self.hold(*self.build())

    def enter(self) -> None:
        """The page has come into view."""

    def leave(self) -> None:
        """The page is out of view: stop its timers and give up the camera."""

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
        back = square("back", self.app.back, "back")
        return sized(row(back, sized(Art(picture), 44), Text(title, 26, left=True), *tools), height=TOUCH)
