"""The types that hold a game's wording, for the players and for a parent in the workshop."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from companion.art.picture import Picture
from companion.engine.edition import Card, Edition
from companion.engine.events import Detail, Note
from companion.speech.spoken import Spoken, Timbre
from companion.words import N_, _


class Phrase(NamedTuple):
    """A picture (the name of an emoji) and a message, short enough to show large and to speak.

    The message can hold `{player}` for a note's seat, `{other}` for the seat in its detail `other`,
    and any other detail by name: `card` shows as that card's words, the others through `names`.
    A question or a note may have several wordings, parted by ` | `, which are used in turn.
    """

    picture: str
    text: str
    by: "Character | None" = None
    """None for the narrator."""
    times: int | None = None
    """It is spoken only this many times in a game. After that it is only shown."""

    def spoken(self) -> Spoken:
        """A message with no blank and one wording, in its speaker's voice."""
        text = _(self.text)
        return self.voiced([text], text)

    def voiced(self, parts: Iterable[str], wording: str) -> Spoken:
        """The parts of one of its wordings, in its speaker's voice."""
        by = self.by
        return Spoken.of(parts, wording, by.name, by.timbre) if by else Spoken.of(parts, wording)


class Character(NamedTuple):
    name: str
    picture: str
    timbre: Timbre


class Step(NamedTuple):
    """A phrase of the picture guide. On paper its rebus, as `printing/rebus.py` reads it, is the picture."""

    picture: str
    text: str
    rebus: str = ""
    only: str = ""
    unless: str = ""
    """Conditions, as `Phrases.under` takes them."""


def _as_it_is(_note: Note, _view: Any, _earlier: Sequence[Note]) -> tuple[str, Mapping[str, Detail]]:
    return "", {}


class Phrases(NamedTuple):
    questions: Mapping[str, Phrase]
    """By question kind. `kind/overhead`, if there, is used while the camera follows the board."""
    answers: Mapping[str, Phrase] = MappingProxyType({})
    """Buttons for answers that are no cell, card or die face, by `kind/value` or else by event kind."""
    notes: Mapping[str, Phrase] = MappingProxyType({})
    """News, refusals, remarks and hints, by kind. All games share the news `turn` and `rolled` (die)."""
    lessons: Mapping[str, Phrase] = MappingProxyType({})
    """The rule to explain in a first game, by the kind of the question or news that first brings it up."""
    how_to: Sequence[Step] = ()
    """The picture guide to the rules."""
    names: Mapping[str, str] = MappingProxyType({})
    """Words for details that are not cards, such as `cafe` or `left`."""
    setting_up: Step | None = None
    """For the printed guide, where `how_to` does not say how to begin."""
    conditions: Callable[[Edition, Collection[str]], Iterable[str]] = lambda _edition, _rules: ()
    """What holds in a game of this edition and these house rules, besides the rules' own ids."""
    variant: Callable[[Note, Any, Sequence[Note]], tuple[str, Mapping[str, Detail]]] = _as_it_is
    """Chooses among a note's phrases, given the note, the table's view and the turn's earlier news.

    It returns a variant and more details for the blanks. The phrase's key is then `kind/variant`.
    """
    article: Callable[[str, bool], str] | None = None
    """A card's name with its definite article for `{card}`, or its indefinite one for `{a_card}`."""
    counts: Mapping[str, tuple[str, str, str]] = MappingProxyType({})
    """Blanks such as `{steps}`: the detail that is counted, and the words for one and for more."""
    blanks: Mapping[str, Sequence[str]] = MappingProxyType({})
    """Which of `names` can fill each blank, so that the voice records no others ahead."""
    set_up_lesson: str = ""
    """The kind of the lesson that says how to set the table. It is left out after the pictures."""

    def under(self, edition: Edition, rules: Collection[str], *more: str) -> "Phrases":
        """The phrases for one game: `kind+condition` replaces `kind` wherever the condition holds.

        Steps of the picture guide that do not apply are left out.
        """
        holds = {*rules, *self.conditions(edition, rules), *more}

        def resolved(table: Mapping[str, Phrase]) -> dict[str, Phrase]:
            split = [(*key.partition("+")[::2], phrase) for key, phrase in table.items()]
            return {
                kind: phrase
                for kind, when, phrase in sorted(split, key=lambda row: row[1])
                if when in {"", *holds}
            }

        return self._replace(
            questions=resolved(self.questions),
            answers=resolved(self.answers),
            notes=resolved(self.notes),
            lessons=resolved(self.lessons),
            how_to=[step for step in self.how_to if step.only in {"", *holds} and step.unless not in holds],
        )


class Role(NamedTuple):
    """A choice offered to a parent: a role for a traced cell, or an effect for a taught card."""

    id: str
    value: str
    phrase: Phrase


class Marking(NamedTuple):
    """For games whose cards are plain until given an effect: what to say while no card has one."""

    picture: str
    advice: str
    warning: str


class Pairing(NamedTuple):
    """For games in which each plain card has a second card with its picture: the words for pairing them."""

    title: str
    unsure: str
    pick: str
    other: str
    question: str


class Teaching(NamedTuple):
    """What the workshop's screens say of the game's own things."""

    cards: str = N_("Teach each card once.")
    marking: Marking | None = None
    pairing: Pairing | None = None
    cell: str = N_("Touch a space. Make the yellow square the size of a card.")
    cell_mm: float = 44
    pieces: str = N_("The pieces")
    lay_out: str = N_("Put one of each piece on the board, well apart.")
    things: Mapping[str, str] = MappingProxyType({})
    """How to ask for a tap on each of the art's `things`."""
    by_token: tuple[str, ...] = ()
    """Roles whose value is a player's token, which show as its badge."""
    grouped: Mapping[str, str] = MappingProxyType({})
    """Roles and effects, by value, that show as one of the art's `pieces`, behind the button `group`."""
    group: Phrase | None = None
    usual: Mapping[str, int] = MappingProxyType({})
    """Roles of which a board can do with fewer spaces than the published one has."""
    names: Callable[[], Mapping[str, tuple[Picture, Card]]] = dict
    """Pictures from which a parent can pick a card's name."""
