"""What a car finds where it stops: a door to knock at, a witness, the Weasel, or a sound in the fog."""

from collections.abc import Callable

from companion.engine.events import DIE, ROLL
from companion.engine.outcome import Ending, Outcome
from companion.games.police.missions import hiding
from companion.games.police.missions.state import Fixtures, State
from companion.games.police.missions.town import Town
from companion.games.police.missions.view import FRED, OCTOPUS, PARROT, HuntView, Search
from companion.games.police.rules.view import COLOURS

WITNESS = "witness"
_FEW = 2
"""With more suspects than this, nobody knows yet where to stand guard."""


def arrive(fixed: Fixtures, state: State, square: str) -> State:
    role = fixed.town.city.cells[square].role
    if role == "door":
        state = _knock(fixed, state, square)
    if state.table.outcome:
        return state
    if state.table.in_fog:
        state = _listen(fixed, state, square)
    came_from = state.record[-1].cells[0]
    if square in (posts := guard_posts(fixed.town, state.table)) and came_from not in posts:
        state = state.tell("on-guard")
    if role not in ("radio", "informant"):
        return state.await_end()
    if not (searches := undecided(fixed.town, state.table)):
        return _roll_again(state, role)
    if role == "radio":
        return state.ask_chance(WITNESS, COLOURS)
    for search in searches:
        colour = fixed.town.colour[state.hidden[search.crook]]
        state = state.tell("tip" if search.crook == FRED else "tip-octopus", colour=colour)
        state = _keep_colour(fixed, state, search, colour, True)
    return state.await_end()


def undecided(town: Town, table: HuntView) -> list[Search]:
    """The searches in which the hideout's colour is not known yet."""
    return [search for search in table.searches if len(town.colours(search.suspects)) > 1]


def wrong_colours(fixed: Fixtures, state: State) -> list[str]:
    """The colours that a witness could rule out."""
    search = undecided(fixed.town, state.table)[0]
    right = fixed.town.colour[state.hidden[search.crook]]
    return [colour for colour in fixed.town.colours(search.suspects) if colour != right]


def witness(fixed: Fixtures, state: State, colour: str) -> State:
    search = undecided(fixed.town, state.table)[0]
    state = state._replace(witnesses=state.witnesses + 1)
    state = state.tell("witness" if search.crook == FRED else "witness-octopus", colour=colour)
    return _keep_colour(fixed, state, search, colour, False).await_end()


def guard_posts(town: Town, table: HuntView) -> list[str]:
    """The squares from which a car can watch Fred's back door."""
    search = table.search(FRED)
    if search is None or not table.trick.back_door or len(search.suspects) > _FEW:
        return []
    return [square for square in town.around(search.suspects) if square not in search.suspects]


def may_wait(town: Town, table: HuntView, square: str) -> bool:
    """A car need not move while it waits for a friend, to knock or to find the key."""
    at_locked_door = table.search(OCTOPUS) is not None and table.searches[-1].suspects == (square,)
    return at_locked_door or square in guard_posts(town, table)


def partner(town: Town, table: HuntView, door: str) -> int | None:
    """The nearest other car that is close enough to watch the back door."""
    close = [
        (town.walk[door][car], seat)
        for seat, car in enumerate(table.cars)
        if car and car != door and seat != table.mover and town.is_close(door, car)
    ]
    return min(close)[1] if close else None


def _roll_again(state: State, role: str) -> State:
    """With nothing left to tell, the radio or the Weasel speeds the car on, once a turn."""
    if state.table.rolled_again:
        return state.await_end()
    state = state.show(rolled_again=True, die=None).tell("green-light" if role == "radio" else "short-cut")
    return state.ask(ROLL, DIE)


def _narrow(fixed: Fixtures, state: State, search: Search, fits: Callable[[str], bool]) -> State:
    suspects = tuple(filter(fits, search.suspects))
    if suspects == search.suspects:
        return state
    state = state.searching(search.crook, search._replace(suspects=suspects))
    return hiding.announce(fixed, state, search.crook, state.table.mover)


def _keep_colour(fixed: Fixtures, state: State, search: Search, colour: str, is_right: bool) -> State:
    return _narrow(fixed, state, search, lambda door: (fixed.town.colour[door] == colour) == is_right)


def _listen(fixed: Fixtures, state: State, square: str) -> State:
    town, search = fixed.town, state.table.searches[-1]
    close = [door for door in search.suspects if town.is_close(door, square)]
    if state.hidden[FRED] in close:
        return hiding.hear(fixed, state.tell("warm"), close, state.table.mover)
    return _narrow(fixed, state.tell("cold"), search, lambda door: door not in close) if close else state


def _knock(fixed: Fixtures, state: State, door: str) -> State:
    town, table = fixed.town, state.table
    here = {"cell": door, "hideout": town.name[door]}
    if not any(door in search.suspects for search in table.searches):
        return state
    fred = state.hidden[FRED]
    inside = [crook for crook, place in state.hidden.items() if place == door]
    if OCTOPUS in inside and table.search(OCTOPUS):
        state = state.searching(OCTOPUS, None).tell("key", **here)
        # A car that waits at his door has the key at once.
        if fred in table.cars and table.searches[-1].suspects == (fred,):
            return _face_fred(fixed, state, table.cars.index(fred))
    if FRED in inside:
        state = _face_fred(fixed, state, table.mover)
    elif PARROT in inside and len(table.searches[-1].heard) > 1:
        state = state.tell("parrot", **here).note("blurted", hideout=town.name[fred])
        state = state.searching(FRED, Search(FRED, (fred,), (town.kind[fred],)))
    elif state.table.searches == table.searches:
        state = state.tell("nobody", **here, kind=town.kind[door])
    for search in state.table.searches:
        if state.hidden[search.crook] != door and door in search.suspects:
            state = _cross_out(fixed, state, search, door)
    return state


def _cross_out(fixed: Fixtures, state: State, search: Search, door: str) -> State:
    """With the parrot about, an empty building clears the other one of its colour too."""
    if len(search.heard) > 1:
        return _keep_colour(fixed, state, search, fixed.town.colour[door], False)
    return _narrow(fixed, state, search, lambda other: other != door)


def _face_fred(fixed: Fixtures, state: State, seat: int | None) -> State:
    town, table, door = fixed.town, state.table, state.hidden[FRED]
    here = {"cell": door, "hideout": town.name[door]}
    if table.search(OCTOPUS):
        return state.searching(FRED, Search(FRED, (door,), (town.kind[door],))).note("locked", seat, **here)
    if table.trick.back_door and not hiding.is_shut_in(fixed, state):
        helper = partner(town, table._replace(mover=seat), door)
        if helper is None:
            return hiding.run_off(state.note("back-door", seat, **here))
        state = state.note("cornered", helper, **here)
    progress = table.progress._replace(done=table.progress.done + 1)
    state = state.show(progress=progress, searches=(), footprints=None, runs_in=0)
    if progress.done < progress.total:
        left = progress.total - progress.done
        return state.note("sack", seat, **here).note("sacks-left" if left > 1 else "last-sack", number=left)
    outcome = Outcome(Ending.WON_TOGETHER, table.playing, table.clock.is_late)
    return state.note("arrested", seat, **here).show(question=None, outcome=outcome, record=state.record)
