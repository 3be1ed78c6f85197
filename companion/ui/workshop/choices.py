"""Picking a card's effect or a space's mark, in pictures."""

from functools import partial
from typing import Any

from companion.art.palette import PAPER
from companion.games.wording import Role
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import along
from companion.ui.widgets.pages import Pages
from companion.ui.workshop import routes
from companion.ui.workshop.parts import card_beside
from companion.ui.workshop.screen import WorkshopScreen
from companion.words import _
from companion.workshop.roles import picture_of


class ChoiceScreen(WorkshopScreen):
    name = "choice"
    route: routes.Choice
    _in_group = False
    _pages: Pages | None = None

    def build(self) -> list[Any]:
        teaching = self.game.teaching
        grouped = [role for role in self.route.roles if role.value in teaching.grouped]
        if self._in_group:
            grid = Pages(
                [partial(self._tile, role, "") for role in grouped],
                25,
                gap=6,
                shape=0.9 if portrait() else 1.15,
            )
        else:
            tiles = [
                partial(self._tile, role, _(role.phrase.text))
                for role in self.route.roles
                if role not in grouped
            ]
            if grouped and (group := teaching.group):
                more = partial(
                    Button, "group", self._toggle, group.picture, _(group.text), colour=DUSK, points=16
                )
                tiles.insert(min(11, len(tiles)), more)
            grid = Pages(tiles, 12, shape=2.8, largest=110, gap=6)
            if self._pages and self._pages.page:
                grid.turn_to(self._pages.page)
            self._pages = grid
        face = card_beside(self.own.face(self.route.card)) if self.route.card else None
        heading = self.heading("white-question-mark", self.route.title)
        if self._in_group:
            heading.children[-1].action = self._toggle
        return [heading, along(face, grid)]

    def _tile(self, role: Role, words: str) -> Button:
        name, picture = f"choose-{role.id}-{role.value}", picture_of(self.own, role)
        chosen = role == self.route.chosen
        return Button(
            name, partial(self._pick, role), picture, words, colour=PAPER, chosen=chosen, points=17, pad=5
        )

    def _toggle(self) -> None:
        self._in_group = not self._in_group
        self.refresh()

    def _pick(self, role: Role) -> None:
        self.navigator.back()
        self.route.choose(role)
