"""Tying each target card to the object whose picture it carries."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.art.palette import PAPER, SUN
from companion.ui.theme import portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import along, sized
from companion.ui.widgets.pages import Pages
from companion.ui.workshop.bench import Bench, BenchScreen
from companion.ui.workshop.parts import Photo, photo_or, wide
from companion.ui.workshop.teach import OneByOneScreen, verdict
from companion.words import _
from companion.workshop import lessons
from companion.workshop.box import OwnBox
from companion.workshop.lessons import Outcome
from hardware.frames import Image


class TargetsScreen(OneByOneScreen):
    name = "targets"
    picture = "bullseye"
    shows_targets = True

    def title(self) -> str:
        return _("Target cards")

    def study(self, picture: Image) -> Outcome:
        return lessons.match_target(self.box, picture)

    def result(self, outcome: Outcome) -> list[Any]:
        target, ask = photo_or(outcome.face), partial(self._ask, outcome)
        if not outcome.card:
            return [
                verdict(_("I cannot tell which object this is."), target, colour=SUN),
                wide("other", ask, "backhand-index-pointing-up", _("Pick the object")),
            ]
        pair = target, sized(Art("next"), 24), photo_or(self.box.face(outcome.card))
        return [
            verdict(_("Matched! Now the next card."), *pair),
            wide("other", ask, "no", _("No, another object")),
        ]

    def _ask(self, outcome: Outcome) -> None:
        box, face = self.box, outcome.face
        assert face is not None
        objects = outcome.likeliest or [name for name, card in box.edition.cards.items() if not card.effect]

        def match(card: str) -> Outcome:
            if outcome.card:
                box.forget_looks(outcome.card)
            box.add_look(card, face)
            return outcome._replace(kind="learnt", card=card)

        self.navigator.open(
            ObjectScreen(
                self.bench, box, face, objects, lambda card: self.bench.run(partial(match, card), self.tell)
            )
        )


class ObjectScreen(BenchScreen):
    name = "which-object"

    def __init__(
        self,
        bench: Bench,
        box: OwnBox,
        target: Image,
        objects: Sequence[str],
        choose: Callable[[str], object],
    ) -> None:
        super().__init__(bench, box)
        self._target, self._objects, self._choose = target, objects, choose

    def build(self) -> list[Any]:
        target = sized(Photo(self._target), height=180) if portrait() else sized(Photo(self._target), 170)
        grid = Pages([partial(self._tile, card) for card in self._objects], 24, largest=120, gap=6)
        return [self.heading("bullseye", _("Which object is it?")), along(target, grid)]

    def _tile(self, card: str) -> Button:
        tile = Button(card, partial(self._pick, card), colour=PAPER, pad=6)
        tile.hold(photo_or(self.box.face(card)))
        return tile

    def _pick(self, card: str) -> None:
        self.navigator.back()
        self._choose(card)
