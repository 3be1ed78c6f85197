"""Questions and notes as pictures and words, for the screen and the voice alike."""

from collections import defaultdict
from collections.abc import Iterable

from companion.art.palette import TOKEN_LOOKS
from companion.engine.edition import Card
from companion.engine.events import END, Note, Player, Question
from companion.engine.rules import Setup
from companion.games.snapshot import Line, Turn
from companion.games.spec import Game
from companion.games.wording import Phrase
from companion.words import N_, _, language

COMMON = {
    "not-now": Phrase("hourglass-not-done", N_("Not yet!")),
    "no-undo": Phrase("locked", N_("That cannot be taken back.")),
    "undid": Phrase("right-arrow-curving-left", N_("That does not count.")),
    "undid-roll": Phrase("right-arrow-curving-left", N_("{player} has not rolled yet.")),
    "undid-end": Phrase("right-arrow-curving-left", N_("{player} has not finished yet.")),
    "undid-card": Phrase("right-arrow-curving-left", N_("{player}, that card does not count.")),
    "undid-choice": Phrase("right-arrow-curving-left", N_("{player} may choose again.")),
    "same-again": Phrase("game-die", N_("The app has already chosen: it stays the same.")),
    "bot-thinks": Phrase("robot", N_("{player} is thinking…")),
    "bot-done": Phrase("robot", N_("Move the piece for {player}, then end the turn.")),
    "real-roll": Phrase("game-die", N_("{player}, roll your die and touch its number.")),
    "seen-roll": Phrase("game-die", N_("{player}, roll your die where I can see it!")),
    "show-again": Phrase("camera", N_("I am not sure. Show the card again, or find it here.")),
    "needs-tap": Phrase("backhand-index-pointing-up", N_("I could not see it. Touch the map to show me.")),
}


def player_name(player: Player) -> str:
    """A name of signs alone cannot be spoken, so the animal's goes before it."""
    name = player.name.strip()
    return name if any(map(str.isalnum, name)) else f"{_(TOKEN_LOOKS[player.token].name)} {name}".strip()


class Phrasebook:
    """Sees the public view and nothing else, so it can tell no secret."""

    def __init__(self, game: Game, setup: Setup) -> None:
        self._phrases, self._setup = game.phrases, setup
        self._effects = {(role.id, role.value): role.phrase for role in game.effects if role.id}

    def line(self, note: Note) -> Line | None:
        """None for news that has no words."""
        phrase = self._phrases.notes.get(note.kind) or COMMON.get(note.kind)
        return self.worded(phrase, note) if phrase else None

    def lines(self, notes: Iterable[Note]) -> list[Line]:
        return [line for note in notes if (line := self.line(note))]

    def prompt(self, turn: Turn) -> Line | None:
        question = turn.question
        if question is None:
            return None
        phrase = self._phrases.questions[self._asked(turn, question)]
        if turn.bot_is_due:
            phrase = COMMON["bot-thinks"]
        elif turn.wants_real_roll:
            phrase = COMMON["seen-roll" if turn.following else "real-roll"]
        elif question.answers == (END,) and self._setup.players[question.seat or 0].bot:
            phrase = COMMON["bot-done"]
        return self.worded(phrase, Note(question.kind, question.seat))

    def new_rule(self, turn: Turn, news: Iterable[Note], explained: set[str]) -> Line | None:
        """The rule behind the first of these things that has not come up before."""
        asked = [Note(self._asked(turn, turn.question), turn.question.seat)] if turn.question else []
        for note in (*news, *asked):
            if note.kind in self._phrases.lessons and note.kind not in explained:
                return self.worded(self._phrases.lessons[note.kind], note)._replace(card=None)
        return None

    def cheer(self, winner: int) -> str:
        return _("{player} wins!").format(player=player_name(self._setup.players[winner]))

    def common_lines(self) -> list[str]:
        """What is worth recording before it is needed. It is the same whatever is hidden."""
        seats = range(len(self._setup.players))
        asked = [
            self.worded(phrase, Note("", seat))
            for phrase in self._phrases.questions.values()
            for seat in seats
        ]
        told = self.lines(Note("rolled", 0, {"die": face}) for face in range(1, 7))
        cards = [card.words(language()) for card in self._setup.edition.cards.values()]
        plain = [_(phrase.text) for phrase in self._phrases.notes.values() if "{" not in phrase.text]
        lines = [
            *(line.text for line in (*asked, *told)),
            *(card[:1].upper() + card[1:] for card in cards),
            *plain,
        ]
        return list(dict.fromkeys(lines))

    def worded(self, phrase: Phrase, note: Note) -> Line:
        players, cards = self._setup.players, self._setup.edition.cards
        words: dict[str, str] = defaultdict(str)
        for key, value in {"player": note.seat, **note.details}.items():
            if key in ("player", "other") and isinstance(value, int):
                words[key] = player_name(players[value])
            elif key == "card" and value in cards:
                words[key] = self._card_words(cards[str(value)])
            elif value is not None:
                words[key] = _(self._phrases.names.get(str(value), "")) or str(value)
        text = _(phrase.text).format_map(words)
        card = note.details.get("card")
        if not phrase.text.startswith("{player}"):  # a name stays as it was typed
            text = text[:1].upper() + text[1:]
        return Line(note.kind, phrase.picture, text, str(card) if card in cards else None)

    def _asked(self, turn: Turn, question: Question) -> str:
        from_above = f"{question.kind}/overhead"
        watched = turn.following and not turn.needs_tap and not turn.bot_is_due
        return from_above if watched and from_above in self._phrases.questions else question.kind

    def _card_words(self, card: Card) -> str:
        """A family's own card may have no name, and then its effect speaks for it."""
        effect = self._effects.get((card.effect, card.value))
        return card.words(language()) or _(effect.text if effect else N_("this card"))
