"""How large a difference a deck can forgive, judged from how its own pictures differ."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.cards.close_up.compare import HALF
from companion.vision.cards.finding.face import Face
from companion.vision.cards.namer import CAST, MAPS, MARKS
from companion.vision.cards.scene import Array
from companion.vision.cards.tuning import LOOSEST, WHILE_TEACHING, WRONG_COST

# What two ordinary photographs of one card differ by, all over and with an eased rim.
# It stands in until the deck has pairs of its own.
_USUAL = np.array(
    [[0.15, 0.13, 0.08, 0.18, 0.3, 0.09, 0.15, 0.04], [0.11, 0.1, 0.075, 0.15, 0.3, 0.08, 0.15, 0.04]],
    np.float32,
)
_PRINTED = np.arange(len(LOOSEST)) != CAST
_USUAL_WEIGHT = 20
_SLACK_COST = 0.005
_MARGIN = 1.2
_STEPS = (0.85 ** np.arange(15)).astype(np.float32)

_offsets = np.abs(np.linspace(-1, 1, HALF, dtype=np.float32))
_RIM = np.clip((np.maximum(_offsets, _offsets[:, None]) - 0.5) / 0.2, 0, 1)
# A mark counts in full wherever it is: cards carry their signs in their corners.
_EASED_RIM = np.array([1 / (1 + 1.4 * _RIM * (kind != MARKS)) for kind in MAPS])


class Pair(NamedTuple):
    """Two faces that look alike, and `worst_of` their differences."""

    first: Face
    second: Face
    likeness: float
    worst: tuple[float, ...]

    @property
    def same(self) -> bool:
        """Whether they differ far less than two photographs of one card usually do."""
        return bool((self.worst[: len(LOOSEST)] < 0.5 * _USUAL[0])[_PRINTED].all())


class Limits(NamedTuple):
    most: Array
    eased: bool
    """Fingers, glare and bent corners lie near the rim. Where cards differ further in, it counts less."""

    def allowed(self, face: Face) -> Array:
        """The most of each kind of difference, at each place on a face."""
        most = self.most[:, None, None]
        return np.asarray(most / _rim(face) if self.eased else most)

    def shares(self, pair: Pair) -> Array:
        """A pair's worst difference of each kind, as a share of what is allowed."""
        return np.asarray(np.reshape(pair.worst, (2, -1))[int(self.eased)] / self.most)


LENIENT = Limits(LOOSEST, eased=True)
STRICT = Limits(WHILE_TEACHING, eased=False)


def worst_of(face: Face, maps: Array) -> tuple[float, ...]:
    """The highest value of each map, then of each with an eased rim."""
    return tuple(max(0.0, cv2.minMaxLoc(plane)[1]) for plane in (*maps, *(maps * _rim(face))))


def _rim(face: Face) -> Array:
    # A figure's surroundings are no card's rim: they are the blank that tells two symbols from three.
    return np.ones(1, np.float32) if face.shape == "figure" else _EASED_RIM


def limits(faces: Sequence[Face], pairs: Sequence[Pair]) -> Limits:
    """The limits that best accept each face as its own card, and reject it as any other."""
    number = {face: n for n, face in enumerate(faces)}
    ends = np.array([(number[pair.first], number[pair.second]) for pair in pairs], int).reshape(-1, 2)
    own = np.array([pair.first.label == pair.second.label for pair in pairs], bool)
    worst = np.array([pair.worst for pair in pairs], np.float32).reshape(len(pairs), 2, len(LOOSEST))
    # No limit can part two pictures of the same thing, so they must not tighten it for the rest.
    other = ~own & ~(worst[:, 0] < 0.7 * _USUAL[0])[:, _PRINTED].all(axis=1)
    found = []
    for eased in (0, 1):
        evidence = _Evidence(
            _Nearest(ends[own], worst[own, eased]),
            _Nearest(ends[other], worst[other, eased]),
            _USUAL[eased],
            len(faces),
        )
        for start in (0, 6):
            most = LOOSEST * _STEPS[start]
            for kind in [*range(len(LOOSEST))] * 3:
                choices = np.tile(most, (len(_STEPS), 1))
                choices[:, kind] = LOOSEST[kind] * _STEPS
                costs = evidence.costs(choices)
                most = choices[costs.argmin()]
            found.append((float(costs.min()), Limits(most, bool(eased))))
    return min(found, key=lambda entry: entry[0])[1]


class _Nearest:
    """For each face in some pairs, how near its nearest partner is."""

    def __init__(self, ends: Array, worst: Array) -> None:
        order = np.argsort(ends.T.ravel(), kind="stable")
        self._worst = np.tile(worst, (2, 1))[order].T.copy()
        self._starts = np.unique(ends.T.ravel()[order], return_index=True)[1]

    def __call__(self, choices: Array) -> Array:
        distances = (self._worst / choices[..., None]).max(axis=1)
        return np.asarray(
            np.minimum.reduceat(distances, self._starts, axis=1) if distances.size else distances
        )


class _Evidence(NamedTuple):
    own: _Nearest
    other: _Nearest
    usual: Array
    faces: int

    def costs(self, choices: Array) -> Array:
        """The expected share of cards left unnamed, plus a multiple of the share named wrongly."""
        usual = 1 - np.prod(1 - _above(self.usual / choices, 0.36), axis=1)
        own = _above(_MARGIN * self.own(choices), 0.25)
        unsure = (_USUAL_WEIGHT * usual + own.sum(axis=1)) / (_USUAL_WEIGHT + own.shape[1])
        wrong = (1 - _above(self.other(choices) / _MARGIN, 0.08)).sum(axis=1) / max(self.faces, 1)
        return np.asarray(unsure + WRONG_COST * wrong + _SLACK_COST * (choices / LOOSEST).sum(axis=1))


def _above(ratio: Array, softness: float) -> Array:
    """A soft step from 0 to 1 as `ratio` passes 1."""
    return np.asarray(0.5 + 0.5 * np.tanh(np.log(ratio + 1e-6) / (2 * softness)))
