"""The buttons that answer a question. Cells are answered on the map, and real cards by showing them."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from typing import Any

from companion.art.icons import die_face
from companion.art.palette import LEAF, PAPER, SUN
from companion.engine.events import DIE, END, ROLL, Event
from companion.games.presenter import Presenter
from companion.games.wording import Phrase
from companion.ui.game.actions import Actions
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, Plate, Tiles, weighted
from companion.words import _


class Answers:
    def __init__(
        self, presenter: Presenter, phrases: Mapping[str, Phrase], actions: Actions, picking: bool
    ) -> None:
        self._presenter, self._snapshot, self._turn = presenter, presenter.snapshot, presenter.turn
        self._phrases, self._actions, self._picking = phrases, actions, picking

    def tiles(self) -> Sequence[Event]:
        """The answers for the stage, where choosing among them is the whole question."""
        if self._turn.no:
            return tuple(a for a in self._choices() if a != self._turn.no) if self._turn.said_yes else ()
        return DIE if self._turn.wants_real_roll else () if self._are_extras() else self._choices()

    def on_stage(self, answers: Sequence[Event]) -> Tiles:
        worded = any(self._picture(answer) is None for answer in answers)
        return Tiles([self._tile(answer) for answer in answers], shape=1.1 if worded else 1, gap=6)

    def with_reason(self, answers: Sequence[Event]) -> Any:
        """The answers, and the pictures that say why they are asked for."""
        tiles, pictures = self.on_stage(answers), self._presenter.reason()
        if not pictures:
            return tiles
        card, *rest = map(Art, pictures)
        reason = Plate(weighted(card, 2), *rest, colour=DUSK, pad=6, gap=2)
        return Box(reason, weighted(tiles, 1.4 if portrait() else 1), vertical=True, gap=6)

    def state(self) -> Hashable:
        """All that `buttons` depends on."""
        return (
            self._extras(),
            self._turn.lit,
            self._turn.no,
            self._turn.wants_card,
            self._turn.needs_tap,
            self._snapshot.blind,
        )

    def buttons(self, stacked: bool) -> list[Any]:
        """The buttons beside the stage: other answers, help with a card, and copies of the lit buttons."""
        if self._turn.no:
            return self._yes_and_no(self._turn.no)
        extras = [(answer, phrase) for answer in self._extras() if (phrase := self._phrase(answer))]
        buttons = [
            self._button(answer, phrase.picture, _(phrase.text), points=16) for answer, phrase in extras
        ]
        if self._picking:
            can_return = not self._snapshot.blind and not self._turn.needs_tap
            return [
                *buttons,
                square("use-camera", self._actions.toggle_picking, "camera") if can_return else None,
            ]
        buttons += [*self._card_buttons(), *self._big_buttons()]
        beside_a_map = self._snapshot.setup.edition.board is not None and not portrait()
        if len(buttons) <= (2 if beside_a_map or stacked else 3):
            return buttons
        for button in buttons:
            button.keep_picture_only()
        return [Tiles(buttons, shape=1.3, gap=6)] if stacked else buttons

    def _yes_and_no(self, no: Event) -> list[Button]:
        """In the colours and the order of the two real buttons."""
        big = partial(Button, points=26)
        if self._turn.said_yes:
            return [big("no", partial(self._actions.choose, no), "no", _("No"), colour=SUN).centred()]
        return [
            big("no", partial(self._actions.press, ROLL), "no", _("No"), colour=SUN),
            big("yes", partial(self._actions.press, END.kind), "yes", _("Yes"), colour=LEAF),
        ]

    def _card_buttons(self) -> list[Button]:
        if not self._turn.wants_card:
            return []
        picking, show = self._actions.toggle_picking, self._actions.show_card
        find = Button("find-card", picking, "magnifying-glass-tilted-left", _("Find the card"), points=16)
        if self._snapshot.camera.lying is None:
            return [find]
        return [Button("show-card", show, "camera", _("Show the card"), colour=SUN, points=16), find]

    def _big_buttons(self) -> list[Button]:
        looks = {ROLL: ("game-die", _("Roll"), SUN), END.kind: ("next", _("End turn"), LEAF)}
        return [
            Button(
                name, partial(self._actions.press, name), picture, words, colour=colour, points=24
            ).centred()
            for name, (picture, words, colour) in looks.items()
            if name in self._turn.lit
        ]

    def _are_extras(self) -> bool:
        question = self._turn.question
        rolling = question is not None and question.answers[0].kind == ROLL
        return rolling or self._turn.wants_card or self._turn.wants_cell

    def _extras(self) -> tuple[Event, ...]:
        """Answers beside a roll, a cell or a card."""
        return self._choices() if self._are_extras() else ()

    def _choices(self) -> tuple[Event, ...]:
        turn, question = self._turn, self._turn.question
        if question is None or turn.bot_is_due:
            return ()
        elsewhere = {ROLL, END.kind, question.kind if turn.wants_card or turn.wants_cell else ROLL}
        return tuple(a for a in question.answers if a.kind not in elsewhere and self._presenter.offers(a))

    def _phrase(self, answer: Event) -> Phrase | None:
        return self._phrases.get(f"{answer.kind}/{answer.value}") or self._phrases.get(answer.kind)

    def _picture(self, answer: Event) -> Any:
        return die_face(DIE.index(answer) + 1) if answer in DIE else self._presenter.answer_picture(answer)

    def _tile(self, answer: Event) -> Button:
        picture, phrase = self._picture(answer), self._phrase(answer)
        if picture:
            return self._button(answer, picture, colour=PAPER, pad=4)
        phrase = phrase or Phrase("backhand-index-pointing-up", str(answer.value or answer.kind))
        return self._button(answer, phrase.picture, _(phrase.text), vertical=True, points=20, pad=4)

    def _button(self, answer: Event, *face: Any, **look: Any) -> Button:
        name = answer.kind if answer.value is None else f"{answer.kind}-{answer.value}"
        return Button(name, partial(self._actions.choose, answer), *face, **look)
