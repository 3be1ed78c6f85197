"""The rules of the thieves game. `view.py` lists the questions, the events and the news."""

from functools import cache, lru_cache

from companion.engine.chance import Chance, die_chance
from companion.engine.errors import Refused
from companion.engine.events import DIE, END, LEAVE, LOT, ROLL, Event, Question
from companion.engine.rules import Setup, Undo
from companion.games.thieves import targets, walk
from companion.games.thieves.box import HAND, PASS, SEATS, START, SWAP, all_cards, card_cells, objects
from companion.games.thieves.check import require_playable
from companion.games.thieves.hints import hints
from companion.games.thieves.routes import Way, cards_on, paths_of
from companion.games.thieves.state import Draft, Hands, State, Town, Turn, put
from companion.games.thieves.view import EMPTY, MOVED, STOP, TARGETS, Cells, View

SHORT_GOAL = 2


class Thieves:
    def __init__(self, setup: Setup) -> None:
        require_playable(setup)
        self._setup = setup
        self._cards = setup.edition.cards
        self._paths = paths_of(setup.edition.board) if setup.edition.board else None
        self._goal = SHORT_GOAL if setup.options.get("short") else HAND
        self._leap = setup.options.get("leap", False)
        self._helped = {
            seat: player.help for seat, player in enumerate(setup.players) if player.help != "none"
        }
        self._card_answers = lru_cache(maxsize=16)(self._list_card_answers)

    def start(self) -> State:
        edition, count = self._setup.edition, len(self._setup.players)
        corners = edition.board.with_role(START) if edition.board else ()
        places = tuple((corners[seat * len(corners) // count],) if corners else () for seat in range(count))
        spare = max(0, len(card_cells(edition)) - all_cards(edition).total())
        hands = Hands(((None,) * HAND,) * count, ((),) * count, objects(edition))
        state = State(None, (), Turn(), hands, Town(places, spare), tuple(range(count)), (0,) * count)
        return state._replace(question=self._next_question(Draft(state)))

    def question(self, state: State) -> Question | None:
        return state.question

    def chance(self, state: State) -> Chance | None:
        match state.question:
            case ("roll", int(seat), _, _):
                return die_chance(seat, state.turns[seat] - 1)
            case ("target", _, answers, _):
                return Chance(TARGETS, TARGETS, answers)
            case ("first", _, answers, _):
                return Chance(LOT, LOT, answers)
        return None

    def undo_guard(self, before: State, event: Event, by_app: bool) -> Undo:
        """Whoever takes back the draw of a swap has seen the top of the pile."""
        peeked = by_app and event.kind == "target" and before.turn.mover is not None
        return Undo.ASK if peeked else Undo.FREE

    def view(self, state: State, seat: int | None = None) -> View:
        question, news, turn, hands, town, playing, turns, _first, winner = state
        asked = question.seat if question else None
        helped = asked in self._helped and seat in (None, asked)
        ways = turn.ways
        return View(
            question,
            turn.mover,
            sum(turns),
            turn.die,
            playing,
            news,
            hints(self._helped[asked], state, self._paths) if helped and asked is not None else (),
            winner,
            hands.targets,
            hands.stolen,
            self._goal,
            _pawns(town.places),
            town.places,
            town.emptied,
            ways[0].walked[1:] if ways else (),
            turn.to_turn,
            tuple(dict.fromkeys([way.ahead for way in ways])) if len(ways) > 1 else _NOTHING_AHEAD,
            self._steps_left(turn, town) if turn.die and question else 0,
            town.spare,
        )

    def _steps_left(self, turn: Turn, town: Town) -> int:
        if not turn.ways:
            return (turn.die or 0) - len(turn.counted)
        walked, ahead = turn.ways[0]
        if self._leap:
            return len(turn.to_turn) + len(cards_on(ahead, town.emptied))
        return len(ahead) + (len(walked) - walked.index(turn.to_turn[0]) if turn.to_turn else 0)

    def apply(self, state: State, event: Event) -> State:
        if state.question is None:
            raise Refused("game-over")
        game = Draft(state)
        self._answer(game, state.question, event)
        return game.asking(self._next_question(game))

    def _answer(self, game: Draft, question: Question, event: Event) -> None:
        kind, value = event
        asked, seat = question.kind, question.seat or 0
        if kind == asked == "card" and isinstance(value, str):
            self._turn_card(game, seat, question.cell, value)
        elif kind == asked == ROLL:
            self._roll(game, seat, value)
        elif kind == asked == "route" and isinstance(value, tuple) and value:
            walk.follow(game, value)
        elif event == END and asked == END.kind:
            _begin_turn(game, game.left_of(seat))
        elif kind == asked and kind in _CARD_CHOICES and isinstance(value, str):
            play, refusal = _CARD_CHOICES[kind]
            if event not in question.answers:
                raise Refused(refusal, seat)
            play(game, seat, value)
        elif kind == asked == "first" and type(value) is int and value in game.playing:
            game.first = value
            game.tell("starts", value)
        elif kind == "reach" and asked == "route" and isinstance(value, str):
            walk.reach(game, value)
        elif event == STOP and asked == "route":
            walk.stop(game)
        elif event == STOP and event in question.answers:
            game.turn = game.turn._replace(counted=(None,) * (game.turn.die or 0))
        elif event == MOVED and event in question.answers:
            game.town = game.town._replace(known={})
            game.tell("moved", seat)
        elif event == EMPTY and event in question.answers:
            self._find_empty(game, seat, question.cell)
        elif kind == EMPTY.kind and asked in ("route", "card") and isinstance(value, str):
            self._find_empty(game, seat, value)
        elif kind == LEAVE and type(value) is int and value in game.playing:
            _leave(game, value)
        else:
            raise Refused("not-now", question.seat)

    def _next_question(self, game: Draft) -> Question | None:
        if game.winner is not None:
            return None
        if game.first is None:
            return Question("first", None, tuple(Event("first", seat) for seat in game.playing))
        dealing = game.turn.mover is None or None in game.hands.targets[game.turn.mover]
        if (dealing or game.turn.police) and (question := targets.next_question(game)):
            return question
        mover = game.turn.mover
        if mover is None:
            mover = game.first if game.first in game.playing else game.left_of(game.first)
            _begin_turn(game, mover)
        turn, town = game.turn, game.town
        if turn.die is None:
            return Question(ROLL, mover, DIE)
        if turn.to_turn:
            return Question("card", mover, self._card_answers(town.gone, town.spare), turn.to_turn[0])
        if self._paths is None:
            if len(turn.counted) < turn.die:
                return Question("card", mover, self._card_answers(town.gone, 0))
            return Question(END.kind, mover, (END,))
        if question := walk.route_question(turn):
            return question
        ends = tuple(dict.fromkeys([way.walked[-1] for way in turn.ways]))
        walk.arrive(game, mover, ends)
        return Question(END.kind, mover, (END,), ends[0] if len(ends) == 1 else None)

    def _list_card_answers(self, gone: tuple[str, ...], spare: int) -> tuple[Event, ...]:
        """Every card still on the board: a shorter list would tell what the app remembers."""
        cards = [_card_event(name) for name, card in self._cards.items() if card.copies > gone.count(name)]
        if self._paths is None:
            return (*cards, STOP if self._leap else EMPTY)
        return (*cards, EMPTY, MOVED) if spare else (*cards, MOVED)

    def _roll(self, game: Draft, seat: int, die: object) -> None:
        if type(die) is not int or not 1 <= die <= len(DIE):
            raise Refused("no-such-face", seat)
        game.tell("rolled", seat, die=die)
        if self._paths is None:
            game.turn = Turn(seat, die)
            return
        leaping = game.town.emptied if self._leap else ()
        ways = [way for place in game.town.places[seat] for way in self._paths.ways(place, die, leaping)]
        walk.set_out(game, die, tuple(ways))

    def _turn_card(self, game: Draft, seat: int, cell: str | None, card: str) -> None:
        if cell is None or game.town.known.get(cell) != card:
            self._learn(game, seat, cell, card)
        game.tell("turned", seat, card=card, cell=cell)
        effect = self._cards[card].effect
        asleep = self._setup.options.get("calm")
        mover, die, ways, to_turn, chose, counted, _police, _given = game.turn
        counted = counted if cell else (*counted, card)
        game.turn = Turn(mover, die, ways, to_turn[1:], chose, counted, "" if asleep else effect)
        if effect:
            game.tell("police-asleep" if asleep else f"police-{effect}", seat)
            if self._setup.options.get("police-once"):
                _take_off(game, cell, card)
                game.tell("police-gone", seat, cell=cell)
        elif card in game.hands.targets[seat]:
            self._steal(game, seat, cell, card)

    def _learn(self, game: Draft, seat: int, cell: str | None, card: str) -> None:
        """Remember a card, unless it cannot be there. A refusal never says what was expected."""
        if card not in self._cards:
            raise Refused("no-such-card", seat)
        face, known = self._cards[card], game.town.known
        on_board = face.copies - game.town.gone.count(card)
        if on_board == 0:
            raise Refused("already-gone", seat, card=card)
        if cell is None:
            leaves = face.effect and self._setup.options.get("police-once")
            if not leaves and game.turn.counted.count(card) >= on_board:
                raise Refused("turned-twice", seat, card=card)
        elif cell in known:
            raise Refused("other-card", seat)
        elif list(known.values()).count(card) >= on_board:
            raise Refused("too-many-police" if face.effect else "two-places", seat, card=card)
        game.town = game.town._replace(known={**known, cell or card: card})

    def _steal(self, game: Draft, seat: int, cell: str | None, card: str) -> None:
        _take_off(game, cell, card)
        loot = (*game.hands.stolen[seat], card)
        game.hands = game.hands._replace(stolen=put(game.hands.stolen, seat, loot))
        game.tell("stole", seat, card=card, cell=cell)
        if len(loot) == self._goal:
            game.winner = seat
            game.tell("won", seat)
            if cell:
                walked = game.turn.ways[0].walked
                game.turn = Turn(seat, game.turn.die, (Way(walked[: walked.index(cell) + 1], ()),))
                walk.arrive(game, seat, (cell,))

    def _find_empty(self, game: Draft, seat: int, cell: str | None) -> None:
        """A step with no card where there is no map, or a cell that a small deck left bare."""
        turn, town = game.turn, game.town
        if cell is None:
            game.turn = turn._replace(counted=(*turn.counted, None))
        elif not town.spare or cell in town.emptied or cell not in card_cells(self._setup.edition):
            raise Refused("not-now", seat)
        elif cell in town.known:
            raise Refused("other-card", seat)
        else:
            game.town = town._replace(spare=town.spare - 1, emptied=(*town.emptied, cell))
            game.turn = turn._replace(to_turn=cards_on(turn.to_turn, (cell,)))
        game.tell("empty", seat, cell=cell)


_CARD_CHOICES = {
    "target": (targets.take_top, "not-in-pile"),
    PASS: (targets.give, "not-your-target"),
    SWAP: (targets.put_under, "not-your-target"),
}
_NOTHING_AHEAD: tuple[Cells, ...] = ((),)


@cache
def _card_event(card: str) -> Event:
    return Event("card", card)


@lru_cache(maxsize=8)
def _pawns(places: tuple[Cells, ...]) -> tuple[str | None, ...]:
    return tuple([cells[0] if cells else None for cells in places])


def _begin_turn(game: Draft, seat: int) -> None:
    game.turn = Turn(seat)
    game.turns = put(game.turns, seat, game.turns[seat] + 1)
    game.tell("turn", seat)


def _take_off(game: Draft, cell: str | None, card: str) -> None:
    places, spare, emptied, gone, known = game.town
    known = {place: seen for place, seen in known.items() if place != (cell or card)}
    game.town = Town(places, spare, (*emptied, cell) if cell else emptied, (*gone, card), known)


def _leave(game: Draft, seat: int) -> None:
    if len(game.playing) <= SEATS.start:
        raise Refused("too-few", seat)
    game.playing = tuple(other for other in game.playing if other != seat)
    targets.give_up(game, seat)
    walk.arrive(game, seat, ())
    game.tell("left", seat)
    if seat == game.turn.mover:
        _begin_turn(game, game.left_of(seat))
