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
    route: Any
    """A `Message`, or a `Confirm`."""

    def build(self) -> list[Any]:
        detail = Text(self.route.detail, 18, bold=False) if self.route.detail else None
        picture = sized(Art(self.route.picture), height=120 if detail else 170)
        words = sized(Text(self.route.text, 32), height=140 if portrait() else 90)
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
        if self.route.way_out == "back":
            return [sized(Button("back", self.navigator.back, "back", pad=14), 240, 68)]
        ok = sized(Button("ok", self.navigator.back, "yes", colour=LEAF, pad=14), 240, 68)
        return [ok] if self.route.way_out else []

    def enter(self) -> None:
        self.devices.say_or_ask_for_help(self.route.text)


class BusyScreen(MessageScreen):
    name = "busy"
    can_be_covered = False

    def __init__(self, context: Context, route: routes.Busy) -> None:
        super().__init__(context, routes.Message("hourglass-not-done", _("One moment…"), way_out=None))
        self._work = route.work

    def enter(self) -> None:
        after_drawing(lambda: self in self.navigator.stack and self._work())


class OfferScreen(MessageScreen):
    name = "offer"
    route: routes.Offer

    def choices(self) -> list[Any]:
        no = Button("no", self.navigator.back, "back", _("No, go back"))
        yes = Button("yes", self._accepted, "yes", _("Yes"), colour=LEAF)
        return [sized(row(no.centred(), yes.centred()), height=68)]

    def _accepted(self) -> None:
        self.navigator.back()
        self.route.action()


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
        self.devices.say_or_ask_for_help(self.route.text, _("Hold for yes"))

    def _confirmed(self) -> None:
        self.navigator.back()
        self.route.action()
