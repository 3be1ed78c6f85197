"""The streets as the rules see them: where a car can drive, stop and reverse."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain, islice
from types import MappingProxyType

from companion.engine.board import Board
from companion.engine.links import Links, distances, reversed_links, rings
from companion.games.police.rules.view import Route

Trail = tuple[str, ...]
"""The squares that a car drives over, beginning with the one that it stands on."""

ROLES = ("", "radio", "start", "door", "number", "depot", "informant")
_RECENT_CITIES = 4
_FEW_TRAILS = 100


class City:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.cells = board.cells
        self.exits = board.exits()
        self.entries = entries = reversed_links(self.exits)
        self.neighbours = {name: tuple(sorted({*self.exits[name], *entries[name]})) for name in self.cells}
        self.one_way = frozenset(
            name for name, exits in self.exits.items() if set(exits).isdisjoint(entries[name])
        )
        """The squares that no two-way street touches."""
        self.blockable = tuple(name for name, cell in self.cells.items() if cell.role in ("", "radio"))
        self._by_role = {role: board.with_role(role) for role in ROLES}
        self._count_walks = cache(self._walks)
        self._in_empty_streets: dict[tuple[str, int], tuple[set[str], Mapping[str, Route]]] = {}

    def squares(self, role: str, of: str | None = None) -> tuple[str, ...]:
        return tuple(name for name in self._by_role[role] if of is None or self.cells[name].of == of)

    def informant_squares(self, token: str) -> tuple[str, ...]:
        return tuple(name for name in self._by_role["informant"] if self.cells[name].of in ("", token))

    def door(self, hideout: str | None) -> str | None:
        return next((name for name in self._by_role["door"] if self.cells[name].of == hideout), None)

    def trails(
        self, start: str, steps: int, cars: Collection[str], roadblocks: Collection[str]
    ) -> Iterator[Trail]:
        """Every trail that a roll allows, each driven as far as it goes.

        Its last square may hold another car.
        """
        pending: list[Trail] = [(start,)]
        while pending:
            trail = pending.pop()
            here = trail[-1]
            if len(trail) > steps:
                yield trail
                continue
            ahead = [other for other in self.exits[here] if other not in trail]
            queueing = here in cars and trail[-2] not in self.exits[here]
            clear = [
                other
                for other in ahead
                if other not in roadblocks and not (queueing and here not in self.exits[other])
            ]
            if not ahead or len(clear) < len(ahead):
                yield trail
            pending.extend((*trail, other) for other in reversed(clear))

    def routes(
        self,
        start: str,
        steps: int,
        cars: Collection[str],
        roadblocks: Collection[str],
        halts: Collection[str] = (),
    ) -> Mapping[str, Route]:
        """The route to each square on which a roll can end.

        `cars` are the squares of the other cars. A car may stop on any of `halts` without an exact count.
        """
        # Most moves meet no car or roadblock, so their routes are cached.
        if self._count_walks(start, steps) <= _FEW_TRAILS:
            if (start, steps) not in self._in_empty_streets:
                trails = list(self.trails(start, steps, (), ()))
                self._in_empty_streets[start, steps] = set(chain(*trails)), _stops(trails, steps, (), ())
            passed, routes = self._in_empty_streets[start, steps]
            if passed.isdisjoint((*cars, *roadblocks, *halts)):
                return routes
        return _stops(self.trails(start, steps, cars, roadblocks), steps, cars, halts)

    @cached_property
    def is_maze(self) -> bool:
        """True if the board has too many possible trails for the bots to weigh them all."""
        return sum(self._count_walks(square, 6) for square in self.cells) > 200 * _FEW_TRAILS

    def _walks(self, here: str, steps: int, before: str = "") -> int:
        """How many walks of this length have no U-turn. It is a cheap upper bound on the number of trails."""
        onward = [other for other in self.exits[here] if other != before] if steps else ()
        return sum(self._count_walks(other, steps - 1, here) for other in onward) or 1

    def shut_in(self, square: str, roadblocks: Collection[str]) -> bool:
        """Whether the square lies in a one-way street whose way out is closed by a roadblock."""
        if square not in self.one_way:
            return False
        ahead, seen, closed = [square], {square}, False
        for here in ahead:
            for other in self.exits[here]:
                if other in roadblocks:
                    closed = True
                elif other == square or other not in self.one_way:
                    return False
                elif other not in seen:
                    seen.add(other)
                    ahead.append(other)
        return closed

    def reverses(self, square: str, cars: Collection[str], roadblocks: Collection[str]) -> tuple[str, ...]:
        """The squares that a car may back onto."""
        if not roadblocks or not self.shut_in(square, roadblocks):
            return ()
        return tuple(other for other in self.entries[square] if other not in cars and other not in roadblocks)

    def nearest(self, start: str, squares: Collection[str]) -> tuple[str, ...]:
        """The closest of some squares, whichever way the streets run."""
        for ring in rings(self.neighbours, [start]):
            if found := tuple(square for square in ring if square in squares):
                return found
        return ()

    def parking(self, targets: Sequence[str], taken: Collection[str]) -> tuple[str, ...]:
        """The free ones among the targets, or else the nearest free squares that lead to them."""
        for ring in rings(self.entries, targets):
            if free := tuple(square for square in ring if square not in taken):
                return free
        return ()

    def radio_in_reach(self, cars: Collection[str], roadblocks: Collection[str]) -> bool:
        """Whether some car can still get to a radio square, once those in its way have driven on."""
        for ring in islice(rings(self.exits, cars, roadblocks), 1, None):
            if any(self.cells[square].role == "radio" for square in ring):
                return True
        stuck = set(cars)
        while car := next((car for car in sorted(stuck) if self._can_move(car, stuck, roadblocks)), None):
            stuck.remove(car)
        return any(self._finds_radio(car, stuck, roadblocks) for car in cars if car not in stuck)

    def _can_move(self, car: str, cars: set[str], roadblocks: Collection[str]) -> bool:
        others = cars - {car}
        return bool(self.reverses(car, others, roadblocks)) or any(
            self.routes(car, steps, others, roadblocks) for steps in range(1, 7)
        )

    def _finds_radio(self, start: str, parked: Collection[str], roadblocks: Collection[str]) -> bool:
        reached, seen = [start], set()
        for here in reached:
            # Rolls of one reach everything, unless a parked car next door has to be overtaken.
            longest = 6 if any(other in parked for other in self.exits[here]) else 1
            onward = [
                end for steps in range(1, longest + 1) for end in self.routes(here, steps, parked, roadblocks)
            ]
            for other in (*onward, *self.reverses(here, parked, roadblocks)):
                if self.cells[other].role == "radio":
                    return True
                if other not in seen:
                    seen.add(other)
                    reached.append(other)
        return False

    def why_not(
        self, start: str, steps: int, square: str, cars: Collection[str], roadblocks: Collection[str]
    ) -> str:
        """The simplest reason why a roll cannot end on a square."""
        if square == start:
            return "must-move"
        if square in roadblocks:
            return "roadblock"
        if square in cars:
            return "square-taken"
        relaxed = (
            ("car-in-the-way", self.exits, roadblocks),
            ("roadblock", self.exits, ()),
            ("one-way", self.neighbours, ()),
        )
        for reason, links, closed in relaxed:
            if square in _ends(links, start, steps, closed):
                return reason
        for reason, (_, links, closed) in zip(("too-near", "roadblock", "one-way"), relaxed, strict=True):
            if distances(links, [start], closed).get(square, steps) < steps:
                return reason
        return "too-far"


def _stops(
    trails: Iterable[Trail], steps: int, cars: Collection[str], halts: Collection[str]
) -> Mapping[str, Route]:
    routes: dict[str, Route] = {}
    for trail in trails:
        for length, square in enumerate(trail[1:] if halts else (), 2):
            if square in halts and square not in cars:
                routes[square] = Route(trail[:length], True)
        while trail[-1] in cars:
            trail = trail[:-1]
        exact = len(trail) > steps
        known = routes.get(trail[-1])
        if len(trail) > 1 and (known is None or (exact and not known.exact)):
            routes[trail[-1]] = Route(trail, exact)
    return MappingProxyType(routes)


def _ends(links: Links, start: str, steps: int, closed: Collection[str]) -> set[str]:
    trails: list[Trail] = [(start,)]
    for _step in range(steps):
        trails = [
            (*trail, other)
            for trail in trails
            for other in links[trail[-1]]
            if other not in trail and other not in closed
        ]
    return {trail[-1] for trail in trails}


_recent: list[City] = []


def city_of(board: Board) -> City:
    """One `City` for a board, so that many games share what was worked out about it."""
    for city in _recent:
        if city.board is board:
            return city
    _recent[:] = [City(board), *_recent[: _RECENT_CITIES - 1]]
    return _recent[0]
