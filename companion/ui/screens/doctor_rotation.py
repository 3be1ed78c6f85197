"""Turning the picture, for a display that is mounted on its side or upside down."""

from typing import Any

from kivy.core.window import Window

from companion.art.palette import LEAF, SUN
from companion.ui.screen import Screen
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Plate, row, sized
from companion.ui.widgets.text import Text
from companion.words import _


class RotationScreen(Screen):
    """The two buttons work here too, in case the touches do not turn with the picture."""

    name = "rotation"

    def build(self) -> list[Any]:
        words = sized(Text(_("Turn the picture until the house stands upright."), 26), height=110)
        turn = Button("turn", self._turn, "again", _("Turn it"), colour=SUN)
        done = Button("done", self.navigator.back, "yes", _("Done"), colour=LEAF)
        return [
            Plate(Art("house"), words, vertical=True, pad=20),
            sized(row(turn.centred(), done.centred()), height=68),
        ]

    def lit(self) -> set[str]:
        return {"roll", "end"}

    def pressed(self, button: str) -> None:
        if button == "roll":
            self._turn()
        else:
            self.navigator.back()

    def _turn(self) -> None:
        self.devices.change(rotation=(Window.rotation + 90) % 360)
        Window.rotation = self.devices.settings.rotation
        Window.update_viewport()
        self.refresh()
