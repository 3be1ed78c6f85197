"""The distances that a hunt needs, worked out once for a city."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from statistics import fmean

from companion.engine.links import distances
from companion.games.police.rules.city import City

BOLT_HOLES = 4
"""How many buildings Fred chooses from when he runs."""
_SAFE_LEAD = 8
_NO_WAY = 99
_FEW_DOORS, _SHORT_DRIVE = 16, 9


class Town:
    def __init__(self, city: City) -> None:
        self.city = city
        self.doors = city.squares("door")
        self.name = {door: city.cells[door].of for door in self.doors}
        self.kind = {door: name.partition("-")[0] for door, name in self.name.items()}
        self.colour = {door: name.partition("-")[2] for door, name in self.name.items()}
        far = dict.fromkeys(city.cells, _NO_WAY)
        self.drive = {door: far | distances(city.entries, [door]) for door in self.doors}
        """The squares that a car has to drive to each door, from each square."""
        self.walk = {door: far | distances(city.neighbours, [door]) for door in self.doors}
        """The same on foot, whichever way the streets run."""
        self.spread = fmean(self.drive[door][other] for door in self.doors for other in self.doors)
        """The mean drive between two doors."""
        self.is_village = len(self.doors) < _FEW_DOORS
        self.is_compact = self.spread < _SHORT_DRIVE
        self.reach = 2 if self.is_compact and self.is_village else 3 if self.is_compact else 4
        """How many squares from a door are close by."""
        self._close = {
            door: [square for square in city.cells if self.is_close(door, square)] for door in self.doors
        }
        self.halts = frozenset((*self.doors, *city.squares("radio"), *city.squares("informant")))
        """Where a car may stop with no exact count."""

    def is_close(self, door: str, square: str | None) -> bool:
        return square is not None and self.walk[door][square] <= self.reach

    def around(self, doors: Collection[str]) -> list[str]:
        """The squares that are close to any of the doors."""
        return list(dict.fromkeys(square for door in doors for square in self._close[door]))

    def colours(self, doors: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(self.colour[door] for door in doors))

    def bolt_holes(self, door: str, cars: Collection[str | None], scooter: bool) -> tuple[str, ...]:
        """Where Fred may run: the nearest doors with no car at them, or by scooter with none in reach."""

        def rank(other: str) -> tuple[int, int]:
            lead = min(self.drive[other][car] for car in cars if car)
            return -min(lead, _SAFE_LEAD) if scooter else 0, self.walk[door][other]

        free = [other for other in self.doors if other != door and other not in cars]
        return tuple(sorted(free, key=rank)[:BOLT_HOLES]) or (door,)


@lru_cache(maxsize=4)
def town_of(city: City) -> Town:
    return Town(city)
