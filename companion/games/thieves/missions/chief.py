"""The chief's list. He knows only the cards that the table has turned."""

from companion.engine.edition import Edition
from companion.games.thieves.missions.plan import LIST, SANDMAN_WAITS, Plan
from companion.games.thieves.missions.riddles import riddle_for
from companion.games.thieves.rules.contents import card_cells, objects
from companion.games.thieves.rules.night import Night, Order
from companion.games.thieves.rules.routes import Paths
from companion.games.thieves.rules.state import Draft, State

_SMALL_TOWN = 30
"""In cells."""
_LEAST_CHOICE = 2


class Chief:
    def __init__(self, plan: Plan, goal: int, edition: Edition, paths: Paths) -> None:
        self._plan, self._goal, self._edition, self._paths = plan, goal, edition, paths
        self._objects = objects(edition)
        self._some_way = 2 if len(card_cells(edition)) < _SMALL_TOWN else 3

    def wants_the_prize(self, night: Night) -> bool:
        return self._plan.prize and len(night.sack) >= self._goal - 1

    def unlisted(self, draft: Draft | State) -> list[str]:
        """The objects on the board that fill no order."""
        taken = {*draft.town.gone, *(card for order in draft.night.orders for card in order.cards)}
        return [card for card in self._objects if card not in taken]

    def choices(self, draft: Draft | State) -> list[str]:
        """The objects that the chief may ask for now.

        If no object that was seen lies far enough away he waits, unless his list is empty.
        """
        night = draft.night
        if not night.calls or len(night.orders) >= (1 if self.wants_the_prize(night) else LIST):
            return []
        unlisted = self.unlisted(draft)
        seen = {card: cell for cell, card in draft.town.known.items() if card in unlisted}
        steps = {
            card: {seat: self._paths.nearest(draft.town.places[seat], cell) for seat in draft.playing}
            for card, cell in seen.items()
            if cell not in night.last_route and cell != night.watchman
        }
        far = [card for card in steps if min(steps[card].values()) >= self._some_way]
        # So that the youngest steals too, he looks first around the thief who has stolen least.
        fewest = min(len(draft.hands.stolen[seat]) for seat in draft.playing)
        behind = [seat for seat in draft.playing if len(draft.hands.stolen[seat]) == fewest]
        theirs = [
            card for card in far if min(steps[card][seat] for seat in behind) == min(steps[card].values())
        ]
        if not far:
            return [] if night.orders else list(steps) or unlisted
        # A gang that is ahead of the clock gets the far half, and one that is behind it the near half.
        is_ahead = len(night.sack) * night.length > night.spent * self._goal
        ranked = sorted(theirs or far, key=lambda card: min(steps[card].values()), reverse=is_ahead)
        return ranked[: max(_LEAST_CHOICE, len(ranked) // 2)]

    def call(self, draft: Draft, card: str) -> None:
        plan, night = self._plan, draft.night
        prize = self.wants_the_prize(night)
        riddle, cards = riddle_for(card, self._edition) if plan.riddles and night.called else ("", (card,))
        seen = card in draft.town.known.values()
        sandman = SANDMAN_WAITS if plan.sandman and seen and not prize and night.called % 3 == 1 else 0
        listed = self.unlisted(draft)
        cards = tuple(answer for answer in cards if answer in listed)
        order = Order(
            night.called, cards, sum(draft.turns), seen, riddle, sandman, plan.heavy or prize, prize
        )
        draft.night = night._replace(
            orders=(*night.orders, order), called=night.called + 1, calls=night.calls - 1
        )
        if riddle:
            draft.tell("ordered", None, order=order.number, riddle=riddle)
        else:
            draft.tell("ordered", None, order=order.number, card=card)
