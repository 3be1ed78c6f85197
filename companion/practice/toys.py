"""What stands on the practice table: pieces with height."""

from random import Random
from typing import NamedTuple

import numpy as np

from calibration.geometry import Array
from companion.art.picture import Picture
from companion.practice import solids
from companion.practice.solids import Limb, Solid

_PLASTICS = ("#d8322c", "#f2c218", "#1f9e4a", "#f07f1a", "#18181c", "#c23fb0", "#1546b8", "#6b3a1c")
_WINDOWS = '<path d="M2.4 1.4h1.6v7.2H2.4zM7 1.6h1v6.8H7z" fill="#223"/>'


class Toy(NamedTuple):
    top: Picture | None
    """None for a pawn: a cone with a head."""
    colour: str
    mm: tuple[float, float, float]

    def solids(self, foot: Array, spin: float) -> list[Solid]:
        length, _width, height = self.mm
        if self.top:
            walls = [solids.plain(self.colour)] * 5
            return solids.block(
                [self.top, *walls], self.mm, foot + np.array([0, 0, height / 2]), solids.turned(spin)
            )
        red, green, blue = bytes.fromhex(self.colour[1:])
        rings = ((0, 1), (0.25, 0.8), (0.5, 0.6), (0.7, 0.45), (0.88, 0.62))
        return [
            Limb(np.array([foot, foot]) + np.array([0, 0, up * height]), wide * length, (blue, green, red))
            for up, wide in rings
        ]


class Die(NamedTuple):
    value: int
    mm: float = 16

    def solids(self, foot: Array, spin: float, tilt: float = 0, about: float = 0) -> list[Solid]:
        centre = foot + np.array([0, 0, self.mm / 2])
        return solids.die(self.value, self.mm, centre, solids.turned(spin, tilt, about))


def toy_box(names: list[str], cell_mm: float, random: Random) -> dict[str, Toy]:
    """A toy of its own colour for each piece: a car, a brick or a pawn."""
    toys, length = {}, min(0.85 * cell_mm, 21)
    for name, colour in zip(names, random.sample(_PLASTICS, len(_PLASTICS)), strict=False):
        car = Toy(solids.plain(colour, _WINDOWS), colour, (length, 0.58 * length, 15))
        brick = Toy(solids.plain(colour), colour, (0.75 * length, 0.75 * length, 11))
        toys[name] = random.choice((car, car, brick, Toy(None, colour, (0.75 * length, 0.75 * length, 24))))
    return toys
