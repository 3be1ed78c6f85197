"""Small, sharply drawn pieces of a board's art, which pin it down to a fraction of a millimetre."""

from typing import NamedTuple

import cv2
import numpy as np

from calibration import limits
from calibration.geometry import SQUARE, Array, Calibration, Windows, apply, between
from calibration.target import Target
from hardware.frames import Image

SPAN = 555
"""Landmarks are matched at this many pixels along the board: about one to a printed millimetre."""
HALF = 13
SPACING = 56
ENOUGH = 40
"""With fewer landmarks on the scenery, more are taken where cards may come to lie."""
BLURS = (0.4, 0.7, 1.0, 1.3, 1.7, 2.2, 3.0, 4.0)


class Matches(NamedTuple):
    mm: Array
    pixels: Array
    seen: dict[int, Image]
    """How each landmark that was found looks in the picture."""


class Landmarks:
    def __init__(self, target: Target) -> None:
        self.per_mm = SPAN / max(target.mm)
        size = round(target.mm[0] * self.per_mm), round(target.mm[1] * self.per_mm)
        colours = cv2.resize(target.art, size, interpolation=cv2.INTER_AREA)
        grey = cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY)
        # Which of two colours is the lighter depends on the lamp, so a photograph is matched in colour.
        self._in_colour = not target.markers
        bare = cv2.resize(target.bare.astype(np.uint8), size, interpolation=cv2.INTER_NEAREST)
        markers = [(round(x * self.per_mm), round(y * self.per_mm)) for x, y, _ in target.markers.values()]
        spots = _choose(grey, bare, markers, target.grid)
        self.uncovered = len(spots)
        """How many of the landmarks lie where nothing is usually laid."""
        if len(spots) < ENOUGH and not markers:
            spots = _choose(grey, np.ones_like(bare), spots, target.grid)
        self.centres = np.array(spots, float).reshape(-1, 2) * np.divide(target.mm, size)
        blurred = [cv2.GaussianBlur(colours if self._in_colour else grey, (0, 0), blur) for blur in BLURS]
        self._looks = [
            [art[y - HALF : y + HALF, x - HALF : x + HALF].copy() for art in blurred] for x, y in spots
        ]

    def match(self, image: Image, calibration: Calibration, reach: int) -> Matches:
        """Look for each landmark within `reach` pixels of where the calibration puts it."""
        side = 2 * (HALF + reach)
        windows = Windows(calibration, self.centres, np.zeros(len(self.centres)), side, self.per_mm)
        pixels, seen = [], {}
        for index, looks in enumerate(self._looks):
            window = windows.cut(image, index)
            if window.ndim > looks[0].ndim:
                window = cv2.cvtColor(window, cv2.COLOR_BGR2GRAY)
            scores = cv2.matchTemplate(window, looks[2], cv2.TM_CCOEFF_NORMED)
            _, best, _, (x, y) = cv2.minMaxLoc(scores)
            if best < limits.LANDMARK_LIKENESS or min(x, y) == 0 or max(x, y) == 2 * reach:
                continue
            shift = np.array([x + _summit(scores[y, x - 1 : x + 2]), y + _summit(scores[y - 1 : y + 2, x])])
            pixels.append(apply(between(SQUARE * side / 2, windows.quads[index]), shift - reach))
            seen[index] = cv2.getRectSubPix(window, (2 * HALF, 2 * HALF), tuple(shift + HALF - 0.5))
        return Matches(self.centres[list(seen)], np.array(pixels).reshape(-1, 2), seen)

    def blur(self, matches: Matches) -> float:
        """How much the camera blurs the board: a Gaussian's sigma, in millimetres."""
        if not matches.seen:
            return BLURS[2] / self.per_mm
        looks, seen = (
            np.array([self._looks[index] for index in matches.seen]),
            np.array([*matches.seen.values()]),
        )
        looks, seen = (_standardised(each[..., 1] if self._in_colour else each) for each in (looks, seen))
        best = np.einsum("nbp,np->nb", looks, seen).argmax(1)
        middle = np.sort(np.take(BLURS, best))[len(best) // 4 : len(best) - len(best) // 4]
        return float(middle.mean() / self.per_mm)


def _choose(
    grey: Image, bare: Array, first: list[tuple[int, int]], grid: tuple[int, int]
) -> list[tuple[int, int]]:
    """The `first` spots, then the best corner in each part of the board that lies whole on one sheet."""
    height, width = grey.shape
    strength = cv2.cornerMinEigenVal(cv2.GaussianBlur(grey, (0, 0), 1.2), 2 * HALF - 6)
    usable = bare.copy()
    usable[:, np.linspace(0, width - 1, grid[0] + 1).astype(int)] = 0
    usable[np.linspace(0, height - 1, grid[1] + 1).astype(int)] = 0
    strength[cv2.erode(usable, np.ones((2 * HALF + 1, 2 * HALF + 1), np.uint8)) == 0] = 0
    spots = [(x, y) for x, y in first if HALF <= x <= width - HALF and HALF <= y <= height - HALF]
    for spot in spots:
        cv2.circle(strength, spot, 2 * HALF, (0,), -1)
    for top in range(0, height, SPACING):
        for left in range(0, width, SPACING):
            _, best, _, (x, y) = cv2.minMaxLoc(strength[top : top + SPACING, left : left + SPACING])
            if best > 1e-4:
                spots.append((left + x, top + y))
                cv2.circle(strength, spots[-1], 2 * HALF, (0,), -1)
    return spots


def _summit(scores: Array) -> float:
    """Where the parabola through three scores peaks, from the middle one."""
    before, middle, after = scores.tolist()
    return float((before - after) / min(2 * (before + after - 2 * middle), -1e-6))


def _standardised(pictures: Array) -> Array:
    rows = pictures.reshape(*pictures.shape[:-2], -1).astype(np.float32)
    rows -= rows.mean(-1, keepdims=True)
    rows /= np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-6
    return rows
