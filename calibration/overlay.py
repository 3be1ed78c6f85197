"""A board's whole art laid over a picture. Repeating art fits in many places, but best in one."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from calibration.geometry import Array, Calibration, sample
from calibration.target import Target
from hardware.frames import Image

COARSE, FINE = 80, 320
"""Pixels along the board: to search, and to judge."""
SURROUND = 0.4
"""How far the board is searched for on each side of a guess, in its own lengths."""
COVERED_WEIGHT = 0.35
REACH = 3
_OPPONENT = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -1, 1], [0.8, -0.4, -0.4]], np.float32)
_LOGARITHM = np.log(np.arange(256) + 12).astype(np.float32)


class Place(NamedTuple):
    likeness: float
    to_pixels: Array
    """The homography from millimetres on the board."""


class Likeness(NamedTuple):
    """Near 1 for the art itself, and near 0 for anything else."""

    closely: float
    at_a_glance: float


def pattern(picture: Image) -> Image:
    """Changes of lightness and hue within `REACH`, all as strong, whatever the light."""
    colours = cv2.transform(cv2.LUT(picture, _LOGARITHM), _OPPONENT)
    changes = cv2.GaussianBlur(colours, (0, 0), 0.7) - cv2.GaussianBlur(colours, (0, 0), REACH)
    power = cv2.GaussianBlur(cv2.transform(changes * changes, np.ones((1, 3))), (0, 0), REACH)
    return np.asarray(changes / np.sqrt(power + 0.03**2)[..., None], np.float32)


class Overlay:
    def __init__(self, target: Target) -> None:
        self._mm = target.mm
        self._coarse, self._fine = (_weighted_pattern(target, side) for side in (COARSE, FINE))

    def places(self, image: Image, guess: Array) -> list[Place]:
        """The best places near a guess that has the right plane and size, at each turn and in a mirror."""
        per_mm = COARSE / max(self._mm)
        side = round(COARSE * (1 + 2 * SURROUND))
        corner = np.divide(self._mm, 2) - (side - 1) / 2 / per_mm
        from_view = guess @ np.array([[1 / per_mm, 0, corner[0]], [0, 1 / per_mm, corner[1]], [0, 0, 1]])
        view = pattern(_flattened(image, from_view, side))
        height, width = self._coarse.shape[:2]
        across, down = width / self._mm[0], height / self._mm[1]
        to_art = np.array([[across, 0, -0.5], [0, down, -0.5], [0, 0, 1]])
        found = []
        for art, turn in _turns(self._coarse):
            scores = cv2.matchTemplate(view, art, cv2.TM_CCORR)
            for _ in range(2):
                _, best, _, (x, y) = cv2.minMaxLoc(scores)
                shift = np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])
                found.append(Place(best, from_view @ shift @ turn @ to_art))
                cv2.circle(scores, (x, y), 3, (-1,), -1)
        return sorted(found, key=lambda place: -place.likeness)

    def likeness(self, image: Image, calibration: Calibration) -> Likeness:
        height, width = self._fine.shape[:2]
        steps = ((np.arange(side // 4) + 0.5) / (side // 4) for side in (width, height))
        grid = calibration.project(np.stack(np.meshgrid(*steps), -1) * self._mm).clip(-1e4, 1e4)
        points = cv2.resize(grid.astype(np.float32), (2 * width, 2 * height))
        view = cv2.resize(sample(image, points), (width, height), interpolation=cv2.INTER_AREA)
        glance = cv2.resize(view, self._coarse.shape[1::-1], interpolation=cv2.INTER_AREA)
        return Likeness(
            float(np.vdot(pattern(view), self._fine)), float(np.vdot(pattern(glance), self._coarse))
        )


def _weighted_pattern(target: Target, side: int) -> Image:
    """Scaled so that its product with the art's own pattern is 1."""
    width, height = (max(8, round(side * mm / max(target.mm))) for mm in target.mm)
    art = pattern(cv2.resize(target.art, (width, height), interpolation=cv2.INTER_AREA))
    bare = cv2.resize(target.bare.astype(np.float32), (width, height), interpolation=cv2.INTER_AREA)
    weighted = art * np.maximum(bare, COVERED_WEIGHT)[..., None]
    return np.asarray(weighted / (np.vdot(weighted, art) + 1), np.float32)


def _flattened(image: Image, from_view: Array, side: int) -> Image:
    """Four samples each way to a pixel, or detail would alias."""
    finer = np.array([[0.25, 0, -0.375], [0, 0.25, -0.375], [0, 0, 1]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    view = cv2.warpPerspective(
        image, from_view @ finer, (4 * side, 4 * side), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return cv2.resize(view, (side, side), interpolation=cv2.INTER_AREA)


def _turns(art: Image) -> Iterator[tuple[Image, Array]]:
    """The art at each quarter turn, also in a mirror, and where each of its pixels goes."""
    turn = np.eye(3)
    for step in range(8):
        yield np.ascontiguousarray(art), turn
        if step % 2:
            art, turn = art[:, ::-1], np.array([[-1, 0, art.shape[1] - 1], [0, 1, 0], [0, 0, 1]]) @ turn
        else:
            art, turn = art.transpose(1, 0, 2), turn[[1, 0, 2]]
