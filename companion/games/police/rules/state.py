"""What stays the same throughout a game (`Fixtures`), and what changes (`State`)."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from companion.engine.edition import BOARD_FILE, EDITION_FILE, Card
from companion.engine.errors import BadInput
from companion.engine.events import END, Detail, Event, Note, Player, Question
from companion.engine.rules import Setup
from companion.games.police.rules.city import City, city_of
from companion.games.police.rules.clues import Clues
from companion.games.police.rules.deck import EFFECTS, Deck
from companion.games.police.rules.view import Route

Item = TypeVar("Item")

SEATS = range(2, 7)
NO_ROUTES: Mapping[str, Route] = MappingProxyType({})
SHORT = ("easy-stop", "fred-stays", "three-calls")
"""The house rules that make up the short game."""


class Fixtures(NamedTuple):
    """What no move changes."""

    city: City | None
    cards: Mapping[str, Card]
    players: tuple[Player, ...]
    house_rules: frozenset[str]


def fixtures_of(setup: Setup) -> Fixtures:
    """Raises `BadInput` for a set-up that the rules cannot run."""
    edition, players, options = setup.edition, setup.players, setup.options
    tokens = [player.token for player in players]
    if len(tokens) not in SEATS or len(set(tokens)) < len(tokens):
        raise BadInput(f"police needs {SEATS[0]} to {SEATS[-1]} players, each with a token of their own")
    for name, card in edition.cards.items():
        if card.value not in EFFECTS.get(card.effect, ()):
            raise edition.problem(EDITION_FILE, f"cards/{name}/effect", "is not one that the rules know")
    city = city_of(edition.board) if edition.board else None
    for token in tokens:
        if city and not city.squares("start", token):
            raise edition.problem(BOARD_FILE, "cells", f"has no start square for {token}")
    chosen = {name for name, on in options.items() if on}
    return Fixtures(
        city, edition.cards, players, frozenset(chosen.union(SHORT) if "short" in chosen else chosen)
    )


class State(NamedTuple):
    """The whole state of a game. `PoliceView` explains the fields that the two have in common."""

    question: Question | None
    playing: tuple[int, ...]
    cars: tuple[str | None, ...]
    depots: Mapping[str, int]
    backups: tuple[tuple[str, ...], ...]
    deck: Deck
    opening: tuple[int | None, ...]
    contenders: tuple[int, ...]
    """The seats in this round of the opening roll."""
    to_roll: tuple[int, ...]
    rolls: tuple[int, ...]
    """How many times each seat has rolled, arrests apart."""
    arrest_rolls: tuple[int, ...]
    clues: Clues
    stage: str = "opening"
    seat: int = 0
    """Whose turn it is, once the opening is over."""
    turns: int = 0
    die: int | None = None
    routes: Mapping[str, Route] = NO_ROUTES
    roadblocks: tuple[str, ...] = ()
    holding: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()
    """The seats that will miss their next turn."""
    card: str | None = None
    to_turn_up: str | None = None
    """The deck whose card shows once the new pair is dealt."""
    door: str = ""
    """The hideout in front of which the car stands. With no map, first its kind alone."""
    call: int | None = None
    also_called: tuple[int, ...] = ()
    """The numbers missed in this arrest. They now count too, because Fred is tiring."""
    spare_rolls: int = 0
    news: tuple[Note, ...] = ()
    winner: int | None = None

    @property
    def car(self) -> str | None:
        return self.cars[self.seat]

    @property
    def other_cars(self) -> tuple[str, ...]:
        return tuple(car for seat, car in enumerate(self.cars) if car and seat != self.seat)

    def tell(self, kind: str, /, **details: Detail) -> "State":
        """The state with a piece of news about the player whose turn it is."""
        return self.note(Note(kind, self.seat, details))

    def note(self, note: Note) -> "State":
        return self._replace(news=(*self.news, note))

    def ask(self, kind: str, answers: Iterable[Event], cell: str | None = None) -> "State":
        return self._replace(question=Question(kind, self.seat, tuple(answers), cell))

    def await_end(self) -> "State":
        return self.ask(END.kind, (END,))


def changed(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    return tuple(other for other in items if other != item)
