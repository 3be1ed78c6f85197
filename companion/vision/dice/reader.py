"""Finding and reading the dice in one picture."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.dice import nets
from hardware.frames import Image

SMALLEST_PIXELS, FIRST_PIXELS, SIDE_STEP = 18, 20.0, 1.75
"""With no side given, dice are sought at the first size, and then at each step up."""
WORTH_A_LOOK, MOST_SPOTS = 0.2, 120
MAY_BE_A_DIE, IS_A_DIE = 0.3, 0.98
PLAIN, SURE, SURE_IN_COMPANY, RIVAL = 0.93, 0.9, 0.7, 0.6
"""Odds of a value. Where a plain die of the same size lies, less evidence will do."""
CLEAR_TOP = 0.7
"""The share of the confidence that must go to one value."""
SAME_SIZE, APART_SIDES = 1.25, 0.82
SAME_SIZE_FOR_A_ONE = 1.15
"""Any square with a dot in it, such as a drawn window, looks like a 1, so it needs closer company."""
_VIEWS = ((-0.12, False), (0.12, True), (0.12, False), (-0.12, True))
"""Each a turn in radians, and whether it is mirrored."""


class Die(NamedTuple):
    value: int | None
    """None when unsure."""
    x: float
    y: float
    side: float
    confidence: float = 1.0
    """How likely it is to be a die at all."""


def read_dice(
    image: Image,
    side: float | None = None,
    foot: tuple[float, float] | None = None,
    least: float = IS_A_DIE,
    sure: float = SURE,
) -> list[Die]:
    """Those with a `side` of about so many pixels, or of any size. `foot` is the pixel below the camera.

    With `MAY_BE_A_DIE` as the `least` confidence, it also gives what deserves a look in another frame.
    A caller with other evidence of a die can lower the odds that make a value `sure`.
    """
    height, width = image.shape[:2]
    foot = foot or (width / 2, height / 2)
    sides = [side] if side else [FIRST_PIXELS * SIDE_STEP**step for step in range(9)]
    found: list[tuple[float, Die]] = []
    for step in (step for step in sides if step < min(height, width) / 1.5):
        plain = [die for odds, die in found if odds > PLAIN]  # a coarser step would only blur these
        for odds, die in _read(image, step, foot):
            is_known = any(_overlap(die, other) and _alike(die, other) for other in plain)
            if not is_known and (side or die.side >= SMALLEST_PIXELS):
                found.append((odds, die))
    return [die for die in _judged(found, sure) if die.value or die.confidence >= least]


def _resized(image: Image, zoom: float) -> Image:
    return image if zoom == 1 else cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)


def _read(image: Image, side: float, foot: tuple[float, float]) -> Iterator[tuple[float, Die]]:
    zoom = min(1, 1.15 * nets.CROP_SIDE / side)
    image, shrink = _resized(image, zoom), nets.FINDER_SIDE / side / zoom
    likeliest = sorted(nets.find_spots(_resized(image, shrink), WORTH_A_LOOK), reverse=True)[:MOST_SPOTS]
    for _likelihood, spot in likeliest:
        spot = spot.scaled(1 / shrink)
        way = float(np.arctan2(foot[1] * zoom - spot.y, foot[0] * zoom - spot.x))
        first, spot = nets.look(image, spot, way)
        if 1 - first[0] < WORTH_A_LOOK:
            continue
        spot = nets.look(image, spot, way, mirrored=True)[1]  # one look seldom centres it
        views, spots = zip(*(nets.look(image, spot, way + turn, flip) for turn, flip in _VIEWS), strict=True)
        odds, spot = np.mean(views, axis=0), nets.Spot(*np.mean(spots, axis=0).tolist())
        value = int(odds[1:].argmax()) + 1
        is_whole = min(spot.x, spot.y, image.shape[1] - spot.x, image.shape[0] - spot.y) > 0.4 * spot.side
        yield float(odds[value]) * is_whole, Die(value, *spot.scaled(1 / zoom), 1 - float(odds[0]))


def _judged(found: list[tuple[float, Die]], sure: float) -> list[Die]:
    """The surest reading of each place. From aside, a top and a wall give two values, and so none."""
    kept: list[Die] = []
    for odds, die in sorted(found, reverse=True):
        near = [(its, other) for its, other in found if its > RIVAL and _overlap(die, other)]
        is_tray = any(its > SURE and other.value != 1 and other.side < die.side / 4 for its, other in near)
        if is_tray or any(_overlap(die, other) for other in kept):
            continue
        within = SAME_SIZE_FOR_A_ONE if die.value == 1 else SAME_SIZE
        company = max(its for its, other in found if _alike(die, other, within))
        needed = max(SURE_IN_COMPANY if company > PLAIN else sure, CLEAR_TOP * die.confidence)
        has_rival = any(other.value != die.value and _alike(die, other) for _its, other in near)
        kept.append(die if odds > needed and not has_rival else die._replace(value=None))
    return kept


def _alike(die: Die, other: Die, within: float = SAME_SIZE) -> bool:
    return 1 / within < other.side / die.side < within


def _overlap(die: Die, other: Die) -> bool:
    return math.dist(die[1:3], other[1:3]) < APART_SIDES * (die.side + other.side) / 2
