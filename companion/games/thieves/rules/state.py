"""All that the app knows of a thieves game. Only the rules hold it; everyone else gets a view."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from companion.engine.events import Note, Question
from companion.games.thieves.rules.contents import left_of
from companion.games.thieves.rules.night import Night
from companion.games.thieves.rules.routes import Way
from companion.games.thieves.rules.view import Cells

Item = TypeVar("Item")


class Hands(NamedTuple):
    """The players' target cards. The top card of `pile` is not decided until it is drawn."""

    targets: tuple[tuple[str | None, ...], ...]
    stolen: tuple[tuple[str, ...], ...]
    pile: tuple[str, ...]
    under: tuple[str, ...] = ()
    """What was put under the pile, oldest first."""

    def wanted(self, seat: int) -> list[str]:
        """The targets that a seat has not stolen yet."""
        stolen = self.stolen[seat]
        return [card for card in self.targets[seat] if card and card not in stolen]

    def exchanged(self, seat: int, old: str | None, new: str | None) -> "Hands":
        hand = self.targets[seat]
        return Hands(put(self.targets, seat, put(hand, hand.index(old), new)), *self[1:])


class Town(NamedTuple):
    """The board, as far as the app has seen it."""

    places: tuple[Cells, ...]
    """For each seat, every cell on which its pawn may be standing."""
    spare: int
    """How many cells never held a card, and have not been found yet."""
    emptied: Cells = ()
    """The cells that no longer hold a card."""
    gone: tuple[str, ...] = ()
    """The cards that have left the board."""
    known: Mapping[str, str] = MappingProxyType({})
    """The card on each cell that was turned. With no map, each object seen, under its own name."""


class TurnState(NamedTuple):
    """The state of the turn in progress."""

    mover: int | None = None
    die: int | None = None
    ways: tuple[Way, ...] = ()
    """The routes that fit what has happened so far."""
    to_turn: Cells = ()
    """The cells that were walked over and whose cards have yet to be turned, in order."""
    counted: tuple[str | None, ...] = ()
    """With no map, what each step has shown."""
    police: str = ""
    """The effect of the police card just turned, while the players make their choices for it."""
    given: tuple[tuple[int, str], ...] = ()
    """The choices made so far in a pass."""
    leaping: Cells = ()
    """The cells that cost no step."""
    step: int = 0
    """The number of the step on which the latest card was turned."""

    def step_to(self, cell: str | None) -> int:
        """The number of a step of the route, as a child counts it: an emptied cell counts too."""
        if cell is None:
            return len(self.counted) + 1
        walked = self.ways[0].walked
        return sum(passed not in self.leaping for passed in walked[1 : walked.index(cell) + 1])


class State(NamedTuple):
    question: Question | None
    news: tuple[Note, ...]
    turn: TurnState
    hands: Hands
    town: Town
    playing: tuple[int, ...]
    turns: tuple[int, ...]
    """How many turns each seat has begun."""
    first: int | None = None
    winner: int | None = None
    night: Night = Night()


class Draft:
    """A working copy of the state, which an event changes. `finish` makes the next `State` from it."""

    __slots__ = ("first", "hands", "news", "night", "playing", "town", "turn", "turns", "winner")

    def __init__(self, state: State) -> None:
        self.turn, self.hands, self.town, self.playing, self.turns, self.first, self.winner = state[2:-1]
        self.night = state.night
        self.news: list[Note] = []

    def tell(self, kind: str, seat: int | None, **details: int | str | None) -> None:
        """Add a piece of news. To be said, it needs a phrase in `words/phrases.py` or the missions' own."""
        self.news.append(Note(kind, seat, details))

    def left_of(self, seat: int) -> int:
        return left_of(seat, self.playing)

    def finish(self, question: Question | None) -> State:
        return State(
            question,
            tuple(self.news),
            self.turn,
            self.hands,
            self.town,
            self.playing,
            self.turns,
            self.first,
            self.winner,
            self.night,
        )


def put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    """A copy of the tuple with one item replaced."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)
