"""What the rulebook's game and the missions share: who plays, the roll, the walk and its cards."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache

from companion.engine.chance import Chance, die_chance
from companion.engine.errors import Refused
from companion.engine.events import DIE, END, JOIN, LEAVE, ROLL, STAND_IN, Event, Question
from companion.engine.rules import Setup, Undo
from companion.games.thieves.rules import walk
from companion.games.thieves.rules.cards import BoardCards
from companion.games.thieves.rules.contents import SEATS, all_cards, card_cells, corners
from companion.games.thieves.rules.hints import hints
from companion.games.thieves.rules.playable import require_playable
from companion.games.thieves.rules.routes import cards_on, paths_of
from companion.games.thieves.rules.state import Draft, Hands, State, Town, TurnState, put
from companion.games.thieves.rules.view import EMPTY, MOVED, PAWN, SHIFT, STOP, Cells, View

_NOTHING_AHEAD: tuple[Cells, ...] = ((),)


class TurnRules(ABC):
    """The shared rules. A subclass adds what the thieves are after, and how the game ends."""

    _goal: int
    """How many thefts win."""

    def __init__(self, setup: Setup) -> None:
        require_playable(setup)
        self._setup = setup
        self._cards = BoardCards(setup)
        self._paths = paths_of(setup.edition.board) if setup.edition.board else None
        self._leap = setup.options.get("leap", False)
        self._walk = self._paths and walk.Walk(self._paths, self._leap)
        self._helped = {
            seat: player.help for seat, player in enumerate(setup.players) if player.help != "none"
        }

    @abstractmethod
    def _next_question(self, draft: Draft) -> Question | None: ...

    @abstractmethod
    def _apply_card(self, draft: Draft, seat: int, cell: str | None, card: str) -> None:
        """What a card does once it is turned."""

    @abstractmethod
    def _wanted(self, state: State, seat: int) -> Sequence[str]:
        """The objects that help is given for."""

    def _opening_state(self, hands: Hands) -> State:
        edition, count = self._setup.edition, len(self._setup.players)
        playing = tuple(seat for seat, player in enumerate(self._setup.players) if not player.late)
        places = tuple(self._corners_for(seat) if seat in playing else () for seat in range(count))
        spare = max(0, len(card_cells(edition)) - all_cards(edition).total())
        return State(None, (), TurnState(), hands, Town(places, spare), playing, (0,) * count)

    def _corners_for(self, seat: int) -> Cells:
        """The corners that a seat may start from.

        A child's first step shows which one. A bot is given one.
        """
        edition, players, options, _mission = self._setup
        starts = corners(edition)
        usual = seat * len(starts) // sum(not player.late for player in players)
        starts = starts[usual:] + starts[:usual]
        is_given = players[seat].bot not in (None, STAND_IN) or options.get("set-corners")
        return tuple(starts[:1] if is_given and not players[seat].late else starts)

    def question(self, state: State) -> Question | None:
        return state.question

    def chance(self, state: State) -> Chance | None:
        question = state.question
        if question and question.kind == ROLL and question.seat is not None:
            # Turns stand in for rolls here. A second roll in one turn would give the same number.
            return die_chance(question.seat, state.turns[question.seat] - 1)
        return None

    def undo_guard(self, before: State, event: Event, by_app: bool) -> Undo:
        return Undo.FREE

    def view(self, state: State, seat: int | None = None) -> View:
        question, news, turn, hands, town, playing, turns, _first, winner, night = state
        asked = question.seat if question else None
        level = self._helped.get(asked) if asked is not None and seat in (None, asked) else None
        ways = turn.ways
        return View(
            question,
            turn.mover,
            sum(turns),
            turn.die,
            playing,
            news,
            hints(level, self._wanted(state, asked or 0), state, self._setup.edition.board) if level else (),
            winner,
            hands.targets,
            hands.stolen,
            self._goal,
            _pawns(town.places),
            town.places,
            town.emptied,
            ways[0].walked[0] if ways else None,
            ways[0].walked[1:] if ways else (),
            turn.to_turn,
            tuple({way.ahead: None for way in ways}) if len(ways) > 1 else _NOTHING_AHEAD,
            turn.step,
            self._steps_left(turn, town) if turn.die and question else 0,
            town.spare,
            night,
        )

    def _steps_left(self, turn: TurnState, town: Town) -> int:
        if not turn.ways:
            return (turn.die or 0) - len(turn.counted)
        walked, ahead, more = turn.ways[0]
        if self._leap:
            return len(turn.to_turn) + len(cards_on(ahead, town.emptied)) + more
        return len(ahead) + more + (len(walked) - walked.index(turn.to_turn[0]) if turn.to_turn else 0)

    def apply(self, state: State, event: Event) -> State:
        if state.question is None:
            raise Refused("game-over")
        draft = Draft(state)
        self._answer(draft, state.question, event)
        return draft.finish(self._next_question(draft))

    def _answer(self, draft: Draft, question: Question, event: Event) -> None:
        """Apply an event to the draft, or raise `Refused`. Each kind of event has its branch here."""
        kind, value = event
        asked, seat = question.kind, question.seat or 0
        if kind == asked == "card" and isinstance(value, str):
            self._cards.turn(draft, seat, question.cell, value)
            self._apply_card(draft, seat, question.cell, value)
        elif kind == asked == ROLL:
            self._roll(draft, seat, value)
        elif self._walk and kind == asked == "route" and isinstance(value, tuple) and value:
            self._walk.follow(draft, value)
        elif event == END and asked == END.kind:
            self._end_turn(draft, seat)
        elif kind == asked == "first" and type(value) is int and value in draft.playing:
            draft.first = value
            draft.tell("starts", value)
        elif self._walk and kind == "reach" and asked == "route" and isinstance(value, str | tuple) and value:
            self._walk.reach(draft, (value,) if isinstance(value, str) else value)
        elif self._walk and event == STOP and asked == "route":
            self._walk.stop(draft)
        elif event == STOP and event in question.answers:
            draft.turn = draft.turn._replace(counted=(None,) * (draft.turn.die or 0))
        elif event == MOVED and event in question.answers:
            draft.town = draft.town._replace(known={})
            draft.tell("moved", seat)
        elif event == EMPTY and event in question.answers:
            self._cards.find_empty(draft, seat, question.cell)
        elif kind == EMPTY.kind and asked in ("route", "card") and isinstance(value, str):
            self._cards.find_empty(draft, seat, value)
        elif kind == SHIFT and asked in (ROLL, END.kind) and isinstance(value, tuple) and len(value) == 2:
            self._cards.shift(draft, *value)
        elif kind == PAWN and asked == END.kind and value in draft.town.places[seat]:
            draft.turn = draft.turn._replace(
                ways=tuple(way for way in draft.turn.ways if way.walked[-1] == value)
            )
        elif kind == JOIN and asked == END.kind and type(value) is int and self._may_join(draft, value):
            draft.playing = tuple(sorted((*draft.playing, value)))
            walk.arrive(draft, value, self._corners_for(value))
            draft.tell("joined", value)
        elif kind == LEAVE and type(value) is int and value in draft.playing:
            self._leave(draft, value)
        else:
            raise Refused("not-now", question.seat)

    def _may_join(self, draft: Draft, seat: int) -> bool:
        players = self._setup.players
        return (
            0 <= seat < len(players)
            and players[seat].late
            and not draft.turns[seat]
            and seat not in draft.playing
        )

    def _leave(self, draft: Draft, seat: int) -> None:
        if len(draft.playing) <= SEATS.start:
            raise Refused("too-few", seat)
        draft.playing = tuple(other for other in draft.playing if other != seat)
        walk.arrive(draft, seat, ())
        draft.tell("left", seat)
        if seat == draft.turn.mover:
            self._begin_turn(draft, draft.left_of(seat))

    def _begin_turn(self, draft: Draft, seat: int) -> None:
        draft.turn = TurnState(seat)
        draft.turns = put(draft.turns, seat, draft.turns[seat] + 1)
        draft.tell("turn", seat)

    def _end_turn(self, draft: Draft, seat: int) -> None:
        self._begin_turn(draft, draft.left_of(seat))

    def _first_question(self, draft: Draft) -> Question:
        return Question("first", None, tuple(Event("first", seat) for seat in draft.playing))

    def _turn_question(self, draft: Draft, first: int) -> Question:
        """The next question of the turn: the roll, a card to turn, the route, or the end."""
        mover = draft.turn.mover
        if mover is None:
            mover = first if first in draft.playing else draft.left_of(first)
            self._begin_turn(draft, mover)
        turn, town = draft.turn, draft.town
        if turn.die is None:
            return Question(ROLL, mover, DIE)
        if turn.to_turn:
            return Question("card", mover, self._cards.answers(town.gone, town.spare), turn.to_turn[0])
        if self._paths is None:
            if len(turn.counted) < turn.die:
                return Question("card", mover, self._cards.answers(town.gone, 0))
            return Question(END.kind, mover, (END,))
        if question := walk.route_question(turn):
            return question
        ends = tuple({way.walked[-1]: None for way in turn.ways})
        walk.arrive(draft, mover, ends)
        return Question(END.kind, mover, (END,), ends[0] if len(ends) == 1 else None)

    def _roll(self, draft: Draft, seat: int, die: object) -> None:
        if type(die) is not int or not 1 <= die <= len(DIE):
            raise Refused("no-such-face", seat)
        draft.tell("rolled", seat, die=die)
        if self._walk:
            self._walk.set_out(draft, seat, die)
        else:
            draft.turn = TurnState(seat, die)


@lru_cache(maxsize=8)
def _pawns(places: tuple[Cells, ...]) -> tuple[str | None, ...]:
    return tuple([cells[0] if cells else None for cells in places])
