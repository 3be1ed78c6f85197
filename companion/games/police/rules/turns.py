"""Whose turn it is: the opening roll, the next player, and a player who leaves."""

from companion.engine.errors import Refused
from companion.engine.events import DIE, ROLL, Event, Note, Question
from companion.games.police.rules import roadblocks
from companion.games.police.rules.state import NO_ROUTES, Fixtures, State, changed, without


def opening_roll(fixed: Fixtures, state: State, die: int) -> State:
    seat, *others = state.to_roll
    rolled = state._replace(
        opening=changed(state.opening, seat, die),
        rolls=changed(state.rolls, seat, state.rolls[seat] + 1),
        to_roll=tuple(others),
        die=die,
    )
    return go_on_opening(fixed, rolled.note(Note("rolled", seat, {"die": die})))


def go_on_opening(fixed: Fixtures, state: State) -> State:
    if len(state.contenders) > 1 and not state.to_roll:
        best = max(state.opening[seat] or 0 for seat in state.contenders)
        highest = tuple(seat for seat in state.contenders if state.opening[seat] == best)
        state = state._replace(contenders=highest, to_roll=highest)
        if len(highest) > 1:
            state = state.note(Note("tie"))
    if len(state.contenders) > 1:
        return state._replace(question=Question(ROLL, state.to_roll[0], DIE))
    first = state.contenders[0]
    return begin_turn(fixed, state.note(Note("starts", first)), first)


def next_turn(fixed: Fixtures, state: State) -> State:
    seat = state.seat
    while True:
        seat = next((other for other in state.playing if other > seat), state.playing[0])
        if seat not in state.waiting:
            return begin_turn(fixed, state.note(Note("turn", seat)), seat)
        state = state._replace(waiting=without(state.waiting, seat)).note(Note("waits", seat))


def begin_turn(fixed: Fixtures, state: State, seat: int, card: str | None = None) -> State:
    """`card` is the radio card that granted this turn."""
    fresh = state._replace(
        seat=seat,
        stage="drive",
        turns=state.turns + 1,
        die=None,
        routes=NO_ROUTES,
        card=card,
        door="",
        call=None,
        also_called=(),
        spare_rolls=0,
    )
    return ask_roll(fixed, roadblocks.unjam(fixed, fresh))


def ask_roll(fixed: Fixtures, state: State) -> State:
    answers = (*DIE, roadblocks.BLOCK) if state.seat in state.holding else DIE
    if not state.roadblocks:
        return state.ask(ROLL, answers)
    if fixed.city is None or state.car is None:
        return state.ask(ROLL, (*answers, Event("reverse")))
    if behind := fixed.city.reverses(state.car, state.other_cars, state.roadblocks):
        return state.tell("shut-in").ask(ROLL, (*answers, *(Event("reverse", square) for square in behind)))
    return state.ask(ROLL, answers)


def start_of(fixed: Fixtures, seat: int) -> str | None:
    return fixed.city.squares("start", fixed.players[seat].token)[0] if fixed.city else None


def join(fixed: Fixtures, state: State, seat: int) -> State:
    """A late-comer knows only what everyone does, and waits until their start square is free."""
    if not (0 <= seat < len(fixed.players) and fixed.players[seat].late) or seat in state.playing:
        raise Refused("not-now")
    start, playing = start_of(fixed, seat), tuple(sorted((*state.playing, seat)))
    if start and start in (*state.cars, *state.roadblocks):
        raise Refused("not-now")
    clues = state.clues._replace(informed=playing) if state.clues.public else state.clues
    return state._replace(playing=playing, cars=changed(state.cars, seat, start), clues=clues).note(
        Note("joined", seat)
    )


def clear_seat(state: State, seat: int) -> State:
    """A leaver's car goes back in the box, the roadblock to a depot and the cards under the deck."""
    return state._replace(
        playing=without(state.playing, seat),
        contenders=without(state.contenders, seat),
        to_roll=without(state.to_roll, seat),
        waiting=without(state.waiting, seat),
        cars=changed(state.cars, seat, None),
        holding=without(state.holding, seat),
        depots=roadblocks.stocked(state.depots, seat in state.holding),
        backups=changed(state.backups, seat, ()),
        deck=state.deck.put_under(*state.backups[seat]),
        clues=state.clues._replace(informed=without(state.clues.informed, seat)),
    ).note(Note("left", seat))
