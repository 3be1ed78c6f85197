"""The rules of the rulebook's game. `view.py` lists its questions, events and news.

`turns.py` has the rules that the missions share. This file adds the targets, the police cards and the win. A
house rule is listed in `OPTIONS` in `words/phrases.py`, and read from `setup.options`, as `calm` is below.
One about the roll or the walk goes in `turns.py`, as `leap` does. A mission ignores it unless it is in
`HOUSE_RULES` in `missions/rules.py`.
"""

from collections.abc import Sequence

from companion.engine.chance import Chance
from companion.engine.errors import Refused
from companion.engine.events import LOT, Event, Question
from companion.engine.rules import Setup, Undo
from companion.games.thieves.rules import targets, walk
from companion.games.thieves.rules.cards import steal, take_off
from companion.games.thieves.rules.contents import HAND, PASS, SWAP, objects
from companion.games.thieves.rules.state import Draft, Hands, State
from companion.games.thieves.rules.turns import TurnRules
from companion.games.thieves.rules.view import TARGETS

SHORT_GOAL = 2
_DECKS = {"target": TARGETS, "first": LOT}
_CARD_CHOICES = {
    "target": (targets.take_top, "not-in-pile"),
    PASS: (targets.give, "not-your-target"),
    SWAP: (targets.put_under, "not-your-target"),
}


class Thieves(TurnRules):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._goal = SHORT_GOAL if setup.options.get("short") else HAND

    def start(self) -> State:
        count = len(self._setup.players)
        state = self._opening_state(
            Hands(((None,) * HAND,) * count, ((),) * count, objects(self._setup.edition))
        )
        return state._replace(question=self._next_question(Draft(state)))

    def chance(self, state: State) -> Chance | None:
        question = state.question
        if question and (deck := _DECKS.get(question.kind)):
            return Chance(deck, deck, question.answers)
        return super().chance(state)

    def undo_guard(self, before: State, event: Event, by_app: bool) -> Undo:
        """The parent must allow the undo of a swap's draw: the player has seen the top of the pile."""
        peeked = by_app and event.kind == "target" and before.turn.mover is not None
        return Undo.ASK if peeked else Undo.FREE

    def _answer(self, draft: Draft, question: Question, event: Event) -> None:
        kind, card = event
        if kind == question.kind and kind in _CARD_CHOICES and isinstance(card, str):
            play, refusal = _CARD_CHOICES[kind]
            if event not in question.answers:
                raise Refused(refusal, question.seat)
            play(draft, question.seat or 0, card)
        else:
            super()._answer(draft, question, event)

    def _apply_card(self, draft: Draft, seat: int, cell: str | None, card: str) -> None:
        options, effect = self._setup.options, self._setup.edition.cards[card].effect
        if effect:
            asleep = options.get("calm")
            draft.turn = draft.turn._replace(police="" if asleep else effect)
            draft.tell("police-asleep" if asleep else f"police-{effect}", seat)
            if options.get("police-once"):
                take_off(draft, cell, card)
                draft.tell("police-gone", seat, cell=cell)
        elif card in draft.hands.targets[seat]:
            steal(draft, seat, cell, card)
            if len(draft.hands.stolen[seat]) == self._goal:
                draft.winner = seat
                draft.tell("won", seat)
                walk.halt(draft, seat, cell)

    def _wanted(self, state: State, seat: int) -> Sequence[str]:
        return state.hands.wanted(seat)

    def _may_join(self, draft: Draft, seat: int) -> bool:
        return super()._may_join(draft, seat) and len(draft.hands.pile) + len(draft.hands.under) >= HAND

    def _leave(self, draft: Draft, seat: int) -> None:
        super()._leave(draft, seat)
        targets.give_up(draft, seat)

    def _next_question(self, draft: Draft) -> Question | None:
        if draft.winner is not None:
            return None
        if draft.first is None:
            return self._first_question(draft)
        dealing = draft.turn.mover is None or any(None in draft.hands.targets[seat] for seat in draft.playing)
        if (dealing or draft.turn.police) and (question := targets.next_question(draft)):
            return question
        return self._turn_question(draft, draft.first)
