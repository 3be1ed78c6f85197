"""Pages of a picture book, read aloud: the rules, or the story of a game."""

from functools import partial
from typing import Any

from companion.art.cast import NARRATOR, face
from companion.art.palette import LEAF
from companion.ui import routes
from companion.ui.screen import Context, Screen
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Plate, row, sized, space, weighted
from companion.ui.widgets.text import Text
from companion.words import _


class BookScreen(Screen):
    route: routes.Book

    def __init__(self, context: Context, route: routes.Book) -> None:
        super().__init__(context, route)
        self.name, self._leaves, self._page = route.name, route.leaves, 0

    def build(self) -> list[Any]:
        leaf, last = self._leaves[self._page], self._page == len(self._leaves) - 1
        speech = row(sized(Art(leaf.speaker), 100), Text(leaf.text, 28))
        page = Plate(weighted(leaf.illustrate(), 2.3), speech, vertical=True, pad=12)
        before = Button("page-before", partial(self._turn, -1), "back", pad=12) if self._page else space()
        after = Button("page-after", partial(self._turn, 1), "yes" if last else "next", colour=LEAF, pad=12)
        number = Text(f"{self._page + 1} / {len(self._leaves)}")
        return [
            self.heading("open-book", self.route.title),
            page,
            sized(row(before, number, after), height=56),
        ]

    def enter(self) -> None:
        self.devices.say(self._leaves[self._page].text)

    def leave(self) -> None:
        self.devices.say()  # the page stops, and a win that is still being told goes on

    def lit(self) -> set[str]:
        return {"end"}

    def pressed(self, button: str) -> None:
        if button == "end":
            self._turn(1)

    def _turn(self, pages: int) -> None:
        self._page += pages
        if self._page == len(self._leaves):
            self.navigator.back()
        else:
            self.refresh()
            self.enter()


def how_to_screen(context: Context, route: routes.HowTo) -> BookScreen:
    steps = route.game.phrases.under(route.edition, route.rules).how_to
    leaves = [routes.Leaf(_(step.text), partial(Art, step.picture), face(NARRATOR)) for step in steps]
    return BookScreen(context, routes.Book("how-to", _("How to play"), leaves))
