"""Obeying a radio card."""

from companion.engine.edition import Card
from companion.engine.events import Event
from companion.games.police.rules import driving, fred, roadblocks, turns
from companion.games.police.rules.city import City
from companion.games.police.rules.state import Fixtures, State, changed
from companion.games.police.rules.view import HIDEOUTS, NUMBERS


def obey(fixed: Fixtures, state: State, drawn: str) -> State:
    face = state.deck.unseen.get(drawn, drawn)
    card = fixed.cards[face]
    state = state._replace(deck=state.deck.without(drawn), card=face).tell("radio", card=face)
    if card.effect == "backup":
        backups = changed(state.backups, state.seat, (*state.backups[state.seat], face))
        return state._replace(backups=backups).tell("kept", card=face).await_end()
    state = state._replace(deck=state.deck.put_under(face))
    match card.effect:
        case "moved":
            return fred.has_moved(fixed, state, card.value)
        case "tip":
            return fred.meet_informant(state)
        case "again":
            return turns.begin_turn(fixed, state.tell("again"), state.seat, face)
        case "go" | "question":
            return order(fixed, state)
        case "clue":
            state = fred.turn_up(fixed, state, card.value)
        case "recall" if state.roadblocks:
            state = roadblocks.recall(state, "recalled")
        case "wait":
            state = state._replace(waiting=(*state.waiting, state.seat)).tell("will-wait")
    return state.await_end()


def order(fixed: Fixtures, state: State) -> State:
    """Send the car where the latest card says."""
    if fixed.city is None:
        return _order_with_no_map(fixed, state)
    targets = _targets(fixed, fixed.city, state)
    if not targets and _card(fixed, state).value in (*NUMBERS, *HIDEOUTS):
        return state.tell("no-such-place").await_end()
    squares = fixed.city.parking(targets, {*state.other_cars, *state.roadblocks})
    if state.car in squares or len(squares) < 2:
        return send(fixed, state, squares[0] if squares and state.car not in squares else str(state.car))
    return state.ask("send", [Event("send", square) for square in squares], state.car)


def send(fixed: Fixtures, state: State, square: str) -> State:
    assert fixed.city is not None
    card = _card(fixed, state)
    news = "sent" if square in _targets(fixed, fixed.city, state) else "sent-behind"
    state = state.tell(news, cell=square, place=_place(card))
    if card.effect == "question":
        return fred.meet_informant(state._replace(cars=changed(state.cars, state.seat, square)))
    return state.await_end() if square == state.car else driving.arrive(fixed, state, square, exact=False)


def _order_with_no_map(fixed: Fixtures, state: State) -> State:
    place = _place(_card(fixed, state))
    state = state.tell("sent", cell=None, place=place)
    return (
        driving.stop(fixed, state, place) if place in ("radio", "depot", "informant") else state.await_end()
    )


def _card(fixed: Fixtures, state: State) -> Card:
    return fixed.cards[str(state.card)]


def _place(card: Card) -> str:
    if card.effect == "question":
        return "informant"
    return f"number-{card.value}" if card.value in NUMBERS else card.value


def _targets(fixed: Fixtures, city: City, state: State) -> tuple[str, ...]:
    card, token, car = _card(fixed, state), fixed.players[state.seat].token, str(state.car)
    if card.effect == "question":
        return city.informant_squares(token)
    if card.value in NUMBERS:
        return city.squares("number", card.value)
    if card.value in HIDEOUTS:
        return city.squares("door", card.value)
    if card.value == "start":
        return city.squares("start", token)
    return city.nearest(car, set(city.squares(card.value)) - {car})
