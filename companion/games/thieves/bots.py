"""Players that see their own seat's views, and remember as much of them as their level allows."""

from heapq import nlargest
from random import Random

from companion.engine.events import Event
from companion.engine.rules import Setup
from companion.games.parts import Bot
from companion.games.thieves.rules.contents import PASS, SWAP, card_cells
from companion.games.thieves.rules.routes import FAR, paths_of
from companion.games.thieves.rules.view import Cells, View

MEMORY = {"easy": 3, "medium": 8, "hard": 20, "smart": None}
"""For each level, how many of the most recently turned cards it remembers."""

# What a route is worth, where a target on it is worth 1.
_NEAR_TARGET = 0.7
_EACH_STEP_AWAY = 0.85
_NEAR_NEW_CARDS = 0.5
_WEIGHED = 60
"""Of more routes than this, only the richest are weighed for where they end."""


class MemoryBot(Bot):
    """Goes for the targets that it can place, and otherwise where they are most likely to be.

    Like a child, it forgets what a card was, the oldest first, but not that it was turned.
    """

    def __init__(self, setup: Setup, seat: int, rng: Random, memory: int | None) -> None:
        self._seat = seat
        self._rng = rng
        self._memory = memory
        self._helped = setup.players[seat].help != "none"
        self._cells = card_cells(setup.edition)
        self._paths = paths_of(setup.edition.board) if setup.edition.board else None
        self._cards: dict[str, str] = {}
        self._turned: set[str] = set()

    def observe(self, view: View) -> None:
        for kind, _seat, details in view.news:
            if kind == "turned" and details["cell"]:
                cell = str(details["cell"])
                self._turned.add(cell)
                self._cards.pop(cell, None)
                if cell not in view.emptied:
                    self._cards[cell] = str(details["card"])
                if self._memory is not None and len(self._cards) > self._memory:
                    del self._cards[next(iter(self._cards))]
            elif kind == "shifted":
                old, new = str(details["cell"]), str(details["to"])
                self._cards = {new if cell == old else cell: card for cell, card in self._cards.items()}
                self._turned = {new if cell == old else cell for cell in self._turned - {new}}
            elif kind == "moved":
                self._cards.clear()
                self._turned.clear()

    def choose(self, view: View) -> Event:
        assert view.question
        answers = list(view.question.answers)
        self._rng.shuffle(answers)
        if view.question.kind == "route":
            return self._best_route(answers, view)
        if view.question.kind in (PASS, SWAP):
            return max(answers, key=lambda answer: self._steps_to(str(answer.value), view))
        return answers[0]

    def _steps_to(self, card: str, view: View) -> int:
        here = view.route[-1] if view.mover == self._seat and view.route else view.pawns[self._seat]
        cell = next((cell for cell, seen in self._cards.items() if seen == card), None)
        return self._paths.distance(here, cell) if self._paths and here and cell else FAR

    def _best_route(self, answers: list[Event], view: View) -> Event:
        paths = self._paths
        assert paths
        placed, odds = self._beliefs(view)
        routes = {answer: answer.value for answer in answers if isinstance(answer.value, tuple)}

        def loot(route: Cells) -> float:
            return sum(odds.get(cell, 0) for cell in route) + sum(cell in route for cell in placed.values())

        if len(routes) > _WEIGHED:
            routes = dict(nlargest(_WEIGHED, routes.items(), key=lambda entry: loot(entry[1])))

        def worth(route: Cells) -> float:
            steps, total = paths.distances(route[-1]), loot(route)
            further = [steps[cell] for cell in placed.values() if cell not in route]
            if further:
                return total + _NEAR_TARGET * _EACH_STEP_AWAY ** min(further)
            around = sum(odd / steps[cell] ** 2 for cell, odd in odds.items() if cell not in route)
            return total + _NEAR_NEW_CARDS * around

        return max(routes, key=lambda answer: worth(routes[answer]))

    def _beliefs(self, view: View) -> tuple[dict[str, str], dict[str, float]]:
        """The cell of each target that it can place, and the odds of another target on the other cells."""
        wanted = [card for card in view.targets[self._seat] if card and card not in view.stolen[self._seat]]
        placed = {card: cell for cell, card in self._cards.items() if card in wanted}
        for hint in view.hints:
            if hint.kind == "hint-cell":
                placed[str(hint.details["card"])] = str(hint.details["cell"])
        lost = [card for card in wanted if card not in placed]
        unknown = [cell for cell in self._cells if cell not in self._cards and cell not in view.emptied]
        if not self._helped:
            return placed, spread(len(lost), unknown)
        odds: dict[str, float] = {}
        for card in lost:
            odds |= {
                cell: odds.get(cell, 0) + odd
                for cell, odd in spread(1, self._hinted_cells(card, unknown, view)).items()
            }
        return placed, odds

    def _hinted_cells(self, card: str, unknown: list[str], view: View) -> list[str]:
        """Where a target that it cannot place may lie, by what help has said of it."""
        told = {hint.kind: hint.details for hint in view.hints if hint.details["card"] == card}
        part = str(told["hint-part"]["part"]).split(",") if "hint-part" in told else unknown
        return [cell for cell in unknown if (cell in self._turned) == bool(told) and cell in part]


def spread(targets: int, cells: list[str]) -> dict[str, float]:
    return dict.fromkeys(cells, targets / len(cells)) if cells and targets else {}


def make_bot(level: str, setup: Setup, seat: int, rng: Random) -> Bot:
    return Bot(rng) if level == "random" else MemoryBot(setup, seat, rng, MEMORY[level])
