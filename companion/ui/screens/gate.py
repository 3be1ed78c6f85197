"""The page that asks for a grown-up."""

from functools import partial
from math import ceil
from typing import Any

from kivy.core.window import Window

from companion.art.palette import BERRY, PAPER, WHITE
from companion.ui import routes
from companion.ui.gate import DIGITS, in_words
from companion.ui.screen import Context, Screen
from companion.ui.theme import DUSK, TOUCH, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, Plate, along, column, row, sized, space, weighted
from companion.ui.widgets.text import Text
from companion.words import _

GIVES_UP_AFTER = 30.0
"""Seconds. A child who came here by mistake is brought back."""
_BACKSPACE, _ESCAPE = 8, 27


class GateScreen(Screen):
    name = "gate"
    poll_every = 0.25
    route: routes.AskParent

    def __init__(self, context: Context, route: routes.AskParent) -> None:
        super().__init__(context, route)
        self._gate, self._typed, self._missed = self.navigator.gate, "", False
        self._waiting, self._used_at = ceil(self._gate.wait), self._gate.clock()

    def build(self) -> list[Any]:
        back = square("back", self._give_up, "back")
        title = Text(_("Ask a grown-up"), 26, left=True)
        heading = sized(row(back, sized(Art("locked"), 44), title), height=TOUCH)
        if self._waiting:
            self._countdown = sized(Text(str(self._waiting), 48), height=90)
            sign = sized(Art("hourglass-not-done"), height=150)
            return [heading, Plate(space(), sign, self._countdown, space(), vertical=True)]
        return [heading, along(weighted(self._question(), 0.8 if portrait() else 1.2), self._keys())]

    def enter(self) -> None:
        Window.bind(on_textinput=self._text_came)
        self.devices.say(_("Ask a grown-up"))

    def leave(self) -> None:
        Window.unbind(on_textinput=self._text_came)

    def poll(self) -> None:
        was, self._waiting = self._waiting, ceil(self._gate.wait)
        if was:
            self._used_at = self._gate.clock()
        if was and not self._waiting:
            self.refresh()
        elif was != self._waiting:
            self._countdown.show(str(self._waiting))
        elif self._gate.clock() - self._used_at > GIVES_UP_AFTER and not self.route.covers:
            self._give_up()

    def pressed(self, button: str) -> None:
        if not self.route.covers:
            self._give_up()

    def key_down(self, key: int) -> bool:
        if key == _BACKSPACE:
            self._erase()
        elif key == _ESCAPE:
            self._give_up()
        return True

    def _question(self) -> Box:
        self._figures = [Text(self._typed[place : place + 1], 34) for place in range(DIGITS)]
        edge = BERRY if self._missed else DUSK
        boxes = (sized(Plate(figure, colour=WHITE, edge=edge, pad=4), 60, 68) for figure in self._figures)
        order = _("Not that one. Type this one in figures:") if self._missed else _("Type in figures:")
        return Plate(
            Text(self.route.reason, 20) if self.route.reason else space(),
            sized(Text(order, 18, bold=False), height=46),
            sized(Text(in_words(self._gate.number), 30), height=84),
            sized(row(space(), *boxes, space()), height=68),
            weighted(space(), 0.6),
            vertical=True,
            gap=4,
            pad=12,
        )

    def _keys(self) -> Box:
        def key(digit: str) -> Button:
            return Button(f"digit-{digit}", partial(self._type, digit), words=digit, colour=PAPER, points=36)

        last = row(space(), key("0"), Button("erase", self._erase, "erase", pad=26))
        return column(*(row(*map(key, digits)) for digits in ("123", "456", "789")), last)

    def _text_came(self, _window: Any, text: str) -> None:
        if len(text) == 1 and text in "0123456789":
            self._type(text)

    def _type(self, digit: str) -> None:
        if self._waiting:
            return
        self._show(self._typed + digit)
        if len(self._typed) < DIGITS:
            return
        if self._gate.answer(self._typed):
            self.navigator.let_in(self.route)
        else:
            self._typed, self._missed, self._waiting = "", True, ceil(self._gate.wait)
            self.refresh()

    def _erase(self) -> None:
        if not self._waiting:
            self._show(self._typed[:-1])

    def _show(self, typed: str) -> None:
        self._typed, self._used_at = typed, self._gate.clock()
        for place, figure in enumerate(self._figures):
            figure.show(typed[place : place + 1])

    def _give_up(self) -> None:
        self.navigator.turn_away()
