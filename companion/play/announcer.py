"""Chooses, after each change, what to show beside the question and what to say."""

from companion.engine.events import Note
from companion.play.phrasebook import Line, Phrasebook
from companion.play.referee import Referee, Told

_SAID_ALREADY = ("turn", "looked-again")
"""News that the question, or the page before, has told."""
_SHOWN_BY_THE_DIE = ("rolled",)


class Announcer:
    def __init__(self, table: Referee, guided: bool) -> None:
        self.phrasebook = Phrasebook(table.game, table.setup)
        self.prompt: Line | None = None
        self.aside: Line | None = None
        """The one thing most worth showing: a refusal, a remark, a rule, a hint or the news."""
        self.alarm = False
        """True where the aside says that something is wrong."""
        self.fresh: list[Note] = []
        """The news since the last update."""
        self.speech: list[str] = []
        """What is new since the last update. Empty where the voice should carry on."""
        self._table, self.guided = table, guided
        self._heard: list[Told] = []
        self._news: list[Line] = []
        self._lesson: Line | None = None
        self._asked: object = None
        self._refusal: Note | None = None
        self._wrong: list[Line] = []
        self._hints: list[Line] = []

    @property
    def everything(self) -> list[str]:
        """For "say it again"."""
        lines = [*(self._wrong or self._news), self._lesson, *self._hints, self.prompt]
        return [line.text for line in lines if line]

    def update(self, remarks: tuple[Note, ...] = ()) -> None:
        """`remarks` are those that have stood for long enough to be worth a word."""
        table, phrasebook = self._table, self.phrasebook
        self.fresh = [told.note for told in table.told if told not in self._heard]
        self._heard = list(table.told)
        moved_on = table.moment != self._asked
        self._asked = table.moment
        said: list[Line | None] = []

        if moved_on:
            self._news = phrasebook.lines(note for note in self.fresh if note.kind not in _SAID_ALREADY)
            # Before the first event the lesson is how to set the table, which a rematch needs too.
            self._lesson = phrasebook.lesson(table, self.fresh) if self.guided or not len(table) else None
            said += [*self._news, self._lesson]

        needs_tap = [Note("needs-tap")] if table.needs_tap and not table.wants_card else []
        wrong = phrasebook.lines([table.refusal] if table.refusal else needs_tap or remarks[:1])
        if wrong != self._wrong or table.refusal is not self._refusal:
            said += wrong
        self._wrong, self._refusal = wrong, table.refusal

        hints = phrasebook.lines(table.view.hints)
        if hints != self._hints:
            said += hints
        self._hints = hints

        prompt = phrasebook.prompt(table)
        if prompt != self.prompt or (table.refusal and table.refusal.kind == "not-now" and said):
            said.append(prompt)
        self.prompt = prompt

        self.speech = [line.text for line in said if line]
        self.alarm = bool(wrong)
        self.aside = next(iter(wrong), None) or self._lesson or next(iter(hints), None) or self._headline()

    def _headline(self) -> Line | None:
        lines = [line for line in self._news if line.kind not in _SHOWN_BY_THE_DIE][-2:]
        if len(lines) == 2 and lines[0].kind != lines[1].kind and _fit_together(*lines):
            return lines[1]._replace(text=" ".join(line.text for line in lines))
        return lines[-1] if lines else None


def _fit_together(first: Line, second: Line) -> bool:
    return first.text.endswith((".", "!", "?")) and len(first.text + second.text) < 80
