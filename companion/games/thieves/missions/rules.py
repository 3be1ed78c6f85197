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
from companion.games.thieves.rules.turns import TurnRules

HOUSE_RULES = (LONGER, "set-corners")
_CALLS_A_TURN = 2


class BeforeDawn(TurnRules):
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

    def _is_dark(self, order: Order, draft: Draft | State) -> bool:
        return self._plan.blackout and sum(draft.turns) not in (order.turn, draft.night.torch)

    def _wanted(self, state: State, seat: int) -> Sequence[str]:
        """Help is given for the nearest object only, because three reminders would take too long to say."""
        listed = [card for order in state.night.orders if not order.tried for card in order.cards]
        return nearest_first(listed, state, self._board)[:1]

    def _answer(self, draft: Draft, question: Question, event: Event) -> None:
        if event.kind == question.kind == ORDER:
            if event not in question.answers:
                raise Refused("not-now")
            self._chief.call(draft, str(event.value))
        elif event == TORCH and event in question.answers:
            draft.night = draft.night._replace(torch=sum(draft.turns))
            patrol.lose_time(draft, TORCH_COST)
            draft.tell("torch", question.seat)
        else:
            super()._answer(draft, question, event)
            if not draft.night.outcome:
                patrol.watch_the_mover(draft)

    def _apply_card(self, draft: Draft, seat: int, cell: str | None, card: str) -> None:
        assert cell
        order = next((order for order in draft.night.orders if card in order.cards), None)
        if self._setup.edition.cards[card].effect:
            draft.tell("police-noise" if self._make_noise(draft, cell) else "police-asleep", seat)
        elif order and not order.heavy:
            steal(draft, seat, cell, card)
            self._fill(draft, order, seat, cell, card)
        elif order and (friend := self._friend_near(draft, seat, cell)) is not None:
            steal(draft, seat, cell, card, other=friend)
            self._fill(draft, order, seat, cell, card)
        elif order:
            orders = tuple(one._replace(tried=True) if one == order else one for one in draft.night.orders)
            draft.night = draft.night._replace(orders=orders)
            draft.tell("too-heavy", seat, card=card, cell=cell)

    def _make_noise(self, draft: Draft, cell: str) -> bool:
        """Make a noise on a cell. Returns False if nobody is there to hear it."""
        if draft.night.watchman:
            draft.night = draft.night._replace(noise=cell)
        return draft.night.watchman is not None

    def _friend_near(self, draft: Draft, seat: int, cell: str) -> int | None:
        steps = {
            other: self._streets.nearest(draft.town.places[other], cell)
            for other in draft.playing
            if other != seat
        }
        # A pawn that has not set out yet could be in any corner.
        near = [
            other
            for other in steps
            if steps[other] <= LIFTING_REACH and (draft.turns[other] or len(draft.town.places[other]) == 1)
        ]
        return min(near, key=steps.__getitem__, default=None)

    def _fill(self, draft: Draft, order: Order, seat: int, cell: str, card: str) -> None:
        night = draft.night
        orders = tuple(other for other in night.orders if other != order)
        draft.night = night = night._replace(orders=orders, sack=(*night.sack, card))
        if order.prize if self._plan.prize else len(night.sack) == self._goal:
            close = Countdown(night.length - night.spent, night.length).is_late
            draft.night = night._replace(
                orders=(), outcome=Outcome(Ending.WON_TOGETHER, draft.playing, close)
            )
            draft.tell("won", seat)
            walk.halt(draft, seat, cell)
            return
        if order.sandman:
            draft.night = draft.night._replace(spent=max(0, night.spent - SANDMAN_GIFT))
            draft.tell("sandman", seat)
        if night.dog and night.hunted != seat:
            draft.night = draft.night._replace(hunted=seat)
            draft.tell("dog-scent", seat)
        if self._thefts_creak and self._make_noise(draft, cell):
            draft.tell("creak", seat)
        if len(night.sack) == self._goal - 1 and not self._plan.prize:
            draft.tell("one-to-go", seat)

    def _end_turn(self, draft: Draft, seat: int) -> None:
        night = draft.night
        draft.night = night._replace(spent=night.spent + 1, last_route=draft.turn.ways[0].walked)
        if draft.night.spent == night.length:
            self._dawn(draft)
            return
        if any(order.sandman == 1 for order in night.orders):
            draft.tell("sandman-gone", None)
        orders = tuple(order._replace(sandman=max(0, order.sandman - 1)) for order in night.orders)
        draft.night = draft.night._replace(orders=orders)
        patrol.watchman_walks(draft, self._streets, seat)
        super()._end_turn(draft, seat)

    def _begin_turn(self, draft: Draft, seat: int) -> None:
        patrol.dog_runs(draft, self._streets, seat)
        night = draft.night
        if self._chief.wants_the_prize(night):
            night = night._replace(orders=tuple(order for order in night.orders if order.prize))
        draft.night = night._replace(calls=_CALLS_A_TURN if night.called else 1, spotted=False)
        super()._begin_turn(draft, seat)

    def _leave(self, draft: Draft, seat: int) -> None:
        if draft.night.hunted == seat:
            draft.night = draft.night._replace(hunted=None)
        super()._leave(draft, seat)

    def _dawn(self, draft: Draft) -> None:
        """The mission is lost. The chief reveals where the nearest object on his list lay."""
        night, town = draft.night, draft.town
        draft.night = night._replace(outcome=Outcome(Ending.LOST, (), len(night.sack) >= self._goal - 1))
        draft.tell("dawn", None)
        pawns = tuple(cell for places in town.places for cell in places)
        cells = [
            cell for cell, card in town.known.items() if any(card in order.cards for order in night.orders)
        ]
        if cells:
            cell = min(cells, key=lambda cell: self._streets.nearest(pawns, cell))
            draft.tell("missed", None, card=town.known[cell], cell=cell)

    def _next_question(self, draft: Draft) -> Question | None:
        if draft.night.outcome:
            return None
        if draft.first is None:
            return self._first_question(draft)
        question = self._turn_question(draft, draft.first)
        if question.kind == ROLL and self._chief.choices(draft):
            # Every object is listed, since his true choices would tell which cards were seen, and where.
            return Question(ORDER, None, _orders(self._chief.unlisted(draft)))
        if question.kind in (ROLL, "route") and any(
            self._is_dark(order, draft) for order in draft.night.orders
        ):
            return question._replace(answers=(*question.answers, TORCH))
        return question


def _orders(cards: Sequence[str]) -> tuple[Event, ...]:
    return tuple([Event(ORDER, card) for card in cards])
