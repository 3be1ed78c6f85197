"""The rules of a mission: whose turn it is, the drive, the clock, and which step answers which event."""

from typing import cast

from companion.engine.chance import Chance, die_chance
from companion.engine.errors import Refused
from companion.engine.events import DIE, END, JOIN, LEAVE, ROLL, Event, Question
from companion.engine.outcome import Ending, Outcome
from companion.engine.rules import Setup, Undo
from companion.games.missions import Countdown, Progress
from companion.games.police.missions import hiding, stops
from companion.games.police.missions.hints import hints
from companion.games.police.missions.planner import ambushes
from companion.games.police.missions.state import State, fixtures
from companion.games.police.missions.view import FRED, OCTOPUS, HuntView
from companion.games.police.rules.refusals import out_of_order, why_not_block
from companion.games.police.rules.roadblocks import BACK, BLOCK
from companion.games.police.rules.state import NO_ROUTES, SEATS, changed, without
from companion.games.police.rules.view import Route

STARTER = "starter"
ONE_ROLL = 6


class MissionRules:
    def __init__(self, setup: Setup) -> None:
        self._fixed = fixtures(setup)
        self._town, self._players = self._fixed.town, setup.players

    def start(self) -> State:
        fixed, seats = self._fixed, range(len(self._players))
        early = tuple(seat for seat in seats if not self._players[seat].late)
        cars = tuple(self._start_of(seat) if seat in early else None for seat in seats)
        clock, progress = Countdown(fixed.turns, fixed.turns), Progress(0, len(fixed.tricks))
        table = HuntView(None, early, cars, clock, progress, fixed.tricks[0])
        return State(table, (0,) * len(seats)).ask_chance(STARTER, early)

    def question(self, state: State) -> Question | None:
        return state.table.question

    def chance(self, state: State) -> Chance | None:
        question = state.table.question
        if question is None:
            return None
        kind, seat = question.kind, question.seat or 0
        if kind == ROLL:
            return die_chance(seat, state.rolls[seat])
        if kind == STARTER:
            return Chance(kind, kind, question.answers)
        if kind == stops.WITNESS:
            stream, values = state.witnesses, stops.wrong_colours(self._fixed, state)
        elif kind in hiding.HIDE:
            # Counted in hideouts, not in turns, so that no undo deals Fred another one.
            stream = sum(step.seat is None for step in state.record)
            values = list(hiding.choices(self._fixed, state, hiding.HIDE[kind]))
        else:
            return None
        return Chance(kind, f"{kind}/{stream}", tuple(Event(kind, value) for value in values))

    def apply(self, state: State, event: Event) -> State:
        question = state.table.question
        # True and 1.0 both equal 1, and would pass for a roll or a seat.
        if question is None or type(event.value) not in (int, str, type(None)):
            raise Refused("not-now")
        state = state.show(news=())
        chance = self.chance(state) if question.seat is None else None
        if event in (chance.outcomes if chance else question.answers):
            return self._answer(state, event)
        if event.kind == JOIN and question.kind == END.kind and isinstance(event.value, int):
            return self._join(state, event.value)
        if event.kind == LEAVE and question.seat is not None:
            return self._leave(state, question, event.value)
        raise self._refusal(state.table, question, event)

    def view(self, state: State, seat: int | None = None) -> HuntView:
        table = state.table
        if table.question is None or table.question.seat is None:
            return table
        level = self._players[table.question.seat].help
        return table if level == "none" else table._replace(hints=hints(self._town, table, level))

    def undo_guard(self, before: State, event: Event, by_app: bool) -> Undo:
        """The parent must allow the undo of any event that revealed something about a hideout."""
        question = before.table.question
        if question is None:
            return Undo.FREE
        if event.kind == ROLL:
            return Undo.NEVER if by_app and BLOCK in question.answers else Undo.FREE
        after = self.apply(before, event).table
        told = after.searches != before.table.searches or any(note.kind == "bumped" for note in after.news)
        return Undo.ASK if told or after.outcome else Undo.FREE

    def _answer(self, state: State, event: Event) -> State:
        fixed, word, number = self._fixed, cast(str, event.value), cast(int, event.value)
        table, seat = state.table, state.table.mover or 0
        match event.kind:
            case "starter":
                return self._go_on(state._replace(before_first=number - 1).note("begins"))
            case "roll":
                rolled = state._replace(rolls=changed(state.rolls, seat, state.rolls[seat] + 1))
                return self._ask_move(rolled.show(die=number).tell("rolled", die=number))
            case "move" if word == table.cars[seat]:
                return state.show(routes=NO_ROUTES).tell("waits").await_end()
            case "move":
                cells, exact = table.routes[word]
                state = state.show(cars=changed(table.cars, seat, word), routes=NO_ROUTES)
                state = state.tell("drove" if exact else "stopped-short", cell=word, route=",".join(cells))
                return stops.arrive(fixed, state.recorded(seat, cells), word)
            case "witness":
                return stops.witness(fixed, state, word)
            case "block":
                return self._ask_place(state)
            case "back":
                return self._ask_roll(state)
            case "place":
                return state.show(roadblocks=(word,)).tell("placed", cell=word).await_end()
            case "end":
                return self._end_turn(state)
        state, also = hiding.hide(fixed, state, hiding.HIDE[event.kind], word)
        return hiding.ask(fixed, state, also) if also else self._go_on(state)

    def _end_turn(self, state: State) -> State:
        clock = state.table.clock
        state = state.show(clock=clock._replace(left=clock.left - 1))
        if clock.left > 1:
            return self._go_on(hiding.tick(self._fixed, state))
        table, door = state.table, state.hidden[FRED]
        steps = min(self._town.drive[door][car] for car in table.cars if car)
        last_sack = table.progress.done == table.progress.total - 1 and bool(
            table.searches or table.footprints
        )
        close = last_sack and steps <= ONE_ROLL and not table.search(OCTOPUS)
        state = state.note("got-away", cell=door, hideout=self._town.name[door], close=int(close))
        return state.show(question=None, outcome=Outcome(Ending.LOST, (), close), record=state.record)

    def _go_on(self, state: State) -> State:
        """Fred finds a hideout if he has none, and then the next car plays."""
        table = state.table
        if table.search(FRED) is None:
            state = hiding.lift_roadblock(state)
            if table.footprints:
                return hiding.ask(self._fixed, state, "hide")
            return hiding.next_sack(self._fixed, state)
        last = state.before_first if table.mover is None else table.mover
        seat = next((other for other in table.playing if other > last), table.playing[0])
        state = state.show(mover=seat, turns=table.turns + 1, die=None, routes=NO_ROUTES, rolled_again=False)
        return self._ask_roll(state.tell("turn"))

    def _ask_roll(self, state: State) -> State:
        may_block = not state.table.rolled_again and ambushes(self._town, state.table)
        return state.ask(ROLL, (*DIE, BLOCK) if may_block else DIE)

    def _ask_place(self, state: State) -> State:
        squares = ambushes(self._town, state.table)
        return state.ask("place", (*(Event("place", square) for square in squares), BACK))

    def _ask_move(self, state: State) -> State:
        """The police drive past their own roadblock, as they would past a car."""
        table = state.table
        car, taken = str(table.cars[table.mover or 0]), (*table.other_cars, *table.roadblocks)
        routes = self._town.city.routes(car, table.die or 0, taken, (), self._town.halts)
        if stops.may_wait(self._town, table, car):
            routes = {car: Route((car,), True), **routes}
        if not routes:
            return state.tell("no-move").await_end()
        return state.show(routes=routes).ask("move", (Event("move", end) for end in routes), car)

    def _start_of(self, seat: int) -> str:
        return self._town.city.squares("start", self._players[seat].token)[0]

    def _join(self, state: State, seat: int) -> State:
        """A late-comer waits until their start square is free."""
        table = state.table
        is_due = 0 <= seat < len(self._players) and self._players[seat].late and seat not in table.playing
        if not is_due or self._start_of(seat) in table.cars:
            raise Refused("not-now")
        cars = changed(table.cars, seat, self._start_of(seat))
        return state.show(playing=tuple(sorted((*table.playing, seat))), cars=cars).note("joined", seat)

    def _leave(self, state: State, question: Question, seat: object) -> State:
        """A turn that is cut short in this way costs no time."""
        table = state.table
        if not isinstance(seat, int) or seat not in table.playing:
            raise Refused("not-now")
        if len(table.playing) <= SEATS[0]:
            raise Refused("two-must-stay", seat)
        state = state.show(playing=without(table.playing, seat), cars=changed(table.cars, seat, None))
        state = state.note("left", seat)
        if seat == table.mover:
            return self._go_on(state)
        # The leaver's square is free now, so the legal answers may have changed.
        again = {ROLL: self._ask_roll, "move": self._ask_move, "place": self._ask_place}
        return again[question.kind](state) if question.kind in again else state

    def _refusal(self, table: HuntView, question: Question, event: Event) -> Refused:
        city, square, seat = self._town.city, event.value, question.seat
        if not isinstance(square, str) or square not in city.cells or seat is None:
            return Refused(out_of_order(question, event, table.die), seat)
        if question.kind == event.kind == "move":
            taken = (*table.other_cars, *table.roadblocks)
            reason = city.why_not(str(table.cars[seat]), table.die or 0, square, taken, ())
            return Refused("already-blocked" if square in table.roadblocks else reason, seat, cell=square)
        if question.kind == event.kind == "place":
            is_free = square in city.blockable and square not in table.cars
            return Refused("no-use-there" if is_free else why_not_block(city, square, ()), seat, cell=square)
        if (question.kind, event.kind) == (ROLL, "move"):
            return Refused("roll-first", seat, cell=square)
        return Refused(out_of_order(question, event, table.die), seat, cell=square)
