"""The paths of a board: the routes that a roll allows, and how far cells lie from each other."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from companion.engine.board import Board
from companion.engine.links import distances, reversed_links
from companion.games.thieves.rules.contents import START
from companion.games.thieves.rules.view import Cells

FAR = 99
"""The distance to a cell that cannot be reached."""
MOST_WAYS = 1000
"""Past so many routes, only their beginnings are listed, and the rest is found as the mover walks."""
_MOST_LEAPS = 300
_EFFORT = 60_000
"""Cells that one search may visit. It is a count and not a time, so that a game replays the same."""


class Way(NamedTuple):
    """A route that the mover may be taking, split into the cells `walked` and the cells still `ahead`.

    `walked` begins with the cell on which the route started.
    """

    walked: Cells
    ahead: Cells
    more: int = 0
    """The steps beyond `ahead` that are not worked out yet."""

    def advanced(self, steps: int) -> "Way":
        return Way(self.walked + self.ahead[:steps], self.ahead[steps:], self.more)


class Paths:
    def __init__(self, exits: dict[str, Cells]) -> None:
        self.exits = exits
        entries = reversed_links(exits)
        self.extended = lru_cache(maxsize=128)(self._extended)
        self.distances = cache(lambda start: distances(exits, [start]))
        """The fewest steps from a cell to each that can be reached."""
        self._distances_to = cache(lambda goal: distances(entries, [goal]))

    def distance(self, start: str, goal: str) -> int:
        return self._distances_to(goal).get(start, FAR)

    def nearest(self, starts: Cells, goal: str) -> int:
        """The distance from the nearest of some cells."""
        steps = self._distances_to(goal)
        return min([steps.get(start, FAR) for start in starts], default=FAR)

    def shortest(self, start: str, goal: str) -> Cells:
        """The steps of a shortest route, always the same one. It is empty if there is no route."""
        steps, way = self._distances_to(goal), [start]
        while steps.get(way[-1]):
            way.append(min(self.exits[way[-1]], key=lambda cell: steps.get(cell, FAR)))
        return tuple(way[1:])

    def middle(self, cells: Cells) -> str:
        """The cell with the smallest total distance to the others."""
        return min(cells, key=lambda cell: sum(self.distances(cell).values()))

    def ways(self, starts: Cells, roll: int, leaping: Cells = ()) -> tuple[Way, ...]:
        """The routes of `roll` steps, or else the longest. The cells of `leaping` cost no step."""
        return self.extended(tuple([Way((start,), (), roll) for start in starts]), leaping)

    def _extended(self, ways: tuple[Way, ...], leaping: Cells) -> tuple[Way, ...]:
        """The same routes with more steps worked out: all of them, or at least one if there are too many."""
        search = _Search(self.exits, frozenset(leaping))
        found = search.longer(ways)
        while any(way.more for way in found):
            longer = search.longer(found, _MOST_LEAPS if leaping else MOST_WAYS)
            if not longer:
                return tuple(_Search(self.exits, search.leaping).without_dead_ends(found))
            found = longer
        return tuple(found)


class _Search:
    def __init__(self, exits: dict[str, Cells], leaping: Collection[str]) -> None:
        self._exits, self.leaping, self._effort = exits, leaping, _EFFORT

    def longer(self, ways: Iterable[Way], most: int = 0) -> list[Way]:
        """The routes made one step longer. It is empty if that would give more than `most` routes."""
        found: list[Way] = []
        for group in _by_start(ways):
            onward: list[Way] = []
            for walked, ahead, more in group:
                for route in self._one_more(walked + ahead) if more else ():
                    onward.append(Way(walked, route[len(walked) :], more - 1))
                if most and (len(found) + len(onward) > most or self._effort < 0):
                    return []
            found += onward or [way._replace(more=0) for way in group]
        return found

    def without_dead_ends(self, ways: list[Way]) -> list[Way]:
        """The beginnings of the longest routes. All of them, where it is too much work to tell."""
        kept = []
        for group in _by_start(ways):
            lengths = [self._furthest(way.walked + way.ahead, way.more) for way in group]
            most = max(lengths)
            kept += [way._replace(more=most) for way, far in zip(group, lengths, strict=True) if far == most]
        return ways if self._effort < 0 else kept

    def _furthest(self, route: Cells, steps: int) -> int:
        best = 0
        for longer in self._one_more(route) if steps and self._effort >= 0 else ():
            best = max(best, 1 + self._furthest(longer, steps - 1))
            if best == steps:
                break
        return best

    def _one_more(self, route: Cells) -> Iterator[Cells]:
        """Each next step, by the shortest leap to it."""
        reached, queue = set(route), deque([route])
        while queue:
            head = queue.popleft()
            self._effort -= 1
            for cell in self._exits[head[-1]]:
                if cell in reached:
                    continue
                reached.add(cell)
                if cell in self.leaping:
                    queue.append((*head, cell))
                else:
                    yield (*head, cell)


def _by_start(ways: Iterable[Way]) -> Iterable[list[Way]]:
    groups: dict[str, list[Way]] = {}
    for way in ways:
        groups.setdefault(way.walked[0], []).append(way)
    return groups.values()


def paths_of(board: Board) -> Paths:
    """The board's paths. A pawn can leave a corner space, but never enter one."""
    corners = board.with_role(START)
    return _shared(
        tuple(
            (cell, tuple(other for other in others if other not in corners))
            for cell, others in board.exits().items()
        )
    )


@lru_cache(maxsize=4)
def _shared(exits: tuple[tuple[str, Cells], ...]) -> Paths:
    return Paths(dict(exits))


def cards_on(cells: Cells, emptied: Collection[str]) -> Cells:
    """Those of the cells that still hold a card."""
    return tuple([cell for cell in cells if cell not in emptied]) if emptied else cells
