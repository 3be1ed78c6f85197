"""Where the crooks go. Chance picks among doors that anyone could list, and a sound tells on them."""

from collections.abc import Callable, Iterable

from companion.games.police.missions.state import Fixtures, State
from companion.games.police.missions.view import FRED, OCTOPUS, PARROT, Search

HIDE = {"hide": FRED, "hide-octopus": OCTOPUS, "hide-parrot": PARROT}
"""For each kind of chance question, the crook whose hideout it draws."""


def choices(fixed: Fixtures, state: State, crook: str) -> tuple[str, ...]:
    """The doors behind which a crook may hide now. Only the parrot's depend on anything secret."""
    town, table = fixed.town, state.table
    if crook == PARROT:
        return _twins(fixed, state.hidden[FRED], choices(fixed, state, FRED))
    if crook == FRED and table.footprints:
        return town.bolt_holes(table.footprints, table.cars, table.trick.scooter)
    doors = _if_any(town.doors, lambda door: door not in table.cars)
    if crook == OCTOPUS:
        return doors
    # Each new hideout makes a new sound.
    taken = {town.kind[door] for door in (state.hidden.get(OCTOPUS), *_last_left(state)) if door}
    doors = _if_any(doors, lambda door: town.kind[door] not in taken)
    if table.trick.fog:
        doors = _if_any(doors, lambda door: not any(town.is_close(door, car) for car in table.cars))
    if table.trick.parrot:
        return _if_any(doors, lambda door: bool(_twins(fixed, door, doors)))
    return doors


def _last_left(state: State) -> list[str]:
    """The door at which Fred dropped his latest sack."""
    earlier = (step for step in state.record if step.sack < state.table.progress.done)
    return [step.cells[0] for step in earlier if step.seat is None][-1:]


def _twins(fixed: Fixtures, door: str, doors: Iterable[str]) -> tuple[str, ...]:
    colour = fixed.town.colour
    return tuple(other for other in doors if other != door and colour[other] == colour[door])


def _if_any(doors: tuple[str, ...], suits: Callable[[str], bool]) -> tuple[str, ...]:
    """The doors that suit, or all of them if none does, as can happen in a small town full of cars."""
    return tuple(filter(suits, doors)) or doors


def next_sack(fixed: Fixtures, state: State) -> State:
    """The first question of a new hunt."""
    trick = fixed.tricks[state.table.progress.done]
    state = state.show(trick=trick, footprints=None)._replace(hidden={})
    if len(set(fixed.tricks)) > 1:
        state = state.note("trick")
    return ask(fixed, state, "hide-octopus" if trick.octopus else "hide")


def ask(fixed: Fixtures, state: State, kind: str) -> State:
    return state.ask_chance(kind, fixed.town.doors)


def hide(fixed: Fixtures, state: State, crook: str, door: str) -> tuple[State, str | None]:
    """Hide a crook behind a door. Returns the state, and the next chance question if there is one."""
    town, table = fixed.town, state.table
    doors = choices(fixed, state, OCTOPUS if crook == OCTOPUS else FRED)
    state = state._replace(hidden={**state.hidden, crook: door})
    if crook == OCTOPUS:
        heard = _heard(fixed, state, OCTOPUS, doors, [door])
        return heard.note("heard-octopus", kind=town.kind[door]), "hide"
    if crook == PARROT:
        state = _heard(fixed, state, FRED, doors, [state.hidden[FRED], door])
        first, second = sorted((town.kind[state.hidden[FRED]], town.kind[door]))
        return state.note("heard-either", kind=first).note("heard-or", kind=second), None
    state = state.recorded(None, (door,)).show(runs_in=table.trick.runs_every)
    if table.trick.parrot and not table.footprints and _twins(fixed, door, doors):
        return state, "hide-parrot"
    if table.trick.fog:
        return state.searching(FRED, Search(FRED, doors)).note("fog"), None
    return hear(fixed, state, doors), None


def hear(fixed: Fixtures, state: State, doors: Iterable[str], seat: int | None = None) -> State:
    """Fred, who is behind one of the doors, makes a noise."""
    door = state.hidden[FRED]
    state = _heard(fixed, state, FRED, doors, [door]).note("heard", kind=fixed.town.kind[door])
    return announce(fixed, state, FRED, seat)


def announce(fixed: Fixtures, state: State, crook: str, seat: int | None) -> State:
    """Name the building, if only one is left."""
    search = state.table.search(crook)
    if search is None or len(search.suspects) > 1:
        return state
    door = search.suspects[0]
    return state.note("located", seat, hideout=fixed.town.name[door], crook=crook)


def _heard(fixed: Fixtures, state: State, crook: str, doors: Iterable[str], noisy: list[str]) -> State:
    kind = fixed.town.kind
    kinds = sorted({kind[door] for door in noisy})
    suspects = [door for door in doors if kind[door] in kinds]
    if len(kinds) > 1:
        suspects = [door for door in suspects if _twins(fixed, door, suspects)]
    return state.searching(crook, Search(crook, tuple(suspects), tuple(kinds)))


def is_shut_in(fixed: Fixtures, state: State) -> bool:
    return any(fixed.town.is_close(state.hidden[FRED], square) for square in state.table.roadblocks)


def run_off(state: State) -> State:
    """Fred leaves his hideout, and footprints at its door. The parrot has no one left to cover for."""
    door = state.hidden[FRED]
    hidden = {crook: place for crook, place in state.hidden.items() if crook != PARROT}
    return state._replace(hidden=hidden).searching(FRED, None).show(footprints=door, runs_in=0)


def lift_roadblock(state: State) -> State:
    return state.show(roadblocks=()).note("lifted") if state.table.roadblocks else state


def tick(fixed: Fixtures, state: State) -> State:
    """A turn has gone by, and it may be Fred's time to run."""
    town, table, search = fixed.town, state.table, state.table.search(FRED)
    if search is None or table.runs_in != 1:
        return state.show(runs_in=max(table.runs_in - 1, 0))
    if is_shut_in(fixed, state):
        held = tuple(door for door in search.suspects if town.is_close(door, table.roadblocks[0]))
        state = state.searching(FRED, search._replace(suspects=held))
        state = state.show(runs_in=0).note("bumped", cell=table.roadblocks[0])
        return state if held == search.suspects else announce(fixed, state, FRED, None)
    door = state.hidden[FRED]
    steps, seat = min((town.drive[door][car], seat) for seat, car in enumerate(table.cars) if car)
    if steps <= town.reach:
        return run_off(state.note("just-missed", seat, cell=door, hideout=town.name[door]))
    return run_off(state.note("ran", cell=door, hideout=town.name[door]))
