"""The family's editions of one game."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from companion.art.palette import PAPER
from companion.engine.edition import Edition
from companion.games import GAME_IDS
from companion.games.spec import Game
from companion.storage import edition_store
from companion.ui.routes import Confirm, OwnEditions
from companion.ui.screen import Context, Screen
from companion.ui.theme import DUSK
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import row, sized, weighted
from companion.ui.widgets.pages import Pages
from companion.ui.widgets.text import Text
from companion.ui.workshop import routes
from companion.ui.workshop.parts import photo_or, readiness
from companion.ui.workshop.workshop import Workshop
from companion.words import _
from companion.workshop.own_edition import OwnEdition, Review


class OwnEditionsScreen(Screen):
    name = "own-editions"

    def __init__(self, context: Context, route: OwnEditions) -> None:
        super().__init__(context, route)
        self.workshop = Workshop(context, route.seating)
        self._reviews: dict[Path, Review] = {}

    def build(self) -> list[Any]:
        workshop = self.workshop
        self._editions = edition_store.own_editions(workshop.game.id)
        tiles = [partial(self._tile, place, edition) for place, edition in enumerate(self._editions)]
        tiles += [
            partial(self._damaged_tile, *entry)
            for entry in enumerate(edition_store.damaged_editions(GAME_IDS))
        ]
        look: dict[str, Any] = {"colour": DUSK, "vertical": True, "pad": 16}
        tiles.append(partial(Button, "new-box", self._new, "plus", _("Teach a new box"), **look))
        bring_in = self.navigator.link(routes.Import(workshop))
        tiles.append(partial(Button, "import", bring_in, "inbox-tray", _("Import a box"), **look))
        return [self.heading("package", _("Our own boxes")), Pages(tiles, 6, shape=1.3, largest=190)]

    def enter(self) -> None:
        game, folders = self.workshop.game, [edition.folder for edition in self._editions]
        self.workshop.run(
            lambda: {path: OwnEdition.open(game, path).review() for path in folders}, self._reviewed
        )

    def close(self) -> None:
        self.workshop.close()

    def _reviewed(self, reviews: dict[Path, Review]) -> None:
        changed, self._reviews = reviews != self._reviews, reviews
        if changed and self.in_view:
            self.refresh()

    def _tile(self, place: int, edition: Edition) -> Button:
        reopen = partial(self._open, partial(OwnEdition.open, folder=edition.folder))
        tile = Button(f"box-{place}", reopen, colour=PAPER, vertical=True)
        own = OwnEdition(self.workshop.game, edition)
        sign, words = readiness(self._reviews.get(edition.folder))
        cover = photo_or(own.face(next(iter(edition.cards))) if edition.cards else None, "package")
        state = sized(row(sized(Art(sign), 28), Text(words, 16, bold=False, left=True), gap=6), height=36)
        tile.hold(weighted(cover, 1.6), Text(edition.name, 20), state)
        return tile

    def _damaged_tile(self, place: int, damaged: edition_store.Damaged) -> Button:
        def remove() -> None:
            self.workshop.wait_for(partial(edition_store.remove_edition, damaged.folder))

        question = _("This box is damaged. Throw it away?")
        ask = self.navigator.link(Confirm("warning", question, remove, str(damaged.problem)))
        return Button(f"damaged-{place}", ask, "warning", damaged.folder.name, vertical=True, points=16)

    def _open(self, own: Callable[[Game], OwnEdition]) -> None:
        workshop = self.workshop
        workshop.now(lambda: self.navigator.open(routes.Edition(workshop, own(workshop.game))))

    def _new(self) -> None:
        taken = {edition.name for edition in self._editions}
        names = (_("Our box"), *(f"{_('Our box')} {number}" for number in range(2, len(taken) + 2)))
        name = next(name for name in names if name not in taken)
        self._open(partial(OwnEdition.create, name=name))
