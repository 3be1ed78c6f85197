"""Naming the card at a place, or declining to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.cards.compare import HALF, compare
from companion.vision.cards.face import CANVAS
from companion.vision.cards.index import Guess
from companion.vision.cards.scene import Array, Scene, to_square
from companion.vision.cards.search import Fit, settle

_MOST_HIDDEN = 0.3
_LEAST_LIKENESS = 0.55
_TRIALS = 5


class Trial(NamedTuple):
    fit: Fit
    distance: float
    """The worst difference as a share of the deck's limit: over 1, it is another card."""
    where: Array


def trial(scene: Scene, fit: Fit, limits: Array) -> Trial:
    difference = compare(scene.cut(fit.pose, CANVAS), fit.face)
    where = (difference.maps / limits[:, None, None]).max(axis=0)
    unfit = difference.hidden > _MOST_HIDDEN or fit.likeness < _LEAST_LIKENESS
    return Trial(fit, max(float(where.max()), 1.01 * unfit), where)


def judge(
    scene: Scene, contenders: Sequence[Guess], limits: Array, twins: Mapping[str, set[str]]
) -> tuple[Trial | None, list[Trial]]:
    """The trial of the one card that fits, if there is one, and every trial made."""
    trials: list[Trial] = []
    best: Trial | None = None
    lead = 0.0
    for guess in contenders:
        label = guess.face.label
        if best is not None and best.distance <= 1:
            rivals = twins.get(best.fit.face.label, set())
            close = guess.likeness > lead - (0.02 if best.distance < 0.6 else 0.08)
            settled = label == best.fit.face.label and best.distance < 0.6
            if settled or not (close or label in rivals):
                continue
        elif len(trials) == _TRIALS:
            break
        fit = settle(scene, guess)
        if fit.likeness < _LEAST_LIKENESS:
            continue
        trials.append(trial(scene, fit, limits))
        if best is None or trials[-1].distance < best.distance:
            best, lead = trials[-1], guess.likeness
    if best is None or best.distance > 1:
        return None, trials
    rivals_tried = [other for other in trials if other.fit.face.label != best.fit.face.label]
    return best if all(_beats(best, other) for other in rivals_tried) else None, trials


def _beats(best: Trial, other: Trial) -> bool:
    """Whether the picture sides with `best` at the places where the two faces part."""
    if other.distance > max(1.2, 1.6 * best.distance):
        return True
    square = to_square(HALF, HALF)
    across = np.linalg.inv(other.fit.pose @ square) @ best.fit.pose @ square
    theirs = cv2.warpPerspective(
        other.where, across, (HALF, HALF), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    )
    lead = theirs - best.where
    return bool(lead.max() > max(0.3, -1.6 * lead.min()))
