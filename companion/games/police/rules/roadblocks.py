"""Taking, placing and recalling roadblocks."""

from collections.abc import Mapping

from companion.engine.events import END, Event, Note
from companion.games.police.rules.state import Fixtures, State, without

DEPOT_HOLDS = 2
MOST_IN_PLAY = 4
TAKE = Event("take")
BLOCK = Event("block")
BACK = Event("back")


def first_depots(fixed: Fixtures) -> dict[str, int]:
    early = sum(not player.late for player in fixed.players)
    count = 0 if "no-roadblocks" in fixed.house_rules else min(early, MOST_IN_PLAY)
    if fixed.city is None:
        return {"": count}
    squares = fixed.city.squares("depot")
    return stocked(dict.fromkeys(squares, 0), min(count, DEPOT_HOLDS * len(squares)))


def stocked(depots: Mapping[str, int], roadblocks: int) -> dict[str, int]:
    """The depots with more roadblocks, each going to the emptiest."""
    stock = dict(depots)
    for _roadblock in range(roadblocks):
        stock[min(stock, key=stock.__getitem__)] += 1
    return stock


def offer(fixed: Fixtures, state: State) -> State:
    """The car has stopped at a depot."""
    if state.seat in state.holding or "no-roadblocks" in fixed.house_rules:
        return state.await_end()
    if not state.depots[state.car or ""]:
        return state.tell("depot-empty").await_end()
    return state.ask("depot", (TAKE, END), state.car)


def take(state: State) -> State:
    depot = state.car or ""
    depots = {**state.depots, depot: state.depots[depot] - 1}
    holding = tuple(sorted((*state.holding, state.seat)))
    return state._replace(depots=depots, holding=holding).tell("took").await_end()


def choose_square(fixed: Fixtures, state: State) -> State:
    if fixed.city is None:
        return place(state, "")
    taken = {*state.cars, *state.roadblocks}
    free = (Event("place", square) for square in fixed.city.blockable if square not in taken)
    return state.ask("place", (*free, BACK))


def place(state: State, square: str) -> State:
    placed = state._replace(
        roadblocks=(*state.roadblocks, square), holding=without(state.holding, state.seat)
    )
    return placed.tell("placed", cell=square or None).await_end()


def recall(state: State, news: str) -> State:
    depots = stocked(state.depots, len(state.roadblocks))
    return state._replace(depots=depots, roadblocks=()).note(Note(news))


def unjam(fixed: Fixtures, state: State) -> State:
    """Recall the roadblocks if they keep every car from the radio squares, as no card could then do it."""
    if not state.roadblocks or fixed.city is None:
        return state
    cars = [car for car in state.cars if car]
    return state if fixed.city.radio_in_reach(cars, state.roadblocks) else recall(state, "unjammed")
