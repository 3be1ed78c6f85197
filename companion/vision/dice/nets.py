"""The two small networks, and what goes into and comes out of each. `tools/nets/dice.py` makes them."""

import math
from itertools import product
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from calibration.geometry import Array
from companion.vision import networks
from hardware.frames import Image

STRIDE = 4
FINDER_SIDE = 14.0
"""The finder knows dice whose side is within a factor of 1.45 of this many pixels."""
CROP, CROP_SIDE = 48, 21.0
"""The reader's picture, and the side of the die in it, in pixels."""
FINDER, READER = (Path(__file__).with_name(f"{name}.onnx") for name in ("finder", "reader"))
_LEAST_CONTRAST = 12.0
_TILE, _OVERLAP = 240, 24
"""The finder needs much memory, so it gets a large picture in tiles. It sees 15 pixels each way."""


class Spot(NamedTuple):
    """The middle of a die's outline, and the length of its edge, in pixels."""

    x: float
    y: float
    side: float

    def scaled(self, zoom: float) -> "Spot":
        return Spot((self.x + 0.5) * zoom - 0.5, (self.y + 0.5) * zoom - 0.5, self.side * zoom)


def crop(image: Image, spot: Spot, foot: float, mirrored: bool = False) -> Image:
    """The reader's picture, turned so that the direction `foot` points down.

    Far from the camera's foot a wall of the die looks as large as its top, and only this tells them apart.
    """
    step = spot.side / CROP_SIDE
    down = np.array([np.cos(foot), np.sin(foot)]) * step
    linear = np.c_[down[::-1] * ((-1, 1) if mirrored else (1, -1)), down]
    move = np.c_[linear, spot[:2] - linear.sum(axis=1) * (CROP - 1) / 2]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(image, move, (CROP, CROP), None, flags, cv2.BORDER_REPLICATE))


def levelled(picture: Image) -> Array:
    """Every crop is given the same brightness and contrast in its middle."""
    means, spreads = cv2.meanStdDev(picture[CROP // 4 : -CROP // 4, CROP // 4 : -CROP // 4])
    return (picture.astype(np.float32) - float(means.mean())) / (float(spreads.mean()) + _LEAST_CONTRAST)


def find_spots(picture: Image, least: float) -> list[tuple[float, Spot]]:
    """The places where a die may be, each with its likelihood."""
    found = []
    for top, left in product(*(range(0, length, _TILE) for length in picture.shape[:2])):
        x0, y0 = max(left - _OVERLAP, 0), max(top - _OVERLAP, 0)
        tile = picture[y0 : top + _TILE + _OVERLAP, x0 : left + _TILE + _OVERLAP]
        for likelihood, (x, y), (growth,) in zip(*networks.peaks(FINDER, tile, least), strict=True):
            spot = Spot(x0 + float(x) * STRIDE, y0 + float(y) * STRIDE, FINDER_SIDE * math.exp(growth))
            if left <= max(spot.x, 0) < left + _TILE and top <= max(spot.y, 0) < top + _TILE:
                found.append((float(likelihood), spot))
    return found


def look(image: Image, spot: Spot, foot: float, mirrored: bool = False) -> tuple[Array, Spot]:
    """The odds of no die and of 1 to 6, and where exactly the die is."""
    blob = cv2.dnn.blobFromImage(levelled(crop(image, spot, foot, mirrored)))
    scores, (right, down, growth) = np.split(networks.run(READER, blob)[0], [7])
    odds = np.exp(scores - scores.max())
    shift = complex(down, right if mirrored else -right) * complex(math.cos(foot), math.sin(foot)) * spot.side
    return odds / odds.sum(), Spot(spot.x + shift.real, spot.y + shift.imag, spot.side * math.exp(growth))
