"""Why an event is not among the legal answers, in terms that a child can be told."""

from collections.abc import Collection

from companion.engine.errors import Refused
from companion.engine.events import ROLL, Event, Question
from companion.games.police.rules.city import City
from companion.games.police.rules.state import Fixtures, State


def refusal(fixed: Fixtures, state: State, question: Question, event: Event) -> Refused:
    square = event.value if fixed.city and isinstance(event.value, str) else None
    if fixed.city and square is not None and square in fixed.city.cells:
        reason = _about_square(fixed.city, state, question, event.kind, square)
        return Refused(reason or _about_turn(state, question, event), question.seat, cell=square)
    return Refused(_about_turn(state, question, event), question.seat)


def _about_square(city: City, state: State, question: Question, kind: str, square: str) -> str | None:
    match question.kind, kind:
        case "move", "move":
            return city.why_not(str(state.car), state.die or 0, square, state.other_cars, state.roadblocks)
        case "place", "place":
            return why_not_block(city, square, state.roadblocks)
        case "send", "send":
            return "not-sent-there"
        case "roll", "move" if state.stage == "drive":
            return "roll-first"
        case "roll", "reverse" if state.stage == "drive":
            if not city.shut_in(str(state.car), state.roadblocks):
                return "not-shut-in"
            if square in state.roadblocks:
                return "roadblock"
            return "square-taken" if square in state.other_cars else "one-square-back"
    return None


def why_not_block(city: City, square: str, roadblocks: Collection[str]) -> str:
    if square not in city.blockable:
        return "grey-squares-only"
    return "already-blocked" if square in roadblocks else "square-taken"


def _about_turn(state: State, question: Question, event: Event) -> str:
    match question.kind, event.kind:
        case "roll", "block" | "place" if state.stage == "drive" and state.seat not in state.holding:
            return "no-roadblock"
        case "radio", "radio":
            return "card-is-held" if any(event.value in held for held in state.backups) else "no-such-card"
        case "radio", "end":
            return "draw-first"
        case "look", "end":
            return "look-first"
        case "backup", "backup":
            return "not-your-backup"
        case "end", "take" if state.seat in state.holding:
            return "one-roadblock"
        case "end", "call" if state.seat not in state.clues.informed:
            return "not-informed"
    return out_of_order(question, event, state.die)


def out_of_order(question: Question, event: Event, die: int | None) -> str:
    """A turn is a roll, then a drive, then its end."""
    match question.kind, event.kind:
        case "move" | "send", "end":
            return "must-move"
        case "move", "block" | "place" | "reverse":
            return "already-rolled"
        case "roll", "end":
            return "roll-first"
        case "move" | "end", kind if kind == ROLL and die:
            return "already-rolled"
    return "not-now"
