"""A page that says one thing, and one that asks before something is lost."""

from typing import Any

from companion.art.palette import BERRY, LEAF
from companion.ui import routes
from companion.ui.pace import after_drawing
from companion.ui.screen import Context, Screen
from companion.ui.theme import portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, HoldButton
from companion.ui.widgets.layout import Plate, row, sized, space
from companion.ui.widgets.text import Text
from companion.words import _


class MessageScreen(Screen):
    name = "message"

    def __init__(self, context: Context, route: routes.Message | routes.Confirm) -> None:
        super().__init__(context, route)
        self.picture, self.text, self.detail = route.picture, route.text, route.detail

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
        return [sized(Button("ok", self.navigator.back, "yes", colour=LEAF, pad=14), 240, 68)]

    def enter(self) -> None:
        self.devices.say(self.text)


class BusyScreen(MessageScreen):
    name = "busy"

    def __init__(self, context: Context, route: routes.Busy) -> None:
        super().__init__(context, routes.Message("hourglass-not-done", _("One moment…")))
        self._work = route.work

    def choices(self) -> list[Any]:
        return []

    def enter(self) -> None:
        after_drawing(lambda: self in self.navigator.stack and self._work())


class ConfirmScreen(MessageScreen):
    name = "confirm"
    route: routes.Confirm

    def choices(self) -> list[Any]:
        no = Button("no", self.navigator.back, "back", _("No, go back"), colour=LEAF)
        yes = HoldButton(
            "yes", self._confirmed, "backhand-index-pointing-up", _("Hold for yes"), colour=BERRY
        )
        return [sized(row(no.centred(), yes.centred()), height=68)]

    def enter(self) -> None:
        self.devices.say(self.text, _("Hold for yes"))

    def _confirmed(self) -> None:
        self.navigator.back()
        self.route.action()
