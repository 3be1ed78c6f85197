"""The page that asks for a grown-up."""

from math import ceil
from typing import Any

from companion.ui import routes
from companion.ui.gate import in_words
from companion.ui.screen import Context
from companion.ui.screens.digits import DigitsScreen
from companion.ui.theme import DUSK, TOUCH
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Plate, row, sized, space
from companion.ui.widgets.text import Text
from companion.words import _

GIVES_UP_AFTER = 30.0
"""Seconds. A child who came here by mistake is brought back."""


class GateScreen(DigitsScreen):
    name = "gate"
    poll_every = 0.25
    route: routes.AskParent

    def __init__(self, context: Context, route: routes.AskParent) -> None:
        super().__init__(context, route)
        self._gate, self._code = self.navigator.gate, self.devices.settings.parent_code
        self.is_secret = bool(self._code)
        self._waiting, self._used_at = ceil(self._gate.wait), self._gate.clock()

    def build(self) -> list[Any]:
        back = square("back", self.give_up, "back")
        title = Text(_("Ask a grown-up"), 26, left=True)
        forgot = Button("forgot", self._forgot, words=_("Forgotten?"), colour=DUSK, points=18)
        heading = sized(
            row(back, sized(Art("locked"), 44), title, sized(forgot, 130) if self._code else None),
            height=TOUCH,
        )
        if self._waiting:
            self._countdown = sized(Text(str(self._waiting), 48), height=90)
            sign = sized(Art("hourglass-not-done"), height=150)
            return [heading, Plate(space(), sign, self._countdown, space(), vertical=True)]
        return [heading, self.with_keypad(*self._question())]

    def enter(self) -> None:
        super().enter()
        self.devices.say(_("Ask a grown-up"))

    def poll(self) -> None:
        was, self._waiting = self._waiting, ceil(self._gate.wait)
        if was:
            self._used_at = self._gate.clock()
        if was and not self._waiting:
            self.refresh()
        elif was != self._waiting:
            self._countdown.show(str(self._waiting))
        elif self._gate.clock() - self._used_at > GIVES_UP_AFTER and not self.route.covers:
            self.give_up()

    def pressed(self, button: str) -> None:
        if not self.route.covers:
            self.give_up()

    def show_typed(self, typed: str) -> None:
        if not self._waiting:
            self._used_at = self._gate.clock()
            super().show_typed(typed)

    def entered(self, digits: str) -> None:
        if self._gate.answer(digits, self._code):
            self.navigator.let_in(self.route)
        else:
            self.missed, self._waiting = True, ceil(self._gate.wait)
            self.refresh()

    def give_up(self) -> None:
        self.navigator.turn_away()

    def _question(self) -> list[Any]:
        reason = Text(self.route.reason, 20) if self.route.reason else space()
        if self._code:
            order = _("Not that one. Type your code:") if self.missed else _("Type your code:")
            return [reason, sized(Text(order, 26), height=84)]
        order = _("Not that one. Type this one in figures:") if self.missed else _("Type in figures:")
        return [
            reason,
            sized(Text(order, 18, bold=False), height=46),
            sized(Text(in_words(self._gate.number), 30), height=84),
        ]

    def _forgot(self) -> None:
        self.navigator.turn_away()
        self.navigator.open(routes.ForgottenCode())
