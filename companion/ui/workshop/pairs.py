"""Tying each second card to the one whose picture it carries."""

from functools import partial
from typing import Any

from companion.art.palette import PAPER, SUN
from companion.games.spec import Game
from companion.games.wording import Pairing
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import along, sized
from companion.ui.widgets.pages import Pages
from companion.ui.workshop import routes
from companion.ui.workshop.parts import card_beside, photo_or, verdict, wide
from companion.ui.workshop.screen import WorkshopScreen
from companion.ui.workshop.teach import OneByOneScreen
from companion.words import _
from companion.workshop import teaching
from companion.workshop.teaching import TeachResult
from hardware.frames import Image


def _words(game: Game) -> Pairing:
    assert game.teaching.pairing
    return game.teaching.pairing


class PairsScreen(OneByOneScreen):
    name = "pairs"
    picture = "bullseye"
    shows_pairs = True

    def title(self) -> str:
        return _(_words(self.game).title)

    def study(self, picture: Image) -> TeachResult:
        return teaching.match_target(self.own, picture)

    def result(self, outcome: TeachResult) -> list[Any]:
        words, second, ask = _words(self.game), photo_or(outcome.face), partial(self._ask, outcome)
        if not outcome.card:
            return [
                verdict(_(words.unsure), second, colour=SUN),
                wide("other", ask, "backhand-index-pointing-up", _(words.pick)),
            ]
        pair = second, sized(Art("next"), 24), photo_or(self.own.face(outcome.card))
        return [
            verdict(_("Matched! Now the next card."), *pair),
            wide("other", ask, "no", _(words.other)),
        ]

    def _ask(self, outcome: TeachResult) -> None:
        own, face = self.own, outcome.face
        assert face is not None
        plain = outcome.likeliest or [name for name, card in own.edition.cards.items() if not card.effect]

        def match(card: str) -> TeachResult:
            if outcome.card:
                own.forget_picture(outcome.card, face)
            own.add_picture(card, face)
            return outcome._replace(kind="learnt", card=card)

        def chosen(card: str) -> None:
            self.workshop.run(partial(match, card), self.tell)

        self.navigator.open(routes.WhichCard(self.workshop, own, face, plain, chosen))


class WhichCardScreen(WorkshopScreen):
    name = "which-card"
    route: routes.WhichCard

    def build(self) -> list[Any]:
        second = card_beside(self.route.face)
        grid = Pages([partial(self._tile, card) for card in self.route.cards], 24, largest=120, gap=6)
        return [self.heading("bullseye", _(_words(self.game).question)), along(second, grid)]

    def _tile(self, card: str) -> Button:
        tile = Button(card, partial(self._pick, card), colour=PAPER, pad=6)
        tile.hold(photo_or(self.own.face(card)))
        return tile

    def _pick(self, card: str) -> None:
        self.navigator.back()
        self.route.choose(card)
