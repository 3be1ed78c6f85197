"""The flat picture of a board from its four corners, for tracing."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.geometry import SQUARE, Array, between, checked_corners, size_of
from hardware.frames import Image

LONGEST_SIDE = 2000
USUAL_FOCAL_LENGTH = 0.77
"""In picture widths: a lens that sees 66°."""


def straighten(image: Image, corners: ArrayLike, aspect: float | None = None) -> Image:
    """The board as if seen from straight above. Raises `ValueError` for corners that make no board.

    `corners` go round the board, either way, from the one that becomes the top left.
    `aspect` is width over height. Without it the perspective tells.
    """
    points = np.asarray(corners, float)
    if points.shape == (4, 2) and cv2.contourArea(points.astype(np.float32), oriented=True) < 0:
        points = points[[0, 3, 2, 1]]
    points = checked_corners(points)
    aspect = aspect or _aspect(points, size_of(image))
    height = np.sqrt(cv2.contourArea(points.astype(np.float32)) / aspect)
    height *= min(1, LONGEST_SIDE / max(height, height * aspect))
    size = max(1, round(height * aspect)), max(1, round(height))
    warp = between(points, (SQUARE + 1) / 2 * size - 0.5)
    return cv2.warpPerspective(image, warp, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def _aspect(corners: Array, size: tuple[int, int]) -> float:
    sides = between(SQUARE, (corners - np.divide(size, 2)) / (USUAL_FOCAL_LENGTH * max(size)))
    return float(np.linalg.norm(sides[:, 0]) / np.linalg.norm(sides[:, 1]))
