"""The paths of a board: every route that a roll allows, and how far cells lie from each other."""

from collections import deque
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from companion.engine.board import Board
from companion.engine.links import distances
from companion.games.thieves.contents import START
from companion.games.thieves.view import Cells

FAR = 99
"""The distance to a cell that cannot be reached."""


class Way(NamedTuple):
    """A whole route, split where the mover has got to. `walked` begins with the cell it started on."""

    walked: Cells
    ahead: Cells

    def advanced(self, steps: int) -> "Way":
        return Way(self.walked + self.ahead[:steps], self.ahead[steps:])


class Paths:
    def __init__(self, exits: dict[str, Cells]) -> None:
        self.exits = exits
        self.ways = lru_cache(maxsize=512)(self._ways)
        self.distances = cache(lambda start: distances(exits, [start]))
        """The fewest steps from a cell to each that can be reached."""

    def distance(self, start: str, goal: str) -> int:
        return self.distances(start).get(goal, FAR)

    def _ways(self, start: str, roll: int, leaping: Cells = ()) -> tuple[Way, ...]:
        """The routes of `roll` steps, or else the longest. The cells of `leaping` cost no step."""
        routes: list[Cells] = [(start,)]
        for _step in range(roll):
            routes = [longer for route in routes for longer in self._one_more(route, leaping)] or routes
        return tuple(Way(route[:1], route[1:]) for route in routes)

    def _one_more(self, route: Cells, leaping: Cells) -> Iterator[Cells]:
        """Each next step, by the shortest leap to it."""
        reached, queue = set(route), deque([route])
        while queue:
            head = queue.popleft()
            for cell in self.exits[head[-1]]:
                if cell in reached:
                    continue
                reached.add(cell)
                if cell in leaping:
                    queue.append((*head, cell))
                else:
                    yield (*head, cell)


def paths_of(board: Board) -> Paths:
    """Corner spaces lead out and never in."""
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


def cards_on(cells: Cells, emptied: Cells) -> Cells:
    return tuple([cell for cell in cells if cell not in emptied]) if emptied else cells
