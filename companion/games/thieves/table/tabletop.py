"""The deal on a table that is not real, for simulations and the practice table."""

from collections.abc import Iterable, Mapping
from random import Random

from companion.engine.events import Event
from companion.engine.rules import Setup
from companion.games.parts import Tabletop
from companion.games.thieves.rules.contents import all_cards, card_cells
from companion.games.thieves.rules.view import DOWN, EMPTY, STOP, View


def shown_so_far(views: Iterable[View]) -> dict[str, str | None]:
    """The card that the table has seen on each cell, or None for a cell that it has seen bare."""
    shown: dict[str, str | None] = {}
    for view in views:
        for kind, _seat, details in view.news:
            if kind in ("turned", "empty"):
                shown[str(details["cell"])] = str(details["card"]) if kind == "turned" else None
            elif kind == "shifted":
                shown.pop(str(details["to"]), None)
                if card := shown.get(str(details["cell"])):
                    shown[str(details["to"])] = card
                shown[str(details["cell"])] = None
            elif kind == "moved":
                shown = {cell: card for cell, card in shown.items() if cell in view.emptied}
    return shown


class DealtBoard(Tabletop):
    """Cards shuffled onto the cells, around those that the game has already shown."""

    def __init__(self, setup: Setup, rng: Random, views: Iterable[View]) -> None:
        self._tokens = [player.token for player in setup.players]
        shown = shown_so_far(views)
        cards = all_cards(setup.edition)
        cards.subtract(filter(None, shown.values()))
        cells = [cell for cell in card_cells(setup.edition) if cell not in shown]
        rng.shuffle(cells)
        self._cards = {cell: card for cell, card in shown.items() if card}
        self._cards.update(zip(cells, cards.elements(), strict=False))
        self._answers: dict[str | None, Event] = {
            cell: Event("card", card) for cell, card in self._cards.items()
        }

    def layout(self, view: View) -> Mapping[str, str]:
        return {cell: DOWN for cell in self._cards if cell not in view.emptied}

    def pawns(self, view: View) -> Mapping[str, str]:
        return {f"pawn-{token}": cell for token, cell in zip(self._tokens, view.pawns, strict=True) if cell}

    def face(self, cell: str) -> str | None:
        return self._cards.get(cell)

    def answer(self, view: View) -> Event | None:
        if view.question is None or view.question.kind != "card":
            return None
        return self._answers.get(view.question.cell, EMPTY)


class UnmappedBoard(Tabletop):
    """A board that the app has no map of: each turn meets cards at random, none of them twice."""

    def __init__(self, setup: Setup, rng: Random, views: Iterable[View]) -> None:
        self._cards = list(all_cards(setup.edition).elements())
        self._rng = rng
        self._met: dict[tuple[int, int], str] = {}
        """The card met in each turn, by the steps that were left."""
        for view in views:
            for note in view.news:
                if note.kind == "turned":
                    self._met[view.turns, view.steps_left + 1] = str(note.details["card"])

    def answer(self, view: View) -> Event | None:
        if view.question is None or view.question.kind != "card":
            return None
        step = (view.turns, view.steps_left)
        if step not in self._met:
            met = [self._met.get((view.turns, left)) for left in range(view.steps_left, (view.die or 0) + 1)]
            cards = [card for card in self._cards if card not in met]
            if STOP in view.question.answers:
                cards = [card for card in cards if Event("card", card) in view.question.answers]
            if not cards:
                return view.question.answers[-1]
            self._met[step] = self._rng.choice(cards)
        card = Event("card", self._met[step])
        return card if card in view.question.answers else view.question.answers[-1]


def make_tabletop(setup: Setup, rng: Random, views: Iterable[View]) -> Tabletop:
    return (DealtBoard if setup.edition.board else UnmappedBoard)(setup, rng, views)
