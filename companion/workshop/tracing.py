"""A board's cells and links as a parent draws them, with undo. Places are in millimetres."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import dist
from statistics import median

from companion.engine.board import MAX_CELLS, MAX_LINKS, Board, Cell
from companion.games.wording import Role

Point = tuple[float, float]
Link = tuple[str, str]

_UNDO_STEPS = 200
_ON_A_LINK = 0.4
_BESIDE = 1.33
"""How far apart two neighbours may be, in usual link lengths. It is less than a diagonal."""


class TooMany(ValueError):
    """A board has at most `MAX_CELLS` cells, with `MAX_LINKS` links each."""


class Tracing:
    def __init__(self, board: Board, roles: Sequence[Role]) -> None:
        self.board, self._roles = board, roles
        self.last: str | None = None
        """The cell to which the next one links, if it is put beside it."""
        self._history: list[tuple[Board, str | None]] = []
        self._in_step = False

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def begin_step(self) -> None:
        """All that changes until the next call is undone together."""
        self._in_step = False

    def undo(self) -> None:
        if self._history:
            self.board, self.last = self._history.pop()
            self.begin_step()

    def links(self) -> Iterator[tuple[str, str, bool]]:
        """Each link once: from, to, and whether it is one way."""
        exits = self.board.exits()
        for name, others in exits.items():
            for other in others:
                if (one_way := name not in exits[other]) or name < other:
                    yield name, other, one_way

    def place(self, cell: str) -> Point:
        return self.board.cells[cell][:2]

    def cell_at(self, point: Point, reach: float) -> str | None:
        nearest = min(self.board.cells, key=lambda cell: dist(self.place(cell), point), default=None)
        return nearest if nearest and dist(self.place(nearest), point) <= reach else None

    def link_at(self, point: Point, reach: float) -> Link | None:
        away = {(a, b): _from_line(point, self.place(a), self.place(b)) for a, b, _one_way in self.links()}
        nearest = min(away, key=away.__getitem__, default=None)
        return nearest if nearest and away[nearest] <= reach else None

    def add(self, point: Point, angle: float = 0) -> str:
        """A cell that is put on a link was missed there, and joins that link. Others join the last cell."""
        cells = self.board.cells
        if len(cells) >= MAX_CELLS:
            raise TooMany
        name = next(name for number in itertools.count(1) if (name := f"c{number:03}") not in cells)
        last, reach = self.last, self._link_reach()
        gap = self.link_at(point, _ON_A_LINK * self.board.cell_mm)
        self._change({name: Cell(*self._inside(point), angle)})
        self.last = name
        if gap:
            one_way = gap[1] in cells[gap[0]].to
            self.unlink(*gap)
            self.link(gap[0], name, one_way)
            self.link(name, gap[1], one_way)
        elif last and dist(self.place(last), point) <= reach and len(self._neighbours(last)) < MAX_LINKS:
            self.link(last, name)
        return name

    def link(self, start: str, end: str, one_way: bool = False) -> None:
        if start == end:
            return
        if any(len(self._neighbours(a) | {b}) > MAX_LINKS for a, b in ((start, end), (end, start))):
            raise TooMany
        first, second = (_without(self.board.cells[a], b) for a, b in ((start, end), (end, start)))
        first = first._replace(to=(*first.to, end)) if one_way else first._replace(both=(*first.both, end))
        self._change({start: first, end: second})

    def unlink(self, one: str, other: str) -> None:
        self._change({a: _without(self.board.cells[a], b) for a, b in ((one, other), (other, one))})

    def move(self, cell: str, point: Point, angle: float | None = None) -> None:
        (x, y), was = self._inside(point), self.board.cells[cell]
        self._change({cell: was._replace(x=x, y=y, angle=was.angle if angle is None else angle)})

    def remove(self, gone: str) -> None:
        self._commit({name: _without(cell, gone) for name, cell in self.board.cells.items() if name != gone})
        self.last = None if self.last == gone else self.last

    def mark(self, cell: str, role: Role) -> Role:
        """A mark that a board has once moves here. Returns the mark to offer next."""
        cells, once = self.board.cells, self._is_single(role)
        holders = {name for name, other in cells.items() if once and (other.role, other.of) == role[:2]}
        changed = {name: cells[name]._replace(role="", of="") for name in holders}
        self._change({**changed, cell: cells[cell]._replace(role=role.id, of=role.value)})
        if not once:
            return role
        placed = {(other.role, other.of) for other in self.board.cells.values()}
        index = self._roles.index(role)
        following = (*self._roles[index:], *self._roles[:index])
        return next((r for r in following if self._is_single(r) and r[:2] not in placed), role)

    def _is_single(self, role: Role) -> bool:
        return all(other.value for other in self._roles if other.id == role.id)

    def _neighbours(self, cell: str) -> set[str]:
        cells = self.board.cells
        entries = {name for name, other in cells.items() if cell in other.both or cell in other.to}
        return {*cells[cell].both, *cells[cell].to, *entries}

    def _link_reach(self) -> float:
        lengths = [dist(self.place(a), self.place(b)) for a, b, _one_way in self.links()]
        side = self.board.cell_mm
        return _BESIDE * max(side, median(lengths)) if lengths else 2 * side

    def _inside(self, point: Point) -> Point:
        x, y = (round(part, 1) for part in point)
        return min(max(x, 0), self.board.width), min(max(y, 0), self.board.height)

    def _change(self, cells: Mapping[str, Cell]) -> None:
        self._commit({**self.board.cells, **cells})

    def _commit(self, cells: Mapping[str, Cell]) -> None:
        if cells == self.board.cells:
            return
        if not self._in_step:
            self._in_step = True
            self._history = [*self._history[-_UNDO_STEPS + 1 :], (self.board, self.last)]
        self.board = replace(self.board, cells=cells)


def resized(board: Board, width: float, height: float) -> Board:
    """The same map at another size."""
    across, down = width / board.width, height / board.height
    cells = {
        name: cell._replace(x=min(round(cell.x * across, 1), width), y=min(round(cell.y * down, 1), height))
        for name, cell in board.cells.items()
    }
    side = min(max(round(board.cell_mm * (across * down) ** 0.5, 1), 5), 200)
    return replace(board, width=width, height=height, cell_mm=side, cells=cells, markers={})


def _without(cell: Cell, other: str) -> Cell:
    both, to = (tuple(name for name in names if name != other) for names in (cell.both, cell.to))
    return cell._replace(both=both, to=to)


def _from_line(point: Point, start: Point, end: Point) -> float:
    here, way = complex(*point) - complex(*start), complex(*end) - complex(*start)
    share = min(max((here / way).real, 0), 1) if way else 0
    return abs(here - share * way)
