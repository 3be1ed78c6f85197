"""Nothing is secret here, so the state is also everybody's view."""

from typing import NamedTuple

from companion.engine.chance import Chance, die_chance
from companion.engine.errors import Refused
from companion.engine.events import DIE, END, LEAVE, ROLL, Event, Note, Question
from companion.engine.rules import Undo


class State(NamedTuple):
    question: Question | None
    playing: tuple[int, ...]
    pads: dict[int, str]
    """Where each seat's piece is, once it has left the bank."""
    mover: int = 0
    turns: int = 1
    die: int | None = None
    news: tuple[Note, ...] = ()
    hints: tuple[Note, ...] = ()
    winner: int | None = None


def track(board):
    """The pads in order, from the first one."""
    pads, exits = list(board.with_role("start")[:1]), board.exits()
    for pad in pads:
        pads += [other for other in exits[pad] if other not in pads]
    return pads


class Leapfrog:
    def __init__(self, setup):
        self._edition, self._seats = setup.edition, tuple(range(len(setup.players)))
        self._track = track(setup.edition.board)

    def start(self):
        return State(Question(ROLL, 0, DIE), self._seats, {})

    def question(self, state):
        return state.question

    def view(self, state, seat=None):
        return state

    def chance(self, state):
        kind = state.question and state.question.kind
        if kind == "weather":
            return Chance("cards", f"cards/{state.turns}", state.question.answers)
        return die_chance(state.mover, state.turns) if kind == ROLL else None

    def undo_guard(self, before, event, by_app):
        return Undo.FREE

    def apply(self, state, event):
        seat = state.mover
        if event.kind == LEAVE and event.value in state.playing and len(state.playing) > 2 and state.question:
            playing = tuple(other for other in state.playing if other != event.value)
            pads = {other: pad for other, pad in state.pads.items() if other in playing}
            state = state._replace(playing=playing, pads=pads, news=())
            return state if seat in playing else self._turn_of(state, seat + 1)
        if state.question is None or event not in state.question.answers:
            raise Refused("not-now")
        if event.kind == ROLL:
            here = self._track.index(state.pads[seat]) if seat in state.pads else -1
            free = [pad for pad in self._track[here + 1 :] if pad not in state.pads.values()]
            hop = Question("hop", seat, (Event("hop", free[: event.value][-1]),))
            return state._replace(
                question=hop, die=event.value, news=(Note("rolled", seat, {"die": event.value}),)
            )
        if event.kind == "hop":
            return self._land(state._replace(pads=state.pads | {seat: event.value}, news=()), event.value)
        if event.kind == "weather":
            effect = self._edition.cards[event.value].effect
            state = self._turn_of(state, seat) if effect == "again" else _ending(state)
            return state._replace(news=(Note(effect, seat, {"card": event.value}),))
        return self._turn_of(state, seat + 1)

    def _land(self, state, pad):
        if pad == self._track[-1]:
            return state._replace(question=None, winner=state.mover, news=(Note("won", state.mover),))
        if self._edition.board.cells[pad].role == "weather":
            cards = tuple(Event("weather", card) for card in self._edition.cards)
            return state._replace(question=Question("weather", state.mover, cards))
        return _ending(state)

    def _turn_of(self, state, first):
        seat = next((seat for seat in state.playing if seat >= first), state.playing[0])
        return State(
            Question(ROLL, seat, DIE),
            state.playing,
            state.pads,
            seat,
            state.turns + 1,
            news=(Note("turn", seat),),
        )


def _ending(state):
    return state._replace(question=Question(END.kind, state.mover, (END,)))
