"""Putting right a card that was misread in this turn."""

from functools import partial
from typing import Any

from companion.art.palette import PAPER
from companion.play.referee import Told
from companion.ui.game import routes as game_routes
from companion.ui.game.presenter import Presenter
from companion.ui.screen import Context, Screen
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Tiles
from companion.ui.widgets.pages import card_grid
from companion.words import _


def correctable(presenter: Presenter) -> list[Told]:
    table = presenter.table
    return [
        told for told in table.told if told.note.kind in presenter.readings and table.was_read(told.event)
    ]


def correction_screen(context: Context, route: game_routes.Correct) -> Screen:
    cards = [route.told] if route.told else correctable(route.presenter)
    if len(cards) == 1:
        return RightCardScreen(context, game_routes.Correct(route.presenter, cards[0]))
    return WrongCardScreen(context, route)


class WrongCardScreen(Screen):
    name = "wrong-card"

    def __init__(self, context: Context, route: game_routes.Correct) -> None:
        super().__init__(context, route)
        self._presenter: Presenter = route.presenter

    def build(self) -> list[Any]:
        presenter = self._presenter
        cards = [
            Button(
                f"read-{place}",
                partial(self._pick, told),
                presenter.reading_picture(told),
                colour=PAPER,
            )
            for place, told in enumerate(correctable(presenter))
        ]
        return [self.heading("pencil", _("Which card did I get wrong?")), Tiles(cards, largest=180)]

    def enter(self) -> None:
        self.devices.say(_("Which card did I get wrong?"))

    def _pick(self, told: Told) -> None:
        self.navigator.swap(game_routes.Correct(self._presenter, told))


class RightCardScreen(Screen):
    name = "right-card"

    def __init__(self, context: Context, route: game_routes.Correct) -> None:
        super().__init__(context, route)
        self._presenter, self._told = route.presenter, route.told

    def build(self) -> list[Any]:
        cards = {card: thing.picture for card, thing in self._presenter.session.art.cards.items()}
        return [self.heading("pencil", _("Which card was it really?")), card_grid(cards, self._pick)]

    def enter(self) -> None:
        self.devices.say(_("Which card was it really?"))

    def _pick(self, card: str) -> None:
        self.navigator.back()
        presenter, index = self._presenter, self._told.event
        presenter.screen.go_back(
            presenter.table.undo_guard(index), partial(presenter.session.correct, index, card)
        )
