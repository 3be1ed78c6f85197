"""The hands of the demo's players, each with a manner of its own."""

from collections.abc import Callable
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np

from calibration.geometry import Array
from companion.art.palette import TOKEN_LOOKS
from companion.art.picture import EditionArt
from companion.engine.rules import Setup
from companion.practice.gestures import MANNERS, Arm, Gesture, together, wait
from companion.practice.hand import Hand
from companion.practice.overhead import DIE
from companion.practice.table import PracticeTable
from companion.practice.toys import Toy, toy_box

_FOLDED_MM = 12
_PUSH_MM = 25


class Throw(NamedTuple):
    """The number that a die will show, and where on the table it will come to rest."""

    value: int
    x: float
    y: float


class Players:
    def __init__(self, table: PracticeTable, setup: Setup, art: EditionArt, seed: int) -> None:
        """They bring their own toys, but for one seed in five they use the kit's."""
        assert setup.edition.board
        self._table, self._art, self._random = table, art, Random(seed)
        self._cells = setup.edition.board.cells
        mm = (setup.edition.board.width, setup.edition.board.height)
        self._arms = []
        for seat in range(len(setup.players)):
            right = Hand.of(self._random, mm, 90 + 360 * seat / len(setup.players))
            left = right._replace(
                shoulder=Hand.of(self._random, mm, 115 + 360 * seat / len(setup.players)).shoulder
            )
            manner = MANNERS[(seat + seed) % len(MANNERS)]
            self._arms.append([Arm(table.rig, hand, manner, self._random) for hand in (right, left)])
        colours = {token: TOKEN_LOOKS[token].colour for token in (player.token for player in setup.players)}
        pieces = [name for name in (*art.sides, *art.standing) if name.rpartition("-")[2] in colours]
        if seed % 5:
            shared = [name for name, thing in art.things.items() if thing.copies > 1 and art.sides]
            table.rig.toys = toy_box(pieces + shared, setup.edition.board.cell_mm, self._random)
        else:
            tops = {name: art.things[name].picture for name in pieces if name in art.sides}
            table.rig.toys = {
                name: Toy(top, colours[name.rpartition("-")[2]], (*top.mm, _FOLDED_MM))
                for name, top in tops.items()
            }

    def turn_cards(self, seat: int, cells: list[str], is_stolen: Callable[[str], bool]) -> None:
        """Take the next cell, or the next two, off the list, and turn their cards."""
        table, arms = self._table, self._arms[seat]
        both = len(cells) > 1 and self._random.random() < arms[0].manner.both_hands
        self._clear_the_way(seat, *cells[: 1 + both])

        def show(arm: Arm, cell: str) -> Gesture:
            face = self._art.cards[str(table.tabletop.face(cell))].picture
            return arm.show_then(cell, table.layout[cell], face, lambda: None if is_stolen(cell) else cell)

        gestures = [
            chain(wait(7 * n), show(arm, cells.pop(0)), arm.withdraw())
            for n, arm in enumerate(arms[: 1 + both])
        ]
        table.perform(together(*gestures))

    def set_pawn(self, seat: int, piece: str, cell: str) -> None:
        table, arm = self._table, self._arms[seat][0]
        source = next((key for key in table.rig.pieces if key[1] == piece), None)
        self._clear_the_way(seat, cell)
        table.set_beside(piece, cell)
        table.perform(chain(arm.move(source, (f"by {cell}", piece)), arm.withdraw()))

    def move(self, seat: int, thing: str, cell: str, unique: bool) -> None:
        table, arm = self._table, self._arms[seat][0]
        source = next((key for key in table.rig.pieces if key[1] == thing and unique), None)
        self._clear_the_way(seat, cell)
        table.perform(chain(arm.move(source, (cell, thing)), arm.withdraw()))
        table.put(thing, cell, unique)

    def throw(self, seat: int) -> Throw:
        """Anywhere in the camera's view. Now and then the die is first pushed out of the way."""
        rig, arm, value = self._table.rig, self._arms[seat][0], self._random.randint(1, 6)
        if (die := rig.pieces.get(DIE)) and self._random.random() < 0.15:
            lies = np.array([die.x, die.y, 0])
            way = -arm.hand.towards_body(lies) * _PUSH_MM
            if all(rig.has_room_for_die(*(lies + way * share)[:2]) for share in (0.5, 1)):
                self._table.perform(arm.push_die(_PUSH_MM))
        landing = self._room_for_die()
        self._table.perform(arm.throw(value, landing))
        return Throw(value, *landing.tolist())

    def _clear_the_way(self, seat: int, *cells: str) -> None:
        """A die that lies where a hand has something to do is set down elsewhere."""
        rig, places = self._table.rig, np.array([self._cells[cell][:2] for cell in cells])
        if any(rig.die_is_near(*place) for place in places):
            x, y = self._room_for_die(lambda spot: np.linalg.norm(places - spot, axis=1).min() > 100)
            self._table.perform(self._arms[seat][0].move(DIE, DIE, rig.pieces[DIE]._replace(x=x, y=y)))

    def _room_for_die(self, suits: Callable[[Array], object] = lambda _spot: True) -> Array:
        rig = self._table.rig
        while True:
            spot = np.array(rig.to_board(*(self._random.uniform(0, side) for side in rig.size)))
            if rig.has_room_for_die(*spot) and suits(spot):
                return spot
