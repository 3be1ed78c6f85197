"""The buttons that answer a question. Cells are answered on the map, and real cards by showing them."""

from functools import partial
from typing import Any

from companion.art.palette import LEAF, PAPER, SUN
from companion.engine.events import DIE, END, ROLL, Event
from companion.games.spec import Phrase
from companion.ui.game.presenter import Presenter
from companion.ui.icons import die_face
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Tiles
from companion.words import _


class Answers:
    def __init__(self, presenter: Presenter) -> None:
        self._presenter, self._table = presenter, presenter.table
        self._guarded = presenter.screen.guarded

    def on_stage(self) -> Tiles | None:
        """Large tiles, where choosing among them is the whole question."""
        table = self._table
        if table.wants_real_roll:
            return Tiles(
                [self._button(roll, die_face(face), colour=PAPER) for face, roll in enumerate(DIE, 1)]
            )
        choices = [] if self._are_extras() else self._choices()
        if not choices:
            return None
        worded = any(self._presenter.answer_picture(answer) is None for answer in choices)
        return Tiles([self._tile(answer) for answer in choices], shape=1.4 if worded else 1, gap=6)

    def extras(self) -> list[Button]:
        """Answers beside a roll, a cell or a card, such as placing a roadblock instead."""
        choices = self._choices() if self._are_extras() else []
        phrases = [(answer, phrase) for answer in choices if (phrase := self._phrase(answer))]
        return [self._button(answer, phrase.picture, _(phrase.text), points=16) for answer, phrase in phrases]

    def big_buttons(self) -> list[Button]:
        """The twins of the lit buttons."""
        looks = {ROLL: ("game-die", _("Roll"), SUN), END.kind: ("yes", _("End turn"), LEAF)}
        return [
            Button(
                name,
                self._guarded(partial(self._table.press, name)),
                picture,
                words,
                colour=colour,
                points=24,
            )
            for name, (picture, words, colour) in looks.items()
            if name in self._table.lit()
        ]

    def _are_extras(self) -> bool:
        question = self._table.question
        rolling = question is not None and question.answers[0].kind == ROLL
        return rolling or self._table.wants_card or self._table.wants_cell

    def _choices(self) -> list[Event]:
        table, question = self._table, self._table.question
        if question is None or table.bot_is_due:
            return []
        answered_elsewhere = {ROLL, END.kind, *[question.kind] * (table.wants_card or table.wants_cell)}
        return [a for a in question.answers if a.kind not in answered_elsewhere and self._presenter.offers(a)]

    def _phrase(self, answer: Event) -> Phrase | None:
        phrases = self._table.game.phrases.answers
        return phrases.get(f"{answer.kind}/{answer.value}") or phrases.get(answer.kind)

    def _tile(self, answer: Event) -> Button:
        picture, phrase = self._presenter.answer_picture(answer), self._phrase(answer)
        if picture or phrase is None:
            return self._button(answer, picture, pad=4)
        return self._button(answer, phrase.picture, _(phrase.text), vertical=True, points=18, pad=4)

    def _button(self, answer: Event, *face: Any, **look: Any) -> Button:
        name = answer.kind if answer.value is None else f"{answer.kind}-{answer.value}"
        return Button(name, self._guarded(partial(self._presenter.choose, answer)), *face, **look)
