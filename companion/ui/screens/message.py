"""A page that says one thing, and one that asks before something is lost."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from companion.art.palette import BERRY, LEAF
from companion.art.picture import Picture
from companion.ui.screen import Screen
from companion.ui.theme import portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, HoldButton
from companion.ui.widgets.layout import Plate, row, sized, space
from companion.ui.widgets.text import Text
from companion.words import _

if TYPE_CHECKING:
    from companion.ui.app import App


class MessageScreen(Screen):
    name = "message"

    def __init__(self, app: "App", picture: Picture | str, text: str, detail: str = "") -> None:
        super().__init__(app)
        self.picture, self.text, self.detail = picture, text, detail

    def build(self) -> list[Any]:
        detail = Text(self.detail, 18, bold=False) if self.detail else None
        picture = sized(Art(self.picture), height=120 if detail else 170)
        words = sized(Text(self.text, 32), height=140 if portrait() else 90)
        page = Plate(
            space(),
            picture,
            words,
            detail and sized(detail, height=110),
            space(),
            vertical=True,
            gap=4,
            pad=12,
        )
        return [page, *self.choices()]

    def choices(self) -> list[Any]:
        return [sized(Button("ok", self.app.back, "yes", colour=LEAF, pad=14), 240, 68)]

    def enter(self) -> None:
        self.app.devices.say(self.text)


class BusyScreen(MessageScreen):
    """Shows an hourglass, then does slow work, which has to move on to another screen."""

    name = "busy"

    def __init__(self, app: "App", work: Callable[[], object]) -> None:
        super().__init__(app, "hourglass-not-done", _("One moment…"))
        self._work = work

    def choices(self) -> list[Any]:
        return []

    def enter(self) -> None:
        self.app.after_drawing(lambda: self in self.app.stack and self._work())


class ConfirmScreen(MessageScreen):
    """`action` runs after a long press, once this page has gone."""

    name = "confirm"

    def __init__(
        self, app: "App", picture: Picture | str, text: str, action: Callable[[], object], detail: str = ""
    ) -> None:
        super().__init__(app, picture, text, detail)
        self._action = action

    def choices(self) -> list[Any]:
        no = Button("no", self.app.back, "back", _("No, go back"), colour=LEAF)
        yes = HoldButton(
            "yes", self._confirmed, "backhand-index-pointing-up", _("Hold for yes"), colour=BERRY
        )
        return [sized(row(no.centred(), yes.centred()), height=68)]

    def enter(self) -> None:
        self.app.devices.say(self.text, _("Hold for yes"))

    def _confirmed(self) -> None:
        self.app.back()
        self._action()
