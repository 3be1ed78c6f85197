"""What a game gives the rest of the app. Nothing here loads OpenCV or Kivy."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Protocol

from companion.art.picture import BoxArt
from companion.engine.edition import Edition
from companion.engine.errors import BadInput
from companion.engine.events import Event, Note
from companion.engine.rules import Rules, Setup, View


class Phrase(NamedTuple):
    """A picture (the name of an emoji) and a message, short enough to show large and to speak.

    The message can hold `{player}` for a note's seat, `{other}` for the seat in its detail `other`,
    and any other detail by name: `card` shows as that card's words, the others through `names`.
    """

    picture: str
    text: str


class Phrases(NamedTuple):
    questions: Mapping[str, Phrase]
    """By question kind. `kind/overhead`, if there, is used while the camera follows the board."""
    answers: Mapping[str, Phrase]
    """Buttons for answers that are no cell, card or die face, by `kind/value` or else by event kind."""
    notes: Mapping[str, Phrase]
    """News, refusals, remarks and hints, by kind."""
    lessons: Mapping[str, Phrase]
    """The rule to explain in a first game, by the kind of the question or news that first brings it up."""
    how_to: Sequence[Phrase]
    """The picture guide to the rules."""
    names: Mapping[str, str]
    """Words for details that are not cards, such as `cafe` or `left`."""


class Role(NamedTuple):
    """A choice offered to a parent: a role for a traced cell, or an effect for a taught card."""

    id: str
    value: str
    phrase: Phrase


class Bot(Protocol):
    """A player that is given its own seat's views and nothing else."""

    def observe(self, view: View) -> None:
        """Called after every event."""

    def choose(self, view: View) -> Event:
        """Answer a question that is neither chance nor a card on the table."""


class Tabletop(Protocol):
    """What lies on a table that is not real, for simulations and the practice table."""

    def layout(self, view: View) -> Mapping[str, str]:
        """The thing that lies on each cell that has one, when everything is in order."""

    def pawns(self, view: View) -> Mapping[str, str]:
        """The cell beside which each piece stands that the camera does not follow, by piece id."""

    def face(self, cell: str) -> str | None:
        """What turning over the card on a cell shows."""

    def answer(self, view: View) -> Event | None:
        """The table's answer, where the question is about a card that lies on it."""


class Reaction(NamedTuple):
    """What a follower makes of the board. At most one event: it is asked again with the next view."""

    event: Event | None = None
    remarks: tuple[Note, ...] = ()
    """All that is out of order now. A remark's detail `cell` is marked on the map."""
    ask: bool = False
    """True where only a tap can settle the question."""


class Follower(Protocol):
    """Turns what the overhead camera sees into events."""

    def see(self, cells: Mapping[str, str | None], view: View) -> Reaction:
        """`cells` holds each cell's steady reading: a thing, `empty`, or None while hidden or unsure.

        Called when the readings or the view change.
        """

    def finish(self, view: View) -> Reaction:
        """End turn was pressed before it was awaited: settle what can be settled."""

    def reset(self) -> None:
        """Forget what is pending, after an undo or a correction."""


@dataclass(frozen=True)
class Game:
    id: str
    title: Phrase
    seats: range
    bundled: Path
    rules: Callable[[Setup], Rules[Any]]
    check: Callable[[Edition], list[BadInput]]
    """Everything that is wrong with an edition."""
    art: Callable[[Edition, str], BoxArt]
    """An edition's art in a language."""
    bot: Callable[[str, Setup, int, Random], Bot]
    """A bot of one of `BOT_LEVELS` for a seat."""
    tabletop: Callable[[Setup, Random, Iterable[View]], Tabletop]
    """A table that agrees with the views of the game so far."""
    follower: Callable[[Setup], Follower]
    story: Callable[[Iterable[View]], list[Note]]
    """The high points of a won game, from the table's views. Detail `route` lists cells, with commas."""
    phrases: Phrases
    options: Mapping[str, Phrase]
    """House rules. `short` is the bedtime game."""
    helps: Mapping[str, Phrase]
    """Help levels from `none` to the strongest."""
    open_deck: str
    """The chance source that can be real cards on the table. Other decks stay in the app."""
    roles: Sequence[Role]
    effects: Sequence[Role]
    to_remember: tuple[str, ...]
    """Details of news that the players must remember for themselves, which no report's log may hold."""


BOT_LEVELS = ("random", "smart", "easy", "medium", "hard")
