"""Typing a name on the touchscreen, or on a keyboard if there is one."""

from functools import partial
from typing import Any

from companion.art.icons import badge
from companion.art.palette import LEAF, PAPER
from companion.engine.events import Player
from companion.play.names import MAX_NAME, NAME_EMOJI
from companion.play.phrasebook import player_name
from companion.ui import routes
from companion.ui.screen import Context
from companion.ui.screens.typed import BACKSPACE, ENTER, TypedScreen
from companion.ui.theme import TOUCH, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.children import animal_tiles
from companion.ui.widgets.layout import Plate, Tiles, along, row, sized, weighted
from companion.ui.widgets.text import Text
from companion.words import _

# In the order of the alphabet, which children know before any keyboard's.
PAGES = {
    "abc": "abcdefghijklmnopqrstuvwxyz-'",
    "éçà": "éèêëàâäáçîïíôöóùûüúÿñœæøß",
    "12⭐": "0123456789.&[]" + "".join(NAME_EMOJI),
}


class KeyboardScreen(TypedScreen):
    name = "keyboard"
    route: routes.Keyboard

    def __init__(self, context: Context, route: routes.Keyboard) -> None:
        super().__init__(context, route)
        self.text, self._page, self._capital = route.text, "abc", not route.text
        self.picture = route.picture

    def build(self) -> list[Any]:
        self._typed = Text(self.text + "|", 30, left=True)
        field = Plate(sized(Art(self.picture), 44), self._typed, colour=PAPER, pad=6)
        top = row(square("back", self.navigator.back, "back"), field, square("erase", self._erase, "erase"))
        letters = [letter.upper()[0] if self._capital else letter for letter in PAGES[self._page]]
        keys = [
            Button(f"key-{letter}", partial(self._type, letter), words=letter, colour=PAPER, points=34, pad=4)
            for letter in letters
        ]
        pages = [
            Button(f"page-{page}", partial(self._turn_to, page), words=page, chosen=page == self._page)
            for page in PAGES
        ]
        shift = Button("shift", self._shift, "up", chosen=self._capital, pad=14)
        gap = weighted(Button("key- ", partial(self._type, " "), words=_("space")), 1.5)
        done = Button("done", self._finish, "yes", colour=LEAF, pad=14)
        return [
            sized(top, height=60),
            Tiles(keys, gap=6),
            sized(row(shift, *pages, gap, done), height=TOUCH + 8),
        ]

    def key_down(self, key: int) -> bool:
        if key == BACKSPACE:
            self._erase()
        elif key == ENTER:
            self._finish()
        return True

    def typed(self, text: str) -> None:
        self._type(text)

    def _type(self, letters: str) -> None:
        self._set((self.text + letters)[:MAX_NAME])

    def _erase(self) -> None:
        self._set(self.text[:-1])

    def _set(self, text: str) -> None:
        self.text = text
        self._typed.show(text + "|")
        if self._capital != (not text):
            self._shift()

    def _shift(self) -> None:
        self._capital = not self._capital
        self.refresh()

    def _turn_to(self, page: str) -> None:
        self._page = page
        self.refresh()

    def _finish(self) -> None:
        self.route.done(self.text.strip())
        self.navigator.back()


class FirstNameScreen(KeyboardScreen):
    """A child's name and animal, at the first start."""

    name = "welcome-name"
    route: routes.FirstName

    def __init__(self, context: Context, route: routes.FirstName) -> None:
        super().__init__(context, route)
        self._token = route.tokens[0]

    def build(self) -> list[Any]:
        question = Text(_("What is your name?"), 24, left=True)
        animals = animal_tiles(self._token, self._choose, self.route.tokens)
        asked = sized(along(question, weighted(animals, 1.5)), height=110 if portrait() else 58)
        return [asked, *super().build()]

    def enter(self) -> None:
        super().enter()
        self.devices.say(_("What is your name?"), _("Choose your animal, then touch the green button."))

    def lit(self) -> set[str]:
        return {"end"}

    def pressed(self, button: str) -> None:
        if button == "end":
            self._finish()

    def _choose(self, token: str) -> None:
        self._token, self.picture = token, badge(token)
        self.devices.say(player_name(Player(token)))
        self.refresh()

    def _finish(self) -> None:
        self.route.chosen(self._token)
        super()._finish()
