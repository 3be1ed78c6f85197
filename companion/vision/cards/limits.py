"""How large a difference a deck can forgive, judged from how its own pictures differ."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from companion.vision.cards.face import Face
from companion.vision.cards.scene import Array

LOOSEST = np.array([0.5, 0.5, 0.25], np.float32)
"""For lines, tone and hue. No deck forgives more."""
# What two ordinary photographs of one card differ by. It stands in until the deck has its own pairs.
_USUAL = np.array([0.13, 0.1, 0.055], np.float32)
_USUAL_SPREAD = 0.36
_USUAL_WEIGHT = 10
_WRONG_COST = 4
_MARGIN = 1.2
_CHOICES = (LOOSEST * np.array(list(product(0.8 ** np.arange(9), repeat=3)))).astype(np.float32)


class Pair(NamedTuple):
    """Two faces that look alike, and their worst difference in lines, tone and hue."""

    first: Face
    second: Face
    worst: tuple[float, float, float]


def limits(faces: Sequence[Face], pairs: Sequence[Pair]) -> Array:
    """The limits that best tell each face's own card from the others, as if its card were not taught."""
    own: dict[Face, Array] = {}
    other: dict[Face, Array] = {}
    scales = np.ascontiguousarray(1 / _CHOICES.T)
    for pair in pairs:
        nearest = own if pair.first.label == pair.second.label else other
        distance = (np.array(pair.worst, np.float32)[:, None] * scales).max(axis=0)
        for face in pair[:2]:
            nearest[face] = np.minimum(nearest.get(face, distance), distance)
    usual = 1 - np.prod(1 - _above(_USUAL / _CHOICES, _USUAL_SPREAD), axis=1)
    unsure = (_USUAL_WEIGHT * usual + sum(_above(d, 0.2) for d in own.values())) / (_USUAL_WEIGHT + len(own))
    wrong = sum(1 - _above(d / _MARGIN, 0.1) for d in other.values()) / max(len(faces), 1)
    return np.asarray(_CHOICES[np.argmin(unsure + _WRONG_COST * wrong)])


def _above(ratio: Array, softness: float) -> Array:
    """A soft step from 0 to 1 as `ratio` passes 1."""
    return np.asarray(0.5 + 0.5 * np.tanh(np.log(ratio + 1e-6) / (2 * softness)))
