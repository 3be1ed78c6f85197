"""Which move helps the team most. It reads the table's view alone, so bots and hints know nothing hidden."""

from math import inf, log2

from companion.games.police.missions.stops import partner, undecided
from companion.games.police.missions.town import Town
from companion.games.police.missions.view import FRED, OCTOPUS, HuntView, Search
from companion.games.police.rules.navigator import MEAN_ROLL

_DOUBT = 2.2
"""The turns that are lost for each doubling of the suspects."""
_KEEP_UP = 0.12
"""The turns that a car's own square of distance is worth, even when another car is nearer."""
_ESCAPE = 4
"""The turns that are lost when Fred gets out by the back door."""


def best_move(town: Town, view: HuntView) -> str:
    plans = [_Plan(town, view, search) for search in view.searches]
    return min(view.routes, key=lambda end: sum(plan.turns_after(end) for plan in plans))


class _Plan:
    """Estimates how many more turns one search will take."""

    def __init__(self, town: Town, view: HuntView, search: Search) -> None:
        self._town, self._view, self._search = town, view, search
        self._locked = search.crook == FRED and view.search(OCTOPUS) is not None
        self._needs_two = search.crook == FRED and view.trick.back_door and not view.roadblocks
        self._undecided = undecided(town, view)
        self._round, place = len(view.playing), view.playing.index(view.mover or 0)
        others = [str(view.cars[seat]) for seat in (*view.playing[place + 1 :], *view.playing[:place])]
        self._others = {
            door: [self._times(town.drive[door][car], wait) for wait, car in enumerate(others, 1)]
            for door in search.suspects
        }

    def _times(self, steps: float, wait: int) -> tuple[float, float]:
        """The turns until a car that plays in `wait` turns can knock, and until it can be close by."""
        rolls = max(steps - 1, 0) / MEAN_ROLL if steps else 1
        rolls_to_be_close = max(steps - self._town.reach - 1, 0) / MEAN_ROLL
        close = wait + self._round * rolls_to_be_close if steps > self._town.reach else 0
        return wait + self._round * rolls, close

    def turns_after(self, end: str) -> float:
        town, suspects = self._town, self._search.suspects
        role = "" if end in self._view.cars else town.city.cells[end].role  # a car that waits hears nothing
        again = role in ("radio", "informant") and not (self._undecided or self._view.rolled_again)
        drive = sum(self._catch(door, end, again) for door in suspects) / len(suspects)
        own = min(town.drive[door][end] for door in suspects) - MEAN_ROLL * again
        return (drive + _KEEP_UP * own) * (0.6 if self._locked else 1) + self._doubt(end, role)

    def _catch(self, door: str, end: str, again: bool) -> float:
        if door == end:
            if not self._needs_two or partner(self._town, self._view, door) is not None:
                return -1
            return _ESCAPE + min(knock for knock, _close in self._others[door])
        own = self._times(self._town.drive[door][end], 0 if again else self._round)
        cars = [own, *self._others[door]]
        if not self._needs_two:
            return min(knock for knock, _close in cars)
        return min(max(one[0], other[1]) for one in cars for other in cars if one is not other)

    def _doubt(self, end: str, role: str) -> float:
        town, search = self._town, self._search
        left = float(count := len(search.suspects))
        if search.crook == FRED and self._view.in_fog:
            left -= sum(town.is_close(door, end) for door in search.suspects)
        elif end in search.suspects:
            left -= len(search.heard)
        still_open = left / count
        if search in self._undecided:
            colours = len(town.colours(search.suspects))
            if role == "informant":
                left /= colours
            elif role == "radio" and search == self._undecided[0]:
                left -= left / colours
        return _DOUBT * still_open * log2(max(left, 1))


def ambushes(town: Town, view: HuntView) -> list[str]:
    """Where the roadblock may go: close to a suspect, and never where it would close a one-way street."""
    search, city = view.search(FRED), town.city
    if not view.trick.scooter or view.roadblocks or search is None:
        return []
    free = set(city.blockable) - city.one_way - {*view.cars}
    return [square for square in town.around(search.suspects) if square in free]


def best_ambush(town: Town, view: HuntView) -> tuple[str, float]:
    """The square that shuts in the most suspects, and their share of them all."""
    suspects = view.searches[-1].suspects

    def worth(square: str) -> tuple[int, int]:
        steps = [town.walk[door][square] for door in suspects if town.is_close(door, square)]
        return len(steps), -max(steps)

    square = max(ambushes(town, view), key=worth)
    return square, worth(square)[0] / len(suspects)


def should_block(town: Town, view: HuntView) -> bool:
    """True if the roadblock is likely to hold Fred, and this car is needed less than the next one."""
    suspects = view.searches[-1].suspects
    own, *others = (
        min(town.drive[door][str(car)] for door in suspects)
        for car in (view.cars[view.mover or 0], *view.other_cars)
    )
    can_be_spared = own > min(others, default=inf) or view.runs_in == 1
    return own > 2 and can_be_spared and best_ambush(town, view)[1] >= 0.5
