"""How far a car is from its goal, counted in turns. Bots and hints steer by it."""

from collections.abc import Mapping
from functools import lru_cache

from companion.engine.links import distances
from companion.games.police.rules.city import City
from companion.games.police.rules.view import PoliceView

Goal = tuple[str, ...]
MEAN_ROLL = 3.5
CUT_OFF = 1000.0
"""The cost of a square from which the goal cannot be reached."""
_SWEEPS = 30


def goal_of(city: City, view: PoliceView, seat: int, token: str) -> Goal:
    """Where a seat should drive, as far as the view tells. Empty if that is a secret."""
    if seat not in view.informed:
        return city.informant_squares(token)
    return city.squares("door", view.hideout.name) if view.hideout.name else ()


@lru_cache(maxsize=256)
def steps_to(city: City, goal: Goal, roadblocks: tuple[str, ...] = ()) -> Mapping[str, int]:
    return distances(city.entries, [square for square in goal if square not in roadblocks], roadblocks)


@lru_cache(maxsize=64)
def turns_to(city: City, goal: Goal) -> Mapping[str, float]:
    """The mean number of turns to land on the goal by exact count, in empty streets, by value iteration."""
    steps = steps_to(city, goal)
    turns = {square: steps[square] / MEAN_ROLL + 3 if square in steps else CUT_OFF for square in city.cells}
    if city.is_maze:  # with so many ways, an exact count is no obstacle
        return turns
    misses = {
        square: [
            tuple(routes) or (square,)
            for routes in (city.routes(square, die, (), ()) for die in range(1, 7))
            if not any(routes[end].exact for end in goal if end in routes)
        ]
        for square in steps
    }
    for _sweep in range(_SWEEPS):
        for square, rolls in misses.items():
            turns[square] = 1 + sum(min(map(turns.__getitem__, ends)) for ends in rolls) / 6
    return turns


def costs(city: City, goal: Goal, view: PoliceView, ends: Mapping[str, bool]) -> dict[str, float]:
    """The turns still needed after stopping on each square. `ends` tells which are exact counts."""
    open_streets, now = steps_to(city, goal), steps_to(city, goal, view.roadblocks)
    if not any(end in now for end in ends) and (radios := city.squares("radio")) != goal:
        # Only a radio card can open the way.
        return costs(city, radios, view, dict.fromkeys(ends, True))
    turns = turns_to(city, goal)

    def cost(end: str) -> float:
        if ends[end] and end in goal:
            return 0
        return turns[end] + (now[end] - open_streets[end]) / MEAN_ROLL if end in now else CUT_OFF

    return {end: cost(end) for end in ends}


def move_costs(city: City, goal: Goal, view: PoliceView) -> dict[str, float]:
    """After a missed arrest no landing counts until the next turn."""
    counts = view.stage != "arrest"
    return costs(city, goal, view, {end: counts and route.exact for end, route in view.routes.items()})
