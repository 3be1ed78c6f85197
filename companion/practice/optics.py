"""The faults of a cheap camera, a lamp and a home printer, for the practice table."""

from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from calibration.geometry import SQUARE, Array, Calibration, between, half_diagonal, to_unit
from hardware.frames import Image

_COARSE = 16
_ROWS = 42


class Eye(NamedTuple):
    """Where a camera hangs: above `foot`, a point of the table, in millimetres."""

    view: Calibration
    foot: Array
    height: float

    def project(self, points: Array) -> Array:
        """From x, y and height to pixels. What is raised hides the table further from the foot."""
        spread = self.height / np.maximum(self.height - points[..., 2:], 0.2 * self.height)
        return self.view.project(self.foot + (points[..., :2] - self.foot) * spread)


def viewpoint(
    random: Random, size: tuple[int, int], board_mm: tuple[float, float], fill: float, distance: float = 1.5
) -> Eye:
    """A camera that leans over the board, a little turned, with barrel distortion.

    It is `distance` boards away: 1.5 for a standard lens, and 0.9 for a wide one.
    """
    turn, lean = np.radians([random.uniform(-4, 4), random.uniform(8, 14)])
    towards = random.uniform(0, 2 * np.pi)
    rotation = cv2.Rodrigues(np.array([np.cos(towards), np.sin(towards), 0]) * lean)[0]
    rotation = rotation @ cv2.Rodrigues(np.array([0, 0, turn]))[0]
    corners = np.c_[SQUARE * board_mm / 2, np.zeros(4)] @ rotation.T + (0, 0, distance * max(board_mm))
    seen = corners[:, :2] / corners[:, 2:]
    seen -= (seen.max(0) + seen.min(0)) / 2
    seen *= fill * np.min(np.divide(size, np.ptp(seen, axis=0)))
    homography = between(to_unit((SQUARE + 1) / 2 * board_mm, board_mm), seen / half_diagonal(size))
    lens = np.array([random.uniform(-0.1, -0.05), 0])
    x, y, depth = -rotation[2] * distance * max(board_mm)
    view = Calibration(size, board_mm, homography, lens, np.zeros((1, 1, 3)))
    return Eye(view, np.divide(board_mm, 2) + (x, y), -depth)


class TableMap:
    """For each pixel of a frame, the point of the table that it shows, in millimetres. It is kept coarse."""

    def __init__(self, view: Calibration) -> None:
        width, height = view.size
        columns, rows = width // _COARSE + 3, height // _COARSE + 3
        grid = (np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), -1) - 0.5) * _COARSE - 0.5
        self._coarse = view.unproject(grid).astype(np.float32)

    def part(self, left: int, top: int, right: int, bottom: int) -> Image:
        coarse = self._coarse[top // _COARSE : bottom // _COARSE + 3, left // _COARSE : right // _COARSE + 3]
        fine = cv2.resize(coarse, None, fx=_COARSE, fy=_COARSE, interpolation=cv2.INTER_LINEAR)
        x, y = _COARSE + left % _COARSE, _COARSE + top % _COARSE
        return fine[y : y + bottom - top, x : x + right - left]


def lighting(random: Random, size: tuple[int, int]) -> tuple[Image, Image]:
    """What a frame is multiplied by (255 is 1): a lamp to one side and dark corners. Then the glare."""
    x, y = np.meshgrid(np.linspace(-1, 1, 96), np.linspace(-1, 1, 54))
    towards, warmth = random.uniform(0, 2 * np.pi), random.uniform(-0.1, 0.16)
    lamp = 2 ** (0.5 * (x * np.cos(towards) + y * np.sin(towards))) * (1 - 0.12 * (x * x + y * y))
    gain = np.minimum(lamp / np.percentile(lamp, 90), 1)[..., None] * (1 - warmth, 1, 1 + warmth)
    spot = np.hypot((x - random.uniform(-0.3, 0.3)) * size[0] / size[1], y - random.uniform(-0.6, 0.6))
    glare = np.exp(-((spot / 0.17) ** 2)) * 60
    bright, added = (cv2.resize(part.astype(np.uint8), size) for part in (255 * gain / gain.max(), glare))
    return bright, added


def printer(random: Random) -> Array:
    """A colour matrix for `cv2.transform`: pale inks, a cast, and a black that is only dark grey."""
    vivid = random.uniform(0.72, 0.85)
    inks = (vivid * np.eye(3) + (1 - vivid) / 3) * [[random.uniform(0.82, 0.9)] for _ in range(3)]
    return np.column_stack([inks, 250 - 255 * inks.sum(1)])


class Grain:
    """Sensor noise. Each frame takes another part of one sheet of it, band by band."""

    def __init__(self, random: Random, size: tuple[int, int], levels: float) -> None:
        self._random = random
        tile = np.random.default_rng(random.getrandbits(32)).normal(128.5, levels, (251, 257, 3))
        # Adding one and taking away the other is the same as adding signed noise, and much quicker.
        self._ups, self._downs = (
            np.tile((way * (tile.astype(int) - 128)).clip(0).astype(np.uint8), (2, size[0] // 257 + 2, 1))
            for way in (1, -1)
        )

    def add(self, clean: Image, noisy: Image) -> None:
        """The two may be the same picture."""
        top, left = self._random.randrange(251), self._random.randrange(257)
        height, width = clean.shape[:2]
        # The same few rows of noise serve every band in turn, while they are in the processor's cache.
        for start in range(0, 251, _ROWS):
            for row in range(start, height, 251):
                rows = min(_ROWS, 251 - start, height - row)
                noise = np.s_[top + start : top + start + rows, left : left + width]
                band = noisy[row : row + rows]
                cv2.subtract(
                    cv2.add(clean[row : row + rows], self._ups[noise], band), self._downs[noise], band
                )
