"""The rules of Before Dawn. `view.py` lists what they add to the rulebook's questions and news."""

from collections.abc import Sequence

from companion.engine.chance import Chance
from companion.engine.errors import BadInput, Refused
from companion.engine.events import ROLL, Event, Question
from companion.engine.outcome import Ending, Outcome
from companion.engine.rules import Setup
from companion.games.missions import LONGER, Countdown
from companion.games.thieves.missions import patrol
from companion.games.thieves.missions.chief import Chief
from companion.games.thieves.missions.plan import LIFTING_REACH, SANDMAN_GIFT, TORCH_COST, Plan
from companion.games.thieves.missions.view import ORDER, TORCH, NightView
from companion.games.thieves.rules import walk
from companion.games.thieves.rules.cards import steal
from companion.games.thieves.rules.contents import card_cells
from companion.games.thieves.rules.hints import nearest_first
from companion.games.thieves.rules.night import Night, Order
from companion.games.thieves.rules.routes import paths_of
from companion.games.thieves.rules.state import Draft, Hands, State
from companion.games.thieves.rules.turns import Turns

HOUSE_RULES = (LONGER, "set-corners")
_CALLS_A_TURN = 2


class BeforeDawn(Turns):
    def __init__(self, setup: Setup, plan: Plan) -> None:
        super().__init__(
            setup._replace(options={rule: setup.options.get(rule, False) for rule in HOUSE_RULES})
        )
        edition = setup.edition
        if edition.board is None:
            raise BadInput("a mission needs a map of the board")
        self._plan, self._board, self._streets = plan, edition.board, paths_of(edition.board)
        thieves = sum(not player.late for player in setup.players)
        self._goal, self._length = plan.size(edition, thieves, setup.options.get(LONGER, False))
        self._chief = Chief(plan, self._goal, edition, self._streets)
        self._thefts_creak = not any(card.effect for card in edition.cards.values())
        """In a box with no police card, nothing else would wake the watchman."""

    def start(self) -> State:
        plan, nothing = self._plan, ((),) * len(self._setup.players)
        lodge = self._streets.middle(card_cells(self._setup.edition)) if plan.watchman or plan.dog else None
        night = Night(
            self._length, calls=1, watchman=lodge if plan.watchman else None, dog=lodge if plan.dog else None
        )
        state = self._opening_state(Hands(nothing, nothing, ()))._replace(night=night)
        return state._replace(question=self._next_question(Draft(state)))

    def chance(self, state: State) -> Chance | None:
        question = state.question
        if question and question.kind == "first":
            return Chance("first", "first", question.answers)
        if question and question.kind == ORDER:
            return Chance(ORDER, f"{ORDER}/{state.night.called}", _orders(self._chief.choices(state)))
        return super().chance(state)

    def view(self, state: State, seat: int | None = None) -> NightView:
        night = state.night
        if self._plan.blackout or night.outcome or any(order.tried for order in night.orders):
            state = state._replace(
                night=night._replace(orders=tuple(self._shown(order, state) for order in night.orders))
            )
        return NightView._make(super().view(state, seat))

    def _shown(self, order: Order, state: State) -> Order:
        if order.tried or state.night.outcome:
            cells = (cell for cell, card in state.town.known.items() if card in order.cards)
            return order._replace(cell=next(cells, None))
        return order._replace(cards=()) if self._is_dark(order, state) else order

    def _is_dark(self, order: Order, game: Draft | State) -> bool:
        return self._plan.blackout and sum(game.turns) not in (order.turn, game.night.torch)

    def _wanted(self, state: State, seat: int) -> Sequence[str]:
        """Only the nearest: nearly all of the list has been seen, and three reminders would be a speech."""
        listed = [card for order in state.night.orders if not order.tried for card in order.cards]
        return nearest_first(listed, state, self._board)[:1]

    def _answer(self, game: Draft, question: Question, event: Event) -> None:
        if event.kind == question.kind == ORDER:
            if event not in question.answers:
                raise Refused("not-now")
            self._chief.call(game, str(event.value))
        elif event == TORCH and event in question.answers:
            game.night = game.night._replace(torch=sum(game.turns))
            patrol.lose_time(game, TORCH_COST)
            game.tell("torch", question.seat)
        else:
            super()._answer(game, question, event)
            if not game.night.outcome:
                patrol.watch_the_mover(game)

    def _act(self, game: Draft, seat: int, cell: str | None, card: str) -> None:
        assert cell
        order = next((order for order in game.night.orders if card in order.cards), None)
        if self._setup.edition.cards[card].effect:
            game.tell("police-noise" if self._make_noise(game, cell) else "police-asleep", seat)
        elif order and not order.heavy:
            steal(game, seat, cell, card)
            self._fill(game, order, seat, cell, card)
        elif order and (friend := self._friend_near(game, seat, cell)) is not None:
            steal(game, seat, cell, card, other=friend)
            self._fill(game, order, seat, cell, card)
        elif order:
            orders = tuple(one._replace(tried=True) if one == order else one for one in game.night.orders)
            game.night = game.night._replace(orders=orders)
            game.tell("too-heavy", seat, card=card, cell=cell)

    def _make_noise(self, game: Draft, cell: str) -> bool:
        """False where there is nobody to hear it."""
        if game.night.watchman:
            game.night = game.night._replace(noise=cell)
        return game.night.watchman is not None

    def _friend_near(self, game: Draft, seat: int, cell: str) -> int | None:
        steps = {
            other: self._streets.nearest(game.town.places[other], cell)
            for other in game.playing
            if other != seat
        }
        # A pawn that has not set out yet could be in any corner.
        near = [
            other
            for other in steps
            if steps[other] <= LIFTING_REACH and (game.turns[other] or len(game.town.places[other]) == 1)
        ]
        return min(near, key=steps.__getitem__, default=None)

    def _fill(self, game: Draft, order: Order, seat: int, cell: str, card: str) -> None:
        night = game.night
        orders = tuple(other for other in night.orders if other != order)
        game.night = night = night._replace(orders=orders, sack=(*night.sack, card))
        if order.prize if self._plan.prize else len(night.sack) == self._goal:
            close = Countdown(night.length - night.spent, night.length).is_late
            game.night = night._replace(orders=(), outcome=Outcome(Ending.WON_TOGETHER, game.playing, close))
            game.tell("won", seat)
            walk.halt(game, seat, cell)
            return
        if order.sandman:
            game.night = game.night._replace(spent=max(0, night.spent - SANDMAN_GIFT))
            game.tell("sandman", seat)
        if night.dog and night.hunted != seat:
            game.night = game.night._replace(hunted=seat)
            game.tell("dog-scent", seat)
        if self._thefts_creak and self._make_noise(game, cell):
            game.tell("creak", seat)
        if len(night.sack) == self._goal - 1 and not self._plan.prize:
            game.tell("one-to-go", seat)

    def _end_turn(self, game: Draft, seat: int) -> None:
        night = game.night
        game.night = night._replace(spent=night.spent + 1, last_route=game.turn.ways[0].walked)
        if game.night.spent == night.length:
            self._dawn(game)
            return
        if any(order.sandman == 1 for order in night.orders):
            game.tell("sandman-gone", None)
        orders = tuple(order._replace(sandman=max(0, order.sandman - 1)) for order in night.orders)
        game.night = game.night._replace(orders=orders)
        patrol.watchman_walks(game, self._streets, seat)
        super()._end_turn(game, seat)

    def _begin_turn(self, game: Draft, seat: int) -> None:
        patrol.dog_runs(game, self._streets, seat)
        night = game.night
        if self._chief.wants_the_prize(night):
            night = night._replace(orders=tuple(order for order in night.orders if order.prize))
        game.night = night._replace(calls=_CALLS_A_TURN if night.called else 1, spotted=False)
        super()._begin_turn(game, seat)

    def _leave(self, game: Draft, seat: int) -> None:
        if game.night.hunted == seat:
            game.night = game.night._replace(hunted=None)
        super()._leave(game, seat)

    def _dawn(self, game: Draft) -> None:
        """The chief owns up to where the nearest object of his list lay."""
        night, town = game.night, game.town
        game.night = night._replace(outcome=Outcome(Ending.LOST, (), len(night.sack) >= self._goal - 1))
        game.tell("dawn", None)
        pawns = tuple(cell for places in town.places for cell in places)
        cells = [
            cell for cell, card in town.known.items() if any(card in order.cards for order in night.orders)
        ]
        if cells:
            cell = min(cells, key=lambda cell: self._streets.nearest(pawns, cell))
            game.tell("missed", None, card=town.known[cell], cell=cell)

    def _next_question(self, game: Draft) -> Question | None:
        if game.night.outcome:
            return None
        if game.first is None:
            return self._first_question(game)
        question = self._turn_question(game, game.first)
        if question.kind == ROLL and self._chief.choices(game):
            # Every object is listed, since his true choices would tell which cards were seen, and where.
            return Question(ORDER, None, _orders(self._chief.unlisted(game)))
        if question.kind in (ROLL, "route") and any(
            self._is_dark(order, game) for order in game.night.orders
        ):
            return question._replace(answers=(*question.answers, TORCH))
        return question


def _orders(cards: Sequence[str]) -> tuple[Event, ...]:
    return tuple([Event(ORDER, card) for card in cards])
