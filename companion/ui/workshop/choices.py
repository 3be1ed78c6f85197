"""Picking a card's effect or a space's mark, in pictures."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.art.icons import badge, icon
from companion.art.palette import PAPER
from companion.art.picture import Picture
from companion.games.spec import Role
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import along, sized
from companion.ui.widgets.pages import Pages
from companion.ui.workshop.bench import Bench, BenchScreen
from companion.ui.workshop.parts import photo_or
from companion.words import _
from companion.workshop.box import OwnBox


def _hideout(box: OwnBox, role: Role) -> Picture | None:
    piece = box.stock.pieces.get(f"hideout-{role.value}")
    return piece.picture if piece else None


def picture_of(box: OwnBox, role: Role) -> Picture:
    """Five hideouts share each emoji, so they show as buildings. A car's own square shows its colour."""
    if f"car-{role.value}" in box.stock.things:
        return badge(role.value)
    return _hideout(box, role) or icon(role.phrase.picture)


def effect_of(box: OwnBox, card: str) -> Role | None:
    taught = box.edition.cards[card]
    return next((role for role in box.game.effects if role[:2] == (taught.effect, taught.value)), None)


class ChoiceScreen(BenchScreen):
    """`choose` runs once this page has gone. `card` is shown beside the choices."""

    name = "choice"

    def __init__(
        self,
        bench: Bench,
        box: OwnBox,
        title: str,
        roles: Sequence[Role],
        choose: Callable[[Role], object],
        chosen: Role | None = None,
        card: str = "",
    ) -> None:
        super().__init__(bench, box)
        self._title, self._roles, self._choose, self._chosen, self._card = title, roles, choose, chosen, card
        self._among_hideouts = False
        self._pages: Pages | None = None

    def build(self) -> list[Any]:
        hideouts = [role for role in self._roles if _hideout(self.box, role)]
        if self._among_hideouts:
            grid = Pages(
                [partial(self._tile, role, "") for role in hideouts],
                25,
                gap=6,
                shape=0.9 if portrait() else 1.15,
            )
        else:
            tiles = [
                partial(self._tile, role, _(role.phrase.text)) for role in self._roles if role not in hideouts
            ]
            if hideouts:
                more = partial(
                    Button, "hideouts", self._toggle, "door", _("A hideout's door"), colour=DUSK, points=16
                )
                tiles.insert(min(11, len(tiles)), more)
            grid = Pages(tiles, 12, shape=2.8, largest=110, gap=6)
            if self._pages and self._pages.page:
                grid.turn_to(self._pages.page)
            self._pages = grid
        face = photo_or(self.box.face(self._card)) if self._card else None
        face = face and (sized(face, height=180) if portrait() else sized(face, 170))
        heading = self.heading("white-question-mark", self._title)
        if self._among_hideouts:
            heading.children[-1].action = self._toggle
        return [heading, along(face, grid)]

    def _tile(self, role: Role, words: str) -> Button:
        name, picture = f"choose-{role.id}-{role.value}", picture_of(self.box, role)
        chosen = role == self._chosen
        return Button(
            name, partial(self._pick, role), picture, words, colour=PAPER, chosen=chosen, points=17, pad=5
        )

    def _toggle(self) -> None:
        self._among_hideouts = not self._among_hideouts
        self.refresh()

    def _pick(self, role: Role) -> None:
        self.navigator.back()
        self._choose(role)


def ask_effects(bench: Bench, box: OwnBox, cards: Sequence[str]) -> None:
    """One card after another. Going back leaves the rest for later."""
    if not cards:
        return

    def choose(role: Role) -> None:
        bench.now(lambda: box.describe(cards[0], effect=role.id, value=role.value))
        bench.navigator.screen.refresh()
        if effect_of(box, cards[0]) == role:
            ask_effects(bench, box, cards[1:])

    title, chosen = _("What does this card do?"), effect_of(box, cards[0])
    bench.navigator.open(ChoiceScreen(bench, box, title, box.game.effects, choose, chosen, cards[0]))
