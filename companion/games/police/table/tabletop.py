"""What lies on a table that is not real: the cars, the roadblocks and a shuffled radio deck."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from random import Random

from companion.engine.events import Event, Player
from companion.engine.rules import Setup
from companion.games.parts import Tabletop
from companion.games.police.rules.deck import RADIO, copies
from companion.games.police.rules.view import ROADBLOCK, PoliceView, StreetView


def car_of(player: Player) -> str:
    return f"car-{player.token}"


def layout(players: Sequence[Player], view: StreetView) -> dict[str, str]:
    things = {square: ROADBLOCK for square in view.roadblocks if square}
    return things | {car: car_of(player) for car, player in zip(view.cars, players, strict=True) if car}


class PoliceTabletop(Tabletop):
    def __init__(self, setup: Setup, random: Random, _views: Iterable[PoliceView]) -> None:
        self._players = setup.players
        self._shuffled = list(copies(setup.edition.cards).values())
        random.shuffle(self._shuffled)

    def layout(self, view: StreetView) -> dict[str, str]:
        return layout(self._players, view)

    def pawns(self, view: StreetView) -> dict[str, str]:
        return {"fred": view.fred} if view.fred else {}

    def answer(self, view: PoliceView) -> Event | None:
        """The top radio card. Every view tells which cards have been drawn, so this survives an undo."""
        if view.question is None or view.question.kind != RADIO:
            return None
        drawn = Counter(chain(view.under, *view.backups))
        for face in self._shuffled:
            if not drawn[face]:
                return Event(RADIO, face)
            drawn[face] -= 1
        return Event(RADIO, view.under[0])
