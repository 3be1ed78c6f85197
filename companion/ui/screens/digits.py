"""A page on which four digits are typed, on its keypad or on a keyboard."""

from functools import partial
from typing import Any

from companion.art.palette import BERRY, PAPER, WHITE
from companion.storage.settings import CODE_DIGITS
from companion.ui.screens.typed import BACKSPACE, ESCAPE, TypedScreen
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Box, Plate, along, column, row, sized, space, weighted
from companion.ui.widgets.text import Text


class DigitsScreen(TypedScreen):
    is_secret = True
    """True where a child may be watching, so each digit shows as a dot."""
    missed = False
    _typed = ""

    def entered(self, digits: str) -> None:
        raise NotImplementedError

    def give_up(self) -> None:
        self.navigator.back()

    def with_keypad(self, *question: Any) -> Box:
        def key(digit: str) -> Button:
            return Button(f"digit-{digit}", partial(self._type, digit), words=digit, colour=PAPER, points=36)

        self._figures = [Text(self._figure(place), 34) for place in range(CODE_DIGITS)]
        edge = BERRY if self.missed else DUSK
        boxes = (sized(Plate(figure, colour=WHITE, edge=edge, pad=4), 60, 68) for figure in self._figures)
        typed = sized(row(space(), *boxes, space()), height=68)
        page = Plate(*question, typed, weighted(space(), 0.6), vertical=True, gap=4, pad=12)
        last = row(space(), key("0"), Button("erase", self._erase, "erase", pad=26))
        keypad = column(*(row(*map(key, digits)) for digits in ("123", "456", "789")), last)
        return along(weighted(page, 0.8 if portrait() else 1.2), keypad)

    def show_typed(self, typed: str) -> None:
        self._typed = typed
        for place, figure in enumerate(self._figures):
            figure.show(self._figure(place))

    def key_down(self, key: int) -> bool:
        if key == BACKSPACE:
            self._erase()
        elif key == ESCAPE:
            self.give_up()
        return True

    def _figure(self, place: int) -> str:
        digit = self._typed[place : place + 1]
        return "•" if digit and self.is_secret else digit

    def typed(self, text: str) -> None:
        if len(text) == 1 and text in "0123456789":
            self._type(text)

    def _type(self, digit: str) -> None:
        self.show_typed(self._typed + digit)
        if len(self._typed) == CODE_DIGITS:
            digits, self._typed = self._typed, ""
            self.entered(digits)

    def _erase(self) -> None:
        self.show_typed(self._typed[:-1])
