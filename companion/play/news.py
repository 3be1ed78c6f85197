"""Puts the news into words once, ranks it, and takes back what an undo or a correction has made untrue."""

from collections import Counter, deque

from companion.engine.events import Note
from companion.games.snapshot import Line, NewsItem, Rewrite, Turn
from companion.games.spec import Game
from companion.play.phrasebook import Phrasebook
from companion.speech.spoken import Rank, Spoken, as_spoken

_REMEMBERED = 32
"""Important lines. The voice is never that far behind."""


class NewsTeller:
    def __init__(self, game: Game) -> None:
        self.fresh: tuple[Note, ...] = ()
        """The news since the update before."""
        self.lines: list[Line] = []
        """The latest news, which stays until there is more."""
        self.speech: list[Spoken] = []
        self.withdrawn: list[Spoken] = []
        self._game = game
        self._unspoken = ("turn", *game.presenter.unspoken)  # the question says whose turn it is
        self._counts: Counter[str] = Counter()
        self._heard: tuple[NewsItem, ...] = ()
        self._revision: int | None = None
        self._rewrite: Rewrite | None = None
        self._retractions: list[Line] = []
        self._important: deque[tuple[Note, Spoken]] = deque(maxlen=_REMEMBERED)
        """Each with the news that it stands or falls with."""
        self._undo_speech: list[Spoken] = []

    def update(self, turn: Turn, phrasebook: Phrasebook) -> bool:
        """False where nothing has happened since the update before."""
        items = (*turn.carried_over, *turn.news)
        self.fresh = tuple(item.note for item in items if item not in self._heard)
        self._heard, self.speech, self.withdrawn = items, [], []
        if turn.revision == self._revision:
            return False
        self._revision, self.lines, self._retractions = turn.revision, [], []
        if turn.undone:
            self._tell_undo(turn.undone, phrasebook)
        if turn.rewrite and turn.rewrite != self._rewrite:
            self._tell_rewrite(turn.rewrite, phrasebook)
        for note in () if turn.undone else self.fresh:
            if note.kind not in self._unspoken:
                self._tell_news(note, turn, phrasebook)
        return True

    def headline(self) -> Line | None:
        """The one line to show."""
        if self._retractions:
            return self._retractions[-1]
        lines = [line for line in self.lines if line.aloud and line.kind != "rolled"]  # the die shows that
        if len(lines) > 1 and _fit_together(*lines[-2:]):
            return lines[-1]._replace(text=" ".join(line.text for line in lines[-2:]))
        return lines[-1] if lines else None

    def _tell_news(self, note: Note, turn: Turn, phrasebook: Phrasebook) -> None:
        """Put one piece of news into words, and rank it. The session hands it to the voice later."""
        variant = phrasebook.with_variant(note, turn)
        phrase = phrasebook.phrases.notes.get(variant.kind)
        if note.kind in self._game.important_news:
            self._important += [(note, line) for line in self._tell(variant, Rank.IMPORTANT, phrasebook)]
        else:
            wears_out = phrase is not None and phrase.times is not None
            self._tell(variant, Rank.CHATTER if wears_out else Rank.ORDINARY, phrasebook)

    def _tell_undo(self, undone: Note, phrasebook: Phrasebook) -> None:
        """Of several in a row, the last says where the game stands."""
        self.withdrawn += self._undo_speech
        self._undo_speech = self._tell(undone, Rank.IMPORTANT, phrasebook)

    def _tell_rewrite(self, rewrite: Rewrite, phrasebook: Phrasebook) -> None:
        self._rewrite = rewrite
        self.withdrawn += [line for note, line in self._important if note in (*rewrite.gone, *rewrite.new)]
        if rewrite.apology:
            self._tell(rewrite.apology, Rank.IMPORTANT, phrasebook)
        before = len(self.lines)
        for note in _not_replaced(rewrite):
            if kind := self._game.retractions.get(note.kind):
                speech = self._tell(Note(kind, note.seat), Rank.IMPORTANT, phrasebook)
                self._important += [(note, line) for line in speech]
        self._retractions = self.lines[before:]

    def _tell(self, note: Note, rank: Rank, phrasebook: Phrasebook) -> list[Spoken]:
        lines = phrasebook.in_turn([note], self._counts)
        speech = [as_spoken(line.text).ranked(rank) for line in lines if line.aloud]
        self.lines += lines
        self.speech += speech
        return speech


def _not_replaced(rewrite: Rewrite) -> list[Note]:
    """A theft that turns out to be of another card is still a theft."""
    replacements = Counter((note.kind, note.seat) for note in rewrite.new)
    unmatched = []
    for note in rewrite.gone:
        replacements[note.kind, note.seat] -= 1
        if replacements[note.kind, note.seat] < 0:
            unmatched.append(note)
    return unmatched


def _fit_together(first: Line, second: Line) -> bool:
    return (
        first.kind != second.kind
        and first.face == second.face
        and first.text.endswith((".", "!", "?"))
        and len(first.text + second.text) < 80
    )
