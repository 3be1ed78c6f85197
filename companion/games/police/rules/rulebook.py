"""The rules of Allo! Police?. `view.py` lists their questions, events and news.

`_answer` hands each event to the module for that part of the game. A house rule is read from
`Fixtures.house_rules`.
"""

from typing import cast

from companion.engine.chance import Chance, die_chance
from companion.engine.errors import Refused
from companion.engine.events import DIE, JOIN, LEAVE, LOOK, ROLL, Event, Note, Question
from companion.engine.rules import Setup, Undo
from companion.games.police.rules import arrest, driving, fred, radio, roadblocks, turns
from companion.games.police.rules.clues import DECKS, Clues, decks_of
from companion.games.police.rules.deck import RADIO, Deck, copies
from companion.games.police.rules.hints import hints
from companion.games.police.rules.refusals import refusal
from companion.games.police.rules.state import SEATS, State, fixtures_of
from companion.games.police.rules.view import PoliceView

_DEALT = {question.kind: deck for deck, question in fred.DEALS.items()}


class PoliceRules:
    def __init__(self, setup: Setup) -> None:
        self._fixed, self._decks = fixtures_of(setup), decks_of(setup.edition.board)
        self._helped = {seat for seat, player in enumerate(setup.players) if player.help != "none"}
        self._latest: tuple[State, PoliceView] | None = None

    def start(self) -> State:
        fixed = self._fixed
        seats = tuple(range(len(fixed.players)))
        early = tuple(seat for seat in seats if not fixed.players[seat].late)
        return State(
            question=fred.DEALS["kind"],
            playing=early,
            cars=tuple(turns.start_of(fixed, seat) if seat in early else None for seat in seats),
            depots=roadblocks.first_depots(fixed),
            backups=((),) * len(seats),
            deck=Deck(copies(fixed.cards)),
            opening=(None,) * len(seats),
            contenders=early,
            to_roll=early,
            rolls=(0,) * len(seats),
            arrest_rolls=(0,) * len(seats),
            clues=Clues(self._decks),
        )

    def question(self, state: State) -> Question | None:
        return state.question

    def chance(self, state: State) -> Chance | None:
        if state.question is None:
            return None
        kind, seat = state.question.kind, state.question.seat or 0
        if kind == ROLL and state.stage == "arrest":
            # Arrests have their own stream of rolls, so that an undone driving roll tells nothing about them.
            return Chance("die", f"arrest/{seat}/{state.arrest_rolls[seat]}", DIE)
        if kind == ROLL:
            return die_chance(seat, state.rolls[seat])
        if kind == RADIO:
            return state.deck.chance()
        if deck := _DEALT.get(kind):
            return Chance(f"{deck}s", deck, tuple(Event(deck, card) for card in state.clues.remaining(deck)))
        return None

    def apply(self, state: State, event: Event) -> State:
        question = state.question
        # True and 1.0 both equal 1, and would pass for a roll or a seat.
        if question is None or type(event.value) not in (int, str, type(None)):
            raise Refused("not-now")
        state = state._replace(news=())
        if event in question.answers or self._is_copy(state, question, event):
            return self._answer(state, question, event)
        if event.kind == JOIN and question.kind == "end" and isinstance(event.value, int):
            return turns.join(self._fixed, state, event.value)
        if event.kind == LEAVE:
            return self._leave(state, question, event.value)
        if event.kind == LOOK.kind:
            seat = question.seat if event.value is None else event.value
            if not isinstance(seat, int) or seat not in state.clues.informed:
                raise Refused(
                    "not-informed", seat if isinstance(seat, int) and seat in state.playing else None
                )
            return state.note(Note("looked-again", seat))
        raise refusal(self._fixed, state, question, event)

    @staticmethod
    def _is_copy(state: State, question: Question, event: Event) -> bool:
        """Whether the event is the app's draw of one copy of a radio card, such as `again#2`."""
        return question.kind == event.kind == RADIO and event.value in state.deck.unseen

    def _answer(self, state: State, question: Question, event: Event) -> State:
        fixed, word, number = self._fixed, cast(str, event.value), cast(int, event.value)
        match event.kind:
            case "end":
                return turns.next_turn(fixed, state)
            case "roll":
                steps = {"opening": turns.opening_roll, "drive": driving.roll, "arrest": arrest.roll}
                return steps[state.stage](fixed, state, number)
            case "move":
                return driving.move(fixed, state, word)
            case "reverse":
                return driving.reverse(fixed, state, word)
            case "radio":
                return radio.obey(fixed, state, word)
            case "send":
                return radio.send(fixed, state, word)
            case "look":
                return fred.look(fixed, state)
            case "take":
                return roadblocks.take(state)
            case "block":
                return roadblocks.choose_square(fixed, state)
            case "place":
                return roadblocks.place(state, word)
            case "call":
                return arrest.call(fixed, state, number)
            case "backup":
                return arrest.play_backup(fixed, state, word)
            case "drive":
                return arrest.drive_off(fixed, state)
            case "stop":
                return driving.stop(fixed, state, word)
            case "door-kind":
                return driving.ask_door_colour(state, word)
            case "door-colour":
                return driving.offer_arrest(state, f"{state.door}-{word}")
            case "back":
                return turns.ask_roll(fixed, state) if question.kind == "place" else driving.ask_stop(state)
        if word not in state.clues.remaining(event.kind):
            raise Refused("not-now")
        return fred.deal(fixed, state, event.kind, word)

    def _leave(self, state: State, question: Question, seat: object) -> State:
        if not isinstance(seat, int) or seat not in state.playing:
            raise Refused("not-now")
        if len(state.playing) <= SEATS[0]:
            raise Refused("two-must-stay", seat)
        fixed = self._fixed
        state = turns.clear_seat(state, seat)
        if question.kind in _DEALT:
            return state
        if state.stage == "opening":
            return turns.go_on_opening(fixed, state)
        state = fred.learn(fixed, state, state.clues)
        if seat == state.seat:
            return turns.next_turn(fixed, state)
        # The leaver's square is free now, so the legal answers may have changed.
        match question.kind:
            case "roll" if state.stage == "drive":
                return turns.ask_roll(fixed, roadblocks.unjam(fixed, state))
            case "move":
                return driving.ask_move(fixed, state)
            case "send":
                return radio.order(fixed, state)
            case "place":
                return roadblocks.choose_square(fixed, state)
            case "radio":
                return driving.ask_radio(state)
            case "stop":
                return driving.ask_stop(state)
        return state

    def view(self, state: State, seat: int | None = None) -> PoliceView:
        # Every bot asks for its view after every event, and nearly all of it is the table's.
        latest = self._latest
        if latest is None or latest[0] is not state:
            latest = self._latest = state, self._with_hints(self._table_view(state))
        table = latest[1]
        if seat not in state.clues.informed or state.clues.public:
            return table
        own = table._replace(hideout=state.clues.seen_by(seat))
        return self._with_hints(own) if table.question and table.question.seat == seat else own

    def _with_hints(self, view: PoliceView) -> PoliceView:
        if view.question and view.question.seat in self._helped:
            return view._replace(hints=hints(self._fixed, view))
        return view

    def _table_view(self, state: State) -> PoliceView:
        clues, city = state.clues, self._fixed.city
        hideout = clues.seen_by(None)
        won = state.winner is not None
        return PoliceView(
            question=state.question,
            mover=None if state.stage == "opening" else state.seat,
            turns=state.turns,
            die=state.die,
            playing=state.playing,
            news=state.news,
            hints=(),
            winner=state.winner,
            stage=state.stage,
            opening=state.opening,
            cars=state.cars,
            routes=state.routes,
            roadblocks=state.roadblocks,
            depots=state.depots,
            holding=state.holding,
            backups=state.backups,
            card=state.card,
            under=state.deck.under,
            call=state.call,
            hideout=hideout,
            informed=clues.informed,
            fred=city.door(hideout.name) if city and clues.public else None,
            escapes=0 if "fred-stays" in self._fixed.house_rules else clues.escapes,
            hideouts=tuple(str(place.name) for place in (*clues.past, clues.hideout)) if won else (),
        )

    def undo_guard(self, before: State, event: Event, by_app: bool) -> Undo:
        question = before.question
        if question is None:
            return Undo.FREE
        if event.kind == ROLL and by_app and (before.stage == "arrest" or self._had_a_choice(question)):
            return Undo.NEVER
        tries_a_door = event.kind == "call" and question.kind == "arrest"
        if (event.kind == LOOK.kind or tries_a_door) and not before.clues.public:
            return Undo.ASK
        if event.kind == RADIO and by_app:  # the player has seen the top of the app's deck
            return Undo.ASK
        if event.kind in (RADIO, LEAVE, ROLL, *DECKS):
            shown = self.apply(before, event).clues.face_up - before.clues.face_up
            return Undo.ASK if shown else Undo.FREE
        return Undo.FREE

    def _had_a_choice(self, question: Question) -> bool:
        """Whether the player could have done something other than roll.

        Reversing with no map does not count: it is always offered, and only the family knows if it is
        allowed.
        """
        return any(
            answer.kind == "block" or answer.value is not None for answer in question.answers[len(DIE) :]
        )
