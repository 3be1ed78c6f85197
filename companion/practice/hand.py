"""A child's arm, hand and head, as solids."""

from random import Random
from typing import NamedTuple

import numpy as np

from calibration.geometry import Array
from companion.practice.solids import Colour, Limb, Solid

SKINS = ((178, 205, 243), (135, 172, 224), (96, 138, 193), (62, 94, 141), (44, 62, 92))
SLEEVES = ((60, 60, 200), (170, 105, 50), (90, 150, 70), (135, 135, 135), (60, 195, 235), (150, 85, 130))
_HAIR = (30, 42, 60)
_FINGERS = [((6 * n, 6 + 15 * n, 0), (62, 4 + 13 * n, 22)) for n in range(4)]
_BONES = np.array(
    [*_FINGERS, ((0, 0, 3), (70, -16, 22)), ((80, 16, 26), (96, 14, 30)), ((100, 14, 30), (140, 14, 36))]
)
"""Four fingers, the thumb, the palm and the wrist, in millimetres: towards the body, sideways and up."""
_BONE_MM = (16, 16, 16, 16, 17, 70, 50)
_JOINTS = np.linspace(0, 1, 9)[:, None]
"""Where the stripes of a sleeve meet, from the cuff to the shoulder."""


class Hand(NamedTuple):
    shoulder: Array
    """Beyond the camera's picture."""
    skin: Colour
    sleeve: Colour
    stripes: Colour
    size: float
    """1 for a grown-up."""

    @classmethod
    def of(cls, random: Random, board_mm: tuple[float, float], bearing: float) -> "Hand":
        """Of someone who sits in a direction from the board's middle, in degrees clockwise from its right."""
        way = np.array([np.cos(np.radians(bearing)), np.sin(np.radians(bearing))])
        shoulder = np.r_[np.divide(board_mm, 2) + way * (0.75 * max(board_mm) + 220), 150]
        sleeve = random.choice(SLEEVES)
        stripes = random.choice((sleeve, sleeve, (225, 225, 225)))
        return cls(shoulder, random.choice(SKINS), sleeve, stripes, random.uniform(0.72, 1))

    def towards_body(self, point: Array) -> Array:
        way = (self.shoulder - point) * (1, 1, 0)
        return np.asarray(way / (np.linalg.norm(way) + 1e-6))

    def solids(self, grip: Array) -> tuple[list[Solid], list[Solid]]:
        """What lies under a card that is pinched at `grip`, and what lies over it."""
        back = self.towards_body(grip)
        axes = np.array([back, (-back[1], back[0], 0), (0, 0, 1)]) * self.size

        bones = grip + _BONES @ axes
        limbs: list[Solid] = [
            Limb(ends, mm * self.size, self.skin) for ends, mm in zip(bones, _BONE_MM, strict=True)
        ]
        under, above, wrist = limbs[:4], limbs[4:], bones[-1, 1]
        cuff = wrist + 30 * back
        joints = cuff + (self.shoulder - cuff) * _JOINTS
        for n in range(8):
            above.append(Limb(joints[n : n + 2], 70 * self.size, self.stripes if n % 2 else self.sleeve))
        return under, above

    def head(self, looking_at: Array) -> Solid:
        centre = self.shoulder * (1, 1, 0) + (0, 0, 170) - 260 * self.towards_body(looking_at)
        return Limb(np.array([centre, centre]), 150 * self.size, _HAIR)
