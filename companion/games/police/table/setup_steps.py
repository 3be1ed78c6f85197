"""Setting the town up."""

from collections.abc import Iterator
from functools import partial
from math import dist

from companion.art.icons import badge, icon, pin
from companion.art.picture import EditionArt
from companion.art.scene import Mark, Scene, Sprite
from companion.engine.rules import Setup
from companion.games.inputs import BoardSeen
from companion.games.parts import SetupStep
from companion.games.police.art.grounds import in_depot
from companion.games.police.rules.view import ROADBLOCK, StreetView
from companion.games.police.table.tabletop import car_of
from companion.games.wording import Phrase
from companion.words import N_

_BOARD = Phrase("world-map", N_("Lay the board flat on the table."))
_CAR = Phrase("police-car", N_("{player}, put your car on your start square. Any small toy will do."))
_NEXT_CAR = Phrase("police-car", N_("{player}, put your car on your start square."))
_ROADBLOCKS = Phrase("city-roadblock", N_("Put the roadblocks in their depots."))
_DEPOT_REACH = 2.8
"""In squares, from a depot's square to the far side of its building."""


def setup_steps(setup: Setup, art: EditionArt, view: StreetView) -> list[SetupStep]:
    return list(_steps(setup, art, view))


def _steps(setup: Setup, art: EditionArt, view: StreetView) -> Iterator[SetupStep]:
    board, roadblock = setup.edition.board, art.things[ROADBLOCK].picture
    depots = [depot for depot, count in view.depots.items() if count and depot]

    def is_parked(seat: int, seen: BoardSeen) -> bool:
        return seen.cells.get(view.cars[seat] or "") == car_of(setup.players[seat])

    def are_stocked(seen: BoardSeen) -> bool:
        if board is None:
            return False
        cars = [board.cells[car][:2] for car in view.cars if car]
        loose = [
            at for at in seen.standing.values() if all(dist(at, car) > 0.8 * board.cell_mm for car in cars)
        ]
        return all(
            any(dist(at, board.cells[depot][:2]) < _DEPOT_REACH * board.cell_mm for at in loose)
            for depot in depots
        )

    yield SetupStep(_BOARD, [icon("world-map")], Scene(), lambda seen: bool(seen.cells))
    for seat in view.playing:
        player, start = setup.players[seat], view.cars[seat]
        scene = Scene()
        if start:
            here = Sprite(pin(player.token), start, 2.6, pinned=True)
            scene = Scene(marks=[Mark(start)], standing=[here], lit=[start])
        yield SetupStep(
            _CAR if seat == view.playing[0] else _NEXT_CAR,
            [badge(player.token), art.things[car_of(player)].picture],
            scene,
            partial(is_parked, seat),
            seat,
        )
    if count := sum(view.depots.values()):
        stacks = [
            sprite
            for depot in depots
            if board
            for sprite in in_depot(board, depot, roadblock, view.depots[depot], 1.1)
        ]
        yield SetupStep(
            _ROADBLOCKS,
            [roadblock] * count,
            Scene(marks=list(map(Mark, depots)), standing=stacks, lit=depots),
            are_stocked,
        )
