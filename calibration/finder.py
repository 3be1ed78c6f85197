"""Finding a board in a picture: roughly by markers or features, then exactly by landmarks."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import cv2
import numpy as np

from calibration.fitting import fit
from calibration.geometry import SQUARE, Array, Calibration, half_diagonal, size_of
from calibration.landmarks import Landmarks
from calibration.light import LightMeter
from calibration.target import Target
from hardware.frames import Image

SMALLEST_PICTURE = 64
SEARCH_PIXELS = 2304 * 1296
FEATURE_PIXELS = (960 * 540, 1440 * 810)


class Fix(NamedTuple):
    """A board that was found."""

    calibration: Calibration
    blur: float
    """A Gaussian's sigma, in millimetres on the board."""
    share: float
    """How many of the landmarks are in sight and in place, from 0 to 1."""


class BoardFinder:
    def __init__(self, target: Target) -> None:
        self.target = target
        self.landmarks = Landmarks(target)
        self.meter = LightMeter(target)
        options = cv2.aruco.DetectorParameters()
        options.minMarkerPerimeterRate = 0.02
        options.maxMarkerPerimeterRate = 0.6
        options.perspectiveRemoveIgnoredMarginPerCell = 0.25
        options.adaptiveThreshWinSizeMin = 9
        options.adaptiveThreshWinSizeMax = 23
        options.adaptiveThreshWinSizeStep = 14
        options.polygonalApproxAccuracyRate = 0.05
        # A quiet zone's outer edge must not be merged with the marker inside it.
        options.minMarkerDistanceRate = 0.05
        dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
        self._detector = cv2.aruco.ArucoDetector(dictionary, options)

    def find(self, image: Image, last: Calibration | None = None) -> Fix | None:
        """The board at any rotation, or None. Knowing where it last was saves the search."""
        if min(image.shape[:2]) < SMALLEST_PICTURE:
            return None
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        last = last and last.resized(size_of(grey))
        best = self._settle(grey, last) if last and last.board_mm == self.target.mm else None
        if best and best.share > 0.7:
            return best
        for mm, pixels in self._by_markers(grey) if self.target.markers else self._by_features(grey):
            rough = self._rough(size_of(grey), mm, pixels)
            fix = rough and self._settle(grey, rough)
            if fix and (best is None or fix.share > best.share):
                best = fix
            if best and best.share > 0.5:
                break
        return best

    def confirm(self, image: Image, calibration: Calibration) -> Fix | None:
        """A calibration taken as it is, if a few landmarks show that the board is there."""
        if not _plausible(calibration):
            return None
        matches = self.landmarks.match(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), calibration, 4)
        if len(matches.mm) < max(3, len(self.landmarks.centres) / 8):
            return None
        return Fix(calibration, self.landmarks.blur(matches), len(matches.mm) / len(self.landmarks.centres))

    def _rough(self, size: tuple[int, int], mm: Array, pixels: Array) -> Calibration | None:
        if len(mm) < 8:
            return None
        slack = half_diagonal(size) / 50
        homography, agreed = cv2.findHomography(mm, pixels, cv2.RANSAC, slack, maxIters=10_000)
        if homography is None or agreed.sum() < 8:
            return None
        start = Calibration.from_homography(size, self.target.mm, homography, self.target.grid)
        return fit(start, mm, pixels, (slack, slack / 2, slack / 4, 2))

    def _settle(self, grey: Image, calibration: Calibration) -> Fix | None:
        """Match landmarks and fit again until the fit stops moving: each round reaches further."""
        count = len(self.landmarks.centres)
        for _ in range(4):
            if not _plausible(calibration):
                return None
            matches = self.landmarks.match(grey, calibration, 7)
            if len(matches.mm) < 5:
                return None
            before = calibration.project(self.landmarks.centres)
            pixel = np.sqrt(
                cv2.contourArea(calibration.corners().astype(np.float32)) / np.prod(self.target.mm)
            )
            pixel /= self.landmarks.per_mm
            calibration = fit(
                calibration, matches.mm, matches.pixels, (4 * pixel, 2 * pixel, pixel, pixel / 2)
            )
            if np.abs(calibration.project(self.landmarks.centres) - before).max() < 3 * pixel:
                break
        placed = (
            np.linalg.norm(calibration.project(matches.mm) - matches.pixels, axis=1) < 1.5 * pixel
        ).sum()
        if placed < max(5, count / 5, 0.6 * len(matches.mm)) or not _plausible(calibration):
            return None
        return Fix(calibration, self.landmarks.blur(matches), float(placed / count))

    def _by_markers(self, grey: Image) -> Iterator[tuple[Array, Array]]:
        """Marker corners on the board and in the picture; then again, trying harder."""
        small, scale = _at_most(grey, SEARCH_PIXELS)
        mm, pixels = [], []
        for harder in (False, True):
            if harder:
                soft = cv2.GaussianBlur(small, (0, 0), 0.8)
                small = cv2.addWeighted(soft, 3, cv2.GaussianBlur(soft, (0, 0), 2), -2, 0)
            quads, numbers, _ = self._detector.detectMarkers(small)
            for quad, number in zip(quads, np.ravel(numbers) if len(quads) else (), strict=True):
                if marker := self.target.markers.get(int(number)):
                    mm.append(marker[:2] + SQUARE * marker[2] / 2)
                    pixels.append((quad.reshape(4, 2) + 0.5) / scale - 0.5)
            yield np.reshape(mm, (-1, 2)), np.reshape(pixels, (-1, 2))

    def _by_features(self, grey: Image) -> Iterator[tuple[Array, Array]]:
        art_points, art_features = self._art_features
        for most in FEATURE_PIXELS:
            points, features = _features(grey, most)
            if min(len(points), len(art_points)) >= 8:
                pairs = cv2.BFMatcher().knnMatch(art_features, features, k=2)
                clear = [best for best, second in pairs if best.distance < 0.78 * second.distance]
                mm = (art_points[[pair.queryIdx for pair in clear]] + 0.5) / self.target.per_mm
                yield mm, points[[pair.trainIdx for pair in clear]]

    @cached_property
    def _art_features(self) -> tuple[Array, Any]:
        points, features = _features(cv2.cvtColor(self.target.art, cv2.COLOR_BGR2GRAY), 720 * 720)
        columns, rows = points.astype(int).T
        bare = self.target.bare[rows, columns]
        return points[bare], features[bare] if len(points) else None


def _features(grey: Image, most: int) -> tuple[Array, Any]:
    small, scale = _at_most(grey, most)
    keys, features = cv2.SIFT.create(4000, contrastThreshold=0.015).detectAndCompute(small, None)
    return (np.reshape([key.pt for key in keys], (-1, 2)) + 0.5) / scale - 0.5, features


def _at_most(grey: Image, pixels: int) -> tuple[Image, float]:
    scale = (pixels / grey.size) ** 0.5
    if scale >= 1:
        return grey, 1
    return cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), scale


def _plausible(calibration: Calibration) -> bool:
    """False for a board that is mirrored, folded, tiny or huge."""
    corners = calibration.corners().astype(np.float32)
    if not np.isfinite(corners).all() or not cv2.isContourConvex(corners):
        return False
    return bool(0.01 < cv2.contourArea(corners, oriented=True) / np.prod(calibration.size) < 20)
