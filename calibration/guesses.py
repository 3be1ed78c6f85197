"""First guesses at where a board is: from its markers, its art's features or its outline."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from calibration.geometry import SQUARE, Array, at_most, between, half_diagonal, size_of
from calibration.target import Target
from hardware.frames import Image

MARKER_PIXELS = 2304 * 1296
FEATURE_PIXELS = (960 * 540, 1440 * 810)
OUTLINE_PIXELS = 480 * 360
FEWEST_POINTS = 8
CROPS = (1, 1.05, 1.11)
"""The board's edge against its photograph's, whose corners are often put a little inside."""


class MarkerGuesser:
    def __init__(self, target: Target) -> None:
        self._markers = target.markers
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

    def corners(self, grey: Image, mirrored_first: bool) -> Iterator[tuple[Array, Array]]:
        """Marker corners on the board and in the picture, as it is and in a mirror; then trying harder."""
        small, scale = at_most(grey, MARKER_PIXELS)
        found: dict[bool, list[Array]] = {mirrored_first: [], not mirrored_first: []}
        for harder in (False, True):
            if harder:
                soft = cv2.GaussianBlur(small, (0, 0), 0.8)
                small = cv2.addWeighted(soft, 3, cv2.GaussianBlur(soft, (0, 0), 2), -2, 0)
            for mirrored, pairs in found.items():
                quads, numbers, _ = self._detector.detectMarkers(cv2.flip(small, 1) if mirrored else small)
                for quad, number in zip(quads, np.ravel(numbers) if len(quads) else (), strict=True):
                    if marker := self._markers.get(int(number)):
                        pixels = quad.reshape(4, 2) + 0.5
                        pixels[:, 0] = small.shape[1] - pixels[:, 0] if mirrored else pixels[:, 0]
                        pairs.append(np.c_[marker[:2] + SQUARE * marker[2] / 2, pixels / scale - 0.5])
                points = np.reshape(pairs, (-1, 4))
                yield points[:, :2], points[:, 2:]


class FeatureGuesser:
    def __init__(self, target: Target) -> None:
        self._target = target

    def guesses(self, image: Image) -> Iterator[Array]:
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        for most in FEATURE_PIXELS:
            points, features = _features(grey, most)
            for mm, art_features in self._art_features:
                if min(len(points), len(mm)) < FEWEST_POINTS:
                    continue
                pairs = cv2.BFMatcher().knnMatch(art_features, features, k=2)
                clear = [best for best, second in pairs if best.distance < 0.78 * second.distance]
                # Many features of repeating art choose one point, and would outvote the true matches.
                clear.sort(key=lambda pair: -pair.distance)
                chosen = {tuple(points[pair.trainIdx]): pair.queryIdx for pair in clear}
                guess = consensus(mm[list(chosen.values())], np.array(list(chosen)), size_of(grey))
                if guess is not None:
                    yield guess

    @cached_property
    def _art_features(self) -> list[tuple[Array, Any]]:
        """As the art is, and in a mirror."""
        grey, found = cv2.cvtColor(self._target.art, cv2.COLOR_BGR2GRAY), []
        for mirrored in (False, True):
            points, features = _features(cv2.flip(grey, 1) if mirrored else grey, 720 * 720)
            points[:, 0] = grey.shape[1] - 1 - points[:, 0] if mirrored else points[:, 0]
            found.append(((points + 0.5) / self._target.per_mm, features))
        return found


def outline_guesses(image: Image, board_mm: tuple[float, float]) -> Iterator[Array]:
    """From each large shape with four straight sides."""
    small, scale = at_most(image, OUTLINE_PIXELS)
    soft = cv2.GaussianBlur(small, (0, 0), 1.2)
    quads: list[Array] = []
    for level in (60, 20):
        edges = cv2.dilate(cv2.Canny(soft, level / 2, level), np.ones((2, 2), np.uint8))
        contours = cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        for hull in sorted(map(cv2.convexHull, contours), key=cv2.contourArea, reverse=True)[:4]:
            quad = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32) if len(hull) > 3 else hull
            area = cv2.contourArea(quad)
            known = any(np.abs(np.sort(quad, 0) - np.sort(other, 0)).max() < 5 for other in quads)
            if len(quad) == 4 and cv2.contourArea(hull) > max(0.93 * area, 0.08 * edges.size) and not known:
                quads.append(quad)
    for quad in quads:
        for turn in range(1 if abs(board_mm[0] / board_mm[1] - 1) < 0.01 else 2):
            for crop in CROPS:
                yield between((crop * SQUARE + 1) / 2 * board_mm, np.roll(quad, turn, 0) / scale)


def consensus(mm: Array, pixels: Array, size: tuple[int, int]) -> Array | None:
    """The homography that most pairs of points agree on."""
    if len(mm) < FEWEST_POINTS:
        return None
    homography, agreed = cv2.findHomography(mm, pixels, cv2.RANSAC, half_diagonal(size) / 50, maxIters=10_000)
    return homography if homography is not None and agreed.sum() >= FEWEST_POINTS else None


def _features(grey: Image, most: int) -> tuple[Array, Any]:
    small, scale = at_most(grey, most)
    keys, features = cv2.SIFT.create(4000, contrastThreshold=0.015).detectAndCompute(small, None)
    return (np.reshape([key.pt for key in keys], (-1, 2)) + 0.5) / scale - 0.5, features
