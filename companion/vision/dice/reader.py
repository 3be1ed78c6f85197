"""Finding and reading the dice in one picture."""

from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.dice import nets
from companion.vision.dice.nets import Spot
from hardware.frames import Image

SMALLEST_SIDE = 20.0
WORTH_A_LOOK, MOST_SPOTS = 0.12, 120
MAY_BE_A_DIE, SURE = 0.3, 0.8
IS_A_DIE = 0.98
"""For one whose value is in doubt. A little drawing, or a whole board, can be somewhat like a die."""
_OCTAVE = 1.75
_VIEWS = ((-0.12, False), (0.12, True), (0.12, False), (-0.12, True))


class Die(NamedTuple):
    value: int | None
    """None when unsure."""
    x: float
    y: float
    side: float


def read_dice(image: Image, side: float | None = None, foot: tuple[float, float] | None = None) -> list[Die]:
    """Those with a `side` of about so many pixels, or of any size. `foot` is the pixel below the camera."""
    height, width = image.shape[:2]
    foot = foot or (width / 2, height / 2)
    sides = [side] if side else [SMALLEST_SIDE * _OCTAVE**step for step in range(9)]
    found: list[tuple[float, Die]] = []
    for wanted in (wanted for wanted in sides if wanted < min(height, width) / 1.5):
        zoom = min(1, 1.15 * nets.CROP_SIDE / wanted)
        level = _resized(image, zoom)
        for sureness, die in _read(level, wanted * zoom, (foot[0] * zoom, foot[1] * zoom)):
            x, y = ((place + 0.5) / zoom - 0.5 for place in (die.x, die.y))
            found.append((sureness, Die(die.value, x, y, die.side / zoom)))
    return _apart(found)


def _resized(image: Image, zoom: float) -> Image:
    return image if zoom == 1 else cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)


def _read(image: Image, side: float, foot: tuple[float, float]) -> list[tuple[float, Die]]:
    zoom = nets.FINDER_SIDE / side
    likeliest = sorted(nets.find_spots(_resized(image, zoom), WORTH_A_LOOK), reverse=True)[:MOST_SPOTS]
    spots = [
        Spot((x + 0.5) / zoom - 0.5, (y + 0.5) / zoom - 0.5, edge / zoom) for _heat, (x, y, edge) in likeliest
    ]
    if not spots:
        return []
    ways = [float(np.arctan2(foot[1] - spot.y, foot[0] - spot.x)) for spot in spots]
    odds, moves = nets.run_reader(
        [nets.crop(image, spot, way) for spot, way in zip(spots, ways, strict=True)]
    )
    dice = []
    for spot, way, first, (right, down, growth) in zip(spots, ways, odds, moves, strict=True):
        if 1 - first[0] < MAY_BE_A_DIE:
            continue
        shift = complex(down, -right) * np.exp(1j * way) * spot.side
        spot = Spot(spot.x + shift.real, spot.y + shift.imag, spot.side * float(np.exp(growth)))
        mean = nets.run_reader([nets.crop(image, spot, way + turn, flip) for turn, flip in _VIEWS])[0].mean(0)
        value = int(mean[1:].argmax()) + 1
        if mean[value] > SURE or 1 - mean[0] > IS_A_DIE:
            dice.append((float(mean[value]), Die(value if mean[value] > SURE else None, *map(float, spot))))
    return dice


def _apart(found: list[tuple[float, Die]]) -> list[Die]:
    """Of several readings of one place, the surest. A pip, or part of a face, may pass for a smaller die."""
    kept: list[Die] = []
    for _sureness, die in sorted(found, key=lambda each: -each[0] - 0.1 * np.log(each[1].side)):
        if all(
            np.hypot(die.x - other.x, die.y - other.y) > 0.62 * max(die.side, other.side) for other in kept
        ):
            kept.append(die)
    return kept
