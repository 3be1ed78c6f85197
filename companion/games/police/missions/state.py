"""What stays the same through a mission, and what changes: the table's view, and beside it what is hidden."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from companion.engine.errors import BadInput
from companion.engine.events import END, Detail, Event, Note, Player, Question
from companion.engine.rules import Setup
from companion.games.missions import LONGER
from companion.games.police.missions.case import lacks
from companion.games.police.missions.catalogue import CASES
from companion.games.police.missions.town import Town, town_of
from companion.games.police.missions.view import HuntView, Search, Step, Trick
from companion.games.police.rules.state import fixtures_of

_LONGER = 1.3


class Fixtures(NamedTuple):
    town: Town
    players: tuple[Player, ...]
    tricks: tuple[Trick, ...]
    """One for each sack."""
    turns: int


def fixtures(setup: Setup) -> Fixtures:
    """Raises `BadInput` for a set-up that the rules cannot run."""
    city = fixtures_of(setup).city
    if (lack := lacks(setup.edition)) or city is None:
        raise BadInput(lack)
    case, town = CASES[setup.mission], town_of(city)
    turns = case.clock(town)
    more = _LONGER if setup.options.get(LONGER) else 1
    return Fixtures(town, setup.players, case.sacks(town), round(turns * more))


class State(NamedTuple):
    table: HuntView
    rolls: tuple[int, ...]
    """How many times each seat has rolled."""
    hidden: Mapping[str, str] = MappingProxyType({})
    """The door behind which each crook is."""
    record: tuple[Step, ...] = ()
    before_first: int = 0
    """The seat that comes before the first to play."""
    witnesses: int = 0

    def show(self, **fields: Any) -> "State":
        return self._replace(table=self.table._replace(**fields))

    def note(self, kind: str, seat: int | None = None, /, **details: Detail) -> "State":
        return self.show(news=(*self.table.news, Note(kind, seat, details)))

    def tell(self, kind: str, /, **details: Detail) -> "State":
        """The state with a piece of news about the player whose turn it is."""
        return self.note(kind, self.table.mover, **details)

    def ask(self, kind: str, answers: Iterable[Event], cell: str | None = None) -> "State":
        return self.show(question=Question(kind, self.table.mover, tuple(answers), cell))

    def ask_chance(self, kind: str, values: Iterable[str | int]) -> "State":
        return self.show(question=Question(kind, None, tuple(Event(kind, value) for value in values)))

    def await_end(self) -> "State":
        return self.ask(END.kind, (END,))

    def searching(self, crook: str, search: Search | None) -> "State":
        """The state with a crook's search replaced, or removed for None. The octopus's search stays first."""
        others = [other for other in self.table.searches if other.crook != crook]
        every = [*others, search] if search else others
        return self.show(searches=tuple(sorted(every, key=lambda one: one.crook, reverse=True)))

    def recorded(self, seat: int | None, cells: tuple[str, ...]) -> "State":
        step = Step(self.table.turns, self.table.progress.done, seat, cells)
        return self._replace(record=(*self.record, step))
