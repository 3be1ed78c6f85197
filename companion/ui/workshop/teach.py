"""Showing cards to the camera: one by one, or many in one picture."""

from collections import Counter
from functools import partial
from typing import Any

from companion.art.icons import tick
from companion.art.palette import SKY, SUN
from companion.practice.practice_box_table import PracticeBoxTable
from companion.ui.screen import Context
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Plate, sized
from companion.ui.widgets.text import Text
from companion.ui.workshop import routes
from companion.ui.workshop.camera import CameraScreen
from companion.ui.workshop.parts import photo_or, verdict, wide
from companion.words import N_, _
from companion.workshop import teaching
from companion.workshop.own_edition import MAX_COPIES
from companion.workshop.roles import effect_of, picture_of
from companion.workshop.stillness import Stillness
from companion.workshop.teaching import NO_CARD, Spread, TeachResult
from hardware.frames import Image

FLAWS = {
    NO_CARD: N_("I see no card. Lay it on something plain."),
    "small": N_("Too small. Bring the card nearer."),
    "cut-off": N_("Part of the card is out of the picture."),
    "dark": N_("Too dark. It needs more light."),
    "glare": N_("The card shines. Move it away from the lamp."),
    "blurred": N_("Blurred. Hold it still, or a little further off."),
}


class OneByOneScreen(CameraScreen):
    """Takes each card by itself, once it lies still."""

    shows_pairs = False

    def __init__(self, context: Context, route: routes.Edition) -> None:
        super().__init__(context, route)
        self.outcome: TeachResult | None = None
        self._stillness = Stillness()
        self._ready = False
        self._lying = ""
        """The card that was last told of, until it has been taken away."""

    def study(self, picture: Image) -> TeachResult:
        """On the slow thread."""
        raise NotImplementedError

    def result(self, outcome: TeachResult) -> list[Any]:
        """The panel for a card that was seen well."""
        raise NotImplementedError

    def panel(self) -> list[Any]:
        outcome = self.outcome
        if outcome is None:
            if not self._ready:
                return [verdict(_("First, nothing in front of the camera."), Art("eyes"))]
            return [verdict(_("Lay one card down and take your hand away."), Art("own-cards"))]
        if outcome.kind in FLAWS:
            return [verdict(_(FLAWS[outcome.kind]), photo_or(outcome.face, "warning"), colour=SUN)]
        return self.result(outcome)

    def arrange(self, practice: PracticeBoxTable) -> None:
        practice.show(practice.shown if self._stillness.ready else None)

    def practice_control(self, practice: PracticeBoxTable) -> Any:
        show = partial(practice.show_next, self.shows_pairs)
        return sized(Button("next-card", show, "next", _("Next card"), colour=SKY, points=16), 190)

    def see(self, frame: Image) -> None:
        if self._stillness.see(frame):
            self.devices.post(partial(self._came_to_rest, frame, self._stillness.newcomer(frame)))

    def take(self, frame: Image) -> None:
        newcomer = self._stillness.newcomer(frame)
        self.workshop.run(partial(self.study, frame if newcomer is None else newcomer), self.tell)

    def tell(self, outcome: TeachResult) -> None:
        self.outcome, self._lying = outcome, outcome.card
        if self.in_view:
            self.devices.voice.effect("card" if outcome.card else "oops")
            self.refresh()

    def _came_to_rest(self, frame: Image, newcomer: Image | None) -> None:
        if not self._ready:
            self._ready = True
            self.refresh_if_in_view()
        if newcomer is None:
            self._lying = ""
        elif self.in_view:
            self.workshop.run(partial(self.study, newcomer), partial(self._studied, frame))

    def _studied(self, frame: Image, outcome: TeachResult) -> None:
        if outcome.kind == NO_CARD:
            self._stillness.is_empty(frame)
        if (outcome.kind, outcome.card) != ("known", self._lying):
            self.tell(outcome)


class TeachScreen(OneByOneScreen):
    name = "teach"
    route: routes.Teach

    def title(self) -> str:
        return _("Teach it again") if self.route.again else self.card_count()

    def study(self, picture: Image) -> TeachResult:
        return teaching.teach(self.own, picture, self.route.again)

    def panel(self) -> list[Any]:
        outcome = self.outcome
        if outcome and outcome.kind in FLAWS and outcome.face is not None:
            return [*super().panel(), wide("insist", self._insist, "yes", _("Keep it anyway"))]
        return super().panel()

    def result(self, outcome: TeachResult) -> list[Any]:
        own, card = self.own, outcome.card
        effect = effect_of(own, card)
        picture, words = (picture_of(own, effect), effect.phrase.text) if effect else ("warning", "")
        if outcome.kind == "learnt":
            does = partial(self.ask_effects, [card])
            button = Button("effect", does, picture, _(words) or _("What does this card do?"), points=16)
            return [
                verdict(_("Learnt! Now the next card."), photo_or(own.face(card)), sized(Art(tick()), 36)),
                sized(button, height=60) if self.game.effects else None,
                wide("forget", partial(self._forget, card), "undo", _("Forget that one")),
            ]
        return [
            verdict(
                _("I know this card already."), photo_or(outcome.face), photo_or(own.face(card)), colour=SKY
            ),
            None
            if self.route.again
            else wide("copy", partial(self._count_copy, card), "plus", _("One more copy")),
            wide("insist", self._insist, "no", _("No, it is another card")),
        ]

    def tell(self, outcome: TeachResult) -> None:
        super().tell(outcome)
        if outcome.kind == "learnt" and self.in_view:
            if self.route.again:
                self.navigator.back()
            elif effect_of(self.own, outcome.card) is None:
                self.ask_effects([outcome.card])

    def _insist(self) -> None:
        outcome, self.outcome = self.outcome, None
        self.refresh()
        if outcome and outcome.face is not None:
            self.workshop.run(partial(teaching.insist, self.own, outcome.face, self.route.again), self.tell)

    def _count_copy(self, card: str) -> None:
        self.outcome, taught = None, self.own.edition.cards[card]
        self.workshop.now(lambda: self.own.describe(card, copies=min(taught.copies + 1, MAX_COPIES)))
        self.refresh()
        if not taught.effect:  # a plain card has no copies
            self.ask_effects([card])

    def _forget(self, card: str) -> None:
        self.outcome = None
        self.refresh()
        self.workshop.run(partial(self.own.remove_card, card), self.refresh_if_in_view)


class SpreadScreen(CameraScreen):
    name = "spread"
    picture = "own-cards"
    spread: Spread | None = None

    def title(self) -> str:
        return self.card_count()

    def panel(self) -> list[Any]:
        if self.spread is None:
            return [verdict(_("Lay cards face up on something plain, a finger apart."), Art(self.picture))]
        learnt, known, flaws = self.spread
        lines = [_("New cards: {count}").format(count=len(learnt))]
        lines += [_("Known already: {count}").format(count=known)] if known else []
        lines += [_("Poor pictures: {count}").format(count=len(flaws))] if flaws else []
        if flaws or not (learnt or known):
            lines.append(_(FLAWS[Counter(flaws or [NO_CARD]).most_common(1)[0][0]]))
            return [
                Plate(sized(Art("warning"), height=60), Text("\n".join(lines), 19), vertical=True, colour=SUN)
            ]
        return [verdict("\n".join(lines), Art(tick()))]

    def arrange(self, practice: PracticeBoxTable) -> None:
        practice.spread()

    def take(self, frame: Image) -> None:
        self.workshop.wait_for(partial(teaching.teach_spread, self.own, frame), self._taught)

    def _taught(self, spread: Spread) -> None:
        self.spread = spread
        self.refresh()
        self.devices.voice.effect("card" if spread.learnt else "oops")
        self.ask_effects([card for card in spread.learnt if not effect_of(self.own, card)])
