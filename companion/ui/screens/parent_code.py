"""Choosing the parent's code, and the way back when it is forgotten."""

from typing import Any

from companion.art.palette import WHITE
from companion.storage import drives
from companion.ui import routes
from companion.ui.gate import is_easy_to_guess
from companion.ui.screen import Screen
from companion.ui.screens.digits import DigitsScreen
from companion.ui.theme import DUSK
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Plate, sized, space, weighted
from companion.ui.widgets.text import Text
from companion.words import N_, _
from hardware import display

_CHOOSE = N_("Choose four digits, out of the children's sight.")
_AGAIN = N_("Type them once more.")


class ParentCodeScreen(DigitsScreen):
    name = "parent-code"
    _order, _first = _CHOOSE, ""

    def build(self) -> list[Any]:
        remove = Button("no-code", self._remove, words=_("No code"), colour=DUSK, points=18)
        tools = [sized(remove, 130)] if self.devices.settings.parent_code else []
        order = sized(Text(_(self._order), 24), height=110)
        return [
            self.heading("key", _("Parent's code"), *tools),
            self.with_keypad(weighted(space(), 0.5), order),
        ]

    def entered(self, digits: str) -> None:
        if digits == self._first:
            self.devices.change(parent_code=digits)
            way_back = _("If you forget it, touch “Forgotten?” where it is asked for. Nothing will be lost.")
            self.navigator.swap(routes.Message("locked", _("Your code is set."), way_back))
            return
        if self._first:
            self._order, self._first = N_("The two were not the same. Choose four digits."), ""
        elif is_easy_to_guess(digits):
            self._order = N_("A child would guess that one. Choose other digits.")
        else:
            self._order, self._first = _AGAIN, digits
        self.missed = not self._first
        self.refresh()

    def _remove(self) -> None:
        self.devices.change(parent_code="")
        instead = _("The app will ask for a number written in words.")
        self.navigator.swap(routes.Message("key", _("There is no code now."), instead))


class ForgottenCodeScreen(Screen):
    """How to reset a forgotten code. It is never read aloud, and the reset needs a grown-up's computer."""

    name = "forgotten-code"
    poll_every = 1.0

    def build(self) -> list[Any]:
        if display.has_desktop():
            first = _("1. In this computer's home folder, or on a USB stick, make a folder with this name:")
            second = _("2. Come back here, and choose a new code.")
        else:
            first = _("1. On a computer, make a folder with this name on a USB stick:")
            second = _("2. Plug the stick into the box, and choose a new code.")
        name = Plate(Text(self.navigator.gate.key_name, 40), colour=WHITE, edge=DUSK, pad=4)
        page = Plate(
            Text(first, 22),
            sized(name, 340, 76),
            Text(second, 22),
            Text(_("Your games, album and settings stay as they are."), 18, bold=False),
            vertical=True,
            pad=16,
        )
        return [self.heading("key", _("Forgotten code")), page]

    def poll(self) -> None:
        gate = self.navigator.gate
        if drives.has_entry(gate.key_name):
            gate.use_key()
            self.navigator.swap(routes.ParentCode())
