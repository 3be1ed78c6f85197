"""Chooses, after each change, what to show beside the question, what to say and which sound to play."""

from collections import Counter

from companion.engine.events import Note
from companion.games.snapshot import Line, NewsItem, Turn, Words
from companion.games.spec import Game
from companion.play.mission_news import MissionNews
from companion.play.phrasebook import Phrasebook
from companion.speech.effects import Effect
from companion.words import language

_SOUNDS = {"rolled": "roll", "turn": "turn"}


class Announcer:
    def __init__(self, game: Game, phrasebook: Phrasebook, guided: bool) -> None:
        self.words = Words()
        self.speech: list[str] = []
        """What is new since the last update. Empty where the voice should carry on."""
        self.sound: Effect | None = None
        self.phrasebook, self._guided = phrasebook, guided
        self.unsaid: Line | None = None
        """The question, where it has come so often that it is only shown."""
        self._counts: Counter[str] = Counter()
        self._asking: object = None
        self._sounds = {**game.presenter.sounds, **_SOUNDS}
        self._unspoken = ("turn", *game.presenter.unspoken)  # the question says whose turn it is
        self._heard: tuple[NewsItem, ...] = ()
        self._news: list[Line] = []
        self._rule: Line | None = None
        self._explained: set[str] = set()
        self._revision: int | None = None
        self._refusal: Note | None = None
        self._wrong: list[Line] = []
        self._hints: list[Line] = []
        self._mission_news = MissionNews()

    @property
    def everything(self) -> list[str]:
        """For "say it again"."""
        lines = [*(self._wrong or self._news), self._rule, *self._hints, self.words.prompt]
        return [line.text for line in lines if line]

    def skip_set_up(self) -> None:
        """The table is being set in pictures, which say it all."""
        self._explained.add(self.phrasebook.phrases.set_up_lesson)

    def update(self, turn: Turn, remarks: tuple[Note, ...] = (), ask_again: bool = False) -> None:
        phrasebook = self.phrasebook
        fresh = tuple(item.note for item in turn.news if item not in self._heard)
        said: list[Line | None] = []
        status, tick = self._mission_news.update(turn.view, phrasebook) if phrasebook.mission else ([], None)

        if turn.revision != self._revision:
            news = [turn.undone] if turn.undone else fresh
            worth_telling = (
                phrasebook.with_variant(note, turn) for note in news if note.kind not in self._unspoken
            )
            self._news = phrasebook.in_turn(worth_telling, self._counts)
            # Before the first event the rule is how to set the table, which a rematch needs too.
            explaining = self._guided or not turn.begun
            self._rule = phrasebook.new_rule(turn, fresh, self._explained) if explaining else None
            self._explained |= {self._rule.kind} if self._rule else set()
            sets_up = self._rule and self._rule.kind == phrasebook.phrases.set_up_lesson
            said += [self._rule, *self._news] if sets_up else [*self._news, *status, self._rule]
        self._heard, self._revision = turn.news, turn.revision

        needs_tap = [Note("needs-tap")] if turn.needs_tap and not turn.wants_card else []
        wrong = phrasebook.lines([turn.refusal] if turn.refusal else needs_tap or remarks[:1])
        if wrong != self._wrong or turn.refusal is not self._refusal:
            said += wrong
        self._wrong, self._refusal = wrong, turn.refusal

        hints = phrasebook.lines(turn.hints, turn.view.turns // len(turn.view.playing))
        if hints != self._hints:
            said += hints
        self._hints = hints

        prompt, asking = self.words.prompt, phrasebook.asking(turn)
        if is_new := (asking, turn.view.turns, language()) != self._asking:
            self._asking, prompt = (asking, turn.view.turns, language()), None
            if asking:
                prompt = phrasebook.worded(*asking, self._counts[asking[0].text])
                self._counts[asking[0].text] += 1
        too_early = turn.refusal and turn.refusal.kind == "not-now" and said
        if prompt and (ask_again or too_early):
            said.append(prompt._replace(aloud=not turn.bot_is_due))
        elif is_new:
            said.append(prompt)
        self.unsaid = prompt if prompt and not prompt.aloud and not turn.bot_is_due else None

        self.speech = [line.text for line in said if line and line.aloud]
        kinds = {note.kind for note in fresh}
        sounds = (sound for kind, sound in self._sounds.items() if kind in kinds)
        self.sound = "oops" if wrong and self.speech else next(sounds, None)
        self.sound = tick if tick and self.sound in (None, "turn") else self.sound
        message = next(iter(wrong), None) or self._rule or next(iter(hints), None) or self._headline()
        message = message or next(iter(status), None)
        self.words = Words(prompt, message, bool(wrong), fresh)

    def _headline(self) -> Line | None:
        lines = [line for line in self._news if line.kind != "rolled" and line.aloud][
            -2:
        ]  # the die shows that
        if (
            len(lines) == 2
            and lines[0].kind != lines[1].kind
            and lines[0].face == lines[1].face
            and _fit_together(*lines)
        ):
            return lines[1]._replace(text=" ".join(line.text for line in lines))
        return lines[-1] if lines else None


def _fit_together(first: Line, second: Line) -> bool:
    return first.text.endswith((".", "!", "?")) and len(first.text + second.text) < 80
