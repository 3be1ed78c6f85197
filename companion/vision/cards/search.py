"""From guesses to the few faces that are worth comparing closely."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from companion.vision.cards.align import COARSE, FINE, align, likeness_at
from companion.vision.cards.face import Face
from companion.vision.cards.index import Guess, Index
from companion.vision.cards.regions import RegionFinder
from companion.vision.cards.scene import Pose, Scene, corners, reach

_REGIONS = 14
_TRIES = 4
_FOUND = 0.6


class Fit(NamedTuple):
    face: Face
    pose: Pose
    likeness: float


def rounds(index: Index, scene: Scene) -> Iterator[list[Guess]]:
    """Lists of guesses, each dearer to make than the last."""
    extra = [scene.whole]
    for regions in RegionFinder(scene).rounds(_REGIONS):
        yield index.guesses(scene, [*extra, *(region.frame for region in regions)])
        extra = []


def locate(scene: Scene, guesses: list[Guess]) -> Fit | None:
    """A face that lies well on the picture. It may be only a relative of the card that is there."""
    best: Fit | None = None
    tried: list[Guess] = []
    for guess in guesses:
        if guess.likeness < 0.35 or len(tried) == _TRIES or (best and best.likeness > 0.85):
            break
        if not any(same_place(guess.pose, other.pose, 0.12) for other in tried):
            tried.append(guess)
            fit = Fit(guess.face, *align(scene, guess.face, guess.pose, COARSE, 8))
            if best is None or fit.likeness > best.likeness:
                best = fit
    if best is None or best.likeness < _FOUND:
        return None
    return Fit(best.face, *align(scene, best.face, best.pose, FINE, 5))


def contenders(index: Index, scene: Scene, found: Fit, guesses: list[Guess], most: int) -> list[Guess]:
    """The faces that could be the card at a place, the likeliest first."""
    alike = index.alike(scene, found.pose, 24)
    scored = []
    for pose in {guess.pose.tobytes(): guess.pose for guess in alike}.values():
        group = [guess for guess in alike if guess.pose.tobytes() == pose.tobytes()]
        fine = likeness_at(scene, [guess.face for guess in group], pose)
        scored += [g._replace(likeness=(g.likeness + float(f)) / 2) for g, f in zip(group, fine, strict=True)]
    near = 0.7 * reach(found.pose)
    for guess in guesses[:10]:
        if np.abs(guess.pose[:2, 2] - found.pose[:2, 2]).max() < near:
            fine = likeness_at(scene, [guess.face], guess.pose)
            scored.append(guess._replace(likeness=(guess.likeness + float(fine[0])) / 2))
    scored.sort(key=lambda guess: -guess.likeness)
    chosen: list[Guess] = []
    for guess in scored:
        if not any(guess.face is o.face and same_place(guess.pose, o.pose, 0.5) for o in chosen):
            chosen.append(guess)
            if len(chosen) == most:
                break
    return chosen


def settle(scene: Scene, guess: Guess) -> Fit:
    pose, likeness = align(scene, guess.face, guess.pose, FINE, 5)
    if likeness < 0.75:
        again = align(scene, guess.face, align(scene, guess.face, guess.pose, COARSE, 5)[0], FINE, 4)
        pose, likeness = again if again[1] > likeness else (pose, likeness)
    return Fit(guess.face, pose, likeness)


def same_place(first: Pose, second: Pose, within: float) -> bool:
    return bool(np.abs(corners(first) - corners(second)).max() < within * reach(first))
