"""Moving a car, and what the square where it stops brings."""

from companion.engine.events import END, Event
from companion.games.police.rules import fred, roadblocks
from companion.games.police.rules.city import City
from companion.games.police.rules.deck import RADIO
from companion.games.police.rules.state import NO_ROUTES, Fixtures, State, changed
from companion.games.police.rules.view import COLOURS, KINDS

CALLS = tuple(Event("call", number) for number in range(1, 7))


def roll(fixed: Fixtures, state: State, die: int) -> State:
    rolled = state._replace(die=die, rolls=changed(state.rolls, state.seat, state.rolls[state.seat] + 1))
    return ask_move(fixed, rolled.tell("rolled", die=die))


def ask_move(fixed: Fixtures, state: State) -> State:
    is_easy = (
        "easy-stop" in (*fixed.house_rules, *fixed.players[state.seat].rules) and state.stage != "arrest"
    )
    is_favour = is_easy and "easy-stop" not in fixed.house_rules
    if fixed.city is None or state.car is None:
        return ask_stop(state.tell("may-stop") if is_favour else state)
    halts = _easy_stops(fixed, fixed.city, state) if is_easy else ()
    routes = fixed.city.routes(state.car, state.die or 0, state.other_cars, state.roadblocks, halts)
    if not routes:
        return state._replace(routes=NO_ROUTES).tell("no-move").await_end()
    if is_favour and any(end in halts and len(routes[end].cells) <= (state.die or 0) for end in routes):
        state = state.tell("may-stop")
    return state._replace(routes=routes).ask("move", [Event("move", end) for end in routes], state.car)


def _easy_stops(fixed: Fixtures, city: City, state: State) -> tuple[str, ...]:
    if state.seat not in state.clues.informed:
        return city.informant_squares(fixed.players[state.seat].token)
    # While the hideout is secret every door is on offer, or the offer would give it away.
    return city.squares("door", state.clues.seen_by(None).name)


def move(fixed: Fixtures, state: State, square: str) -> State:
    route = state.routes[square]
    news = "drove" if route.exact else "stopped-short"
    moved = state._replace(routes=NO_ROUTES).tell(news, cell=square, route=",".join(route.cells))
    return arrive(fixed, moved, square, route.exact)


def reverse(fixed: Fixtures, state: State, square: str | None) -> State:
    if square is None:
        return ask_stop(state.tell("reversed", cell=None, route=None))
    return arrive(fixed, state.tell("reversed", cell=square, route=f"{state.car},{square}"), square, False)


def arrive(fixed: Fixtures, state: State, square: str, exact: bool) -> State:
    """Put the car on the square that it has moved to, and apply what that square does."""
    assert fixed.city is not None
    cell = fixed.city.cells[square]
    state = state._replace(cars=changed(state.cars, state.seat, square))
    if cell.role == "radio":
        return ask_radio(state)
    if cell.role == "depot":
        return roadblocks.offer(fixed, state)
    if exact and state.stage != "arrest":
        if cell.role == "informant" and cell.of in ("", fixed.players[state.seat].token):
            return fred.meet_informant(state)
        if cell.role == "door" and state.seat in state.clues.informed:
            return offer_arrest(state, cell.of)
    return state.await_end()


def ask_radio(state: State) -> State:
    if faces := state.deck.faces():
        return state.ask(RADIO, [Event(RADIO, face) for face in faces], state.car)
    return state.tell("radio-silent").await_end()


def offer_arrest(state: State, hideout: str) -> State:
    return state._replace(door=hideout).ask("arrest", (*CALLS, END), state.car)


def ask_stop(state: State) -> State:
    """With no map, ask where the car stopped. Only squares that would change something are offered."""
    places = ["radio"]
    if state.depots[""] and state.seat not in state.holding:
        places.append("depot")
    if state.die and state.stage != "arrest":
        places.append("door" if state.seat in state.clues.informed else "informant")
    return state.ask("stop", (END, *(Event("stop", place) for place in places)))


def stop(fixed: Fixtures, state: State, place: str) -> State:
    if place == "radio":
        return ask_radio(state)
    if place == "depot":
        return roadblocks.offer(fixed, state)
    if place == "informant":
        return fred.meet_informant(state)
    if hideout := state.clues.seen_by(None).name:
        return offer_arrest(state, hideout)
    return state.ask("door-kind", (*(Event("door-kind", kind) for kind in KINDS), roadblocks.BACK))


def ask_door_colour(state: State, kind: str) -> State:
    colours = (Event("door-colour", colour) for colour in COLOURS)
    return state._replace(door=kind).ask("door-colour", (*colours, roadblocks.BACK))
