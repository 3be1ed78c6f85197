"""Finding and reading the dice in one picture."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.dice import nets
from hardware.frames import Image

SMALLEST_SIDE, SIDE_STEP = 20.0, 1.75
"""With no side given, dice are sought from so many pixels up, by this factor."""
WORTH_A_LOOK, MOST_SPOTS = 0.12, 120
MAY_BE_A_DIE, IS_A_DIE = 0.3, 0.98
"""Confidences, for one whose value is in doubt."""
SURE_OF_VALUE = 0.8
APART_SIDES = 0.62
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
    image: Image, side: float | None = None, foot: tuple[float, float] | None = None, least: float = IS_A_DIE
) -> list[Die]:
    """Those with a `side` of about so many pixels, or of any size. `foot` is the pixel below the camera.

    With `MAY_BE_A_DIE` as the `least` confidence, it also gives what deserves a look in another frame.
    """
    height, width = image.shape[:2]
    foot = foot or (width / 2, height / 2)
    sides = [side] if side else [SMALLEST_SIDE * SIDE_STEP**step for step in range(9)]
    found = [die for each in sides if each < min(height, width) / 1.5 for die in _read(image, each, foot)]
    return [die for die in _apart(found) if die.value or die.confidence >= least]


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
        if 1 - first[0] < MAY_BE_A_DIE:
            continue
        odds = np.mean([nets.look(image, spot, way + turn, flip)[0] for turn, flip in _VIEWS], axis=0)
        value, confidence = int(odds[1:].argmax()) + 1, 1 - float(odds[0])
        is_sure = odds[value] > SURE_OF_VALUE
        yield float(odds[value]), Die(value if is_sure else None, *spot.scaled(1 / zoom), confidence)


def _apart(found: list[tuple[float, Die]]) -> list[Die]:
    """Of several readings of one place, the surest. A pip, or part of a face, may pass for a smaller die."""
    kept: list[Die] = []
    for _sureness, die in sorted(found, key=lambda each: -each[0] - 0.1 * np.log(each[1].side)):
        if all(np.hypot(die.x - at.x, die.y - at.y) > APART_SIDES * max(die.side, at.side) for at in kept):
            kept.append(die)
    return kept
