"""Closed shapes in a picture: a card's edge, its frame, a symbol. Each suggests a pose, up to a turn."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.cards.scene import Array, Pose, Scene, pose_of
from companion.vision.pixels import NEIGHBOURS, largest, least
from hardware.frames import Image

_PAD = 4
_SMALLEST = 11
# A region's frame is the square that has its second moments: half a side is root 3 deviations.
_SPREAD = math.sqrt(3)


class Region(NamedTuple):
    frame: Pose
    hull: Array
    """In the pixels of the finder's small copy."""
    boxy: float
    """The share of its enclosing four-sided figure that it fills. 0 where it is far from one."""
    solid: float
    """The share of its hull that it fills."""


class RegionFinder:
    """Finds regions in a small copy of a picture, and none twice."""

    def __init__(self, scene: Scene, area: int) -> None:
        small, back = scene.shrunk(area)
        padded = cv2.copyMakeBorder(small, _PAD, _PAD, _PAD, _PAD, cv2.BORDER_CONSTANT, value=scene.surround)
        brightest = float(small[::4].max())
        self.image = cv2.convertScaleAbs(
            cv2.GaussianBlur(padded, (3, 3), 0.6), alpha=240 / max(brightest, 70)
        )
        self.back = back @ np.array([[1, 0, -_PAD], [0, 1, -_PAD], [0, 0, 1]])
        self._palest = least(self.image)
        self._seen: list[tuple[float, ...]] = []

    def pale(self, most: int) -> list[Region]:
        """Regions much paler or darker than what is around them. These cost least to find."""
        return self._regions(self._by_paleness(0.62, 0.8), most)

    def edged(self, most: int, groups: bool = True) -> list[Region]:
        """Regions within strong edges. With `groups`, all that is drawn on a plain ground is one too."""
        return self._regions(self._by_edges(90, groups), most)

    def faint(self, most: int, groups: bool = True) -> list[Region]:
        """Regions within weak edges, or of one brightness or strength of colour."""
        levels = [*self._by_paleness(0.22, 0.36, 0.5, 0.71), *self._by_strength()]
        return self._regions([*levels, *self._by_edges(45, groups)], most)

    def obvious(self, most: int, groups: bool = True) -> list[Region]:
        return self._regions([*self._by_edges(90, groups), *self._by_paleness(0.62, 0.8)], most)

    def all(self, most: int, groups: bool = True) -> list[Region]:
        return [*self.obvious(most // 3, groups), *self.faint(most - most // 3, groups)]

    def _by_edges(self, strength: float, groups: bool) -> list[Array]:
        edges = cv2.dilate(colour_edges(self.image, strength), NEIGHBOURS)
        contours = _contours(edges)
        if groups and 1 < len(contours) < 30:
            contours.append(cv2.convexHull(np.concatenate(contours)))
        return contours

    def _by_paleness(self, *shares: float) -> list[Array]:
        samples = np.sort(self._palest[::6, ::6], axis=None)
        top = float(samples[-1 - samples.size // 150])
        masks = [cv2.threshold(self._palest, top * share, 255, cv2.THRESH_BINARY)[1] for share in shares]
        return [contour for mask in masks for contour in _contours(mask)]

    def _by_strength(self) -> list[Array]:
        most, green = np.maximum(largest(self.image), 24), cv2.extractChannel(self.image, 1)
        vivid = cv2.divide(cv2.subtract(most, self._palest), most, scale=255)
        masks = [cv2.threshold(vivid, level, 255, cv2.THRESH_BINARY)[1] for level in (70, 130)]
        masks.append(cv2.adaptiveThreshold(green, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 31, 7))
        return [contour for mask in masks for contour in _contours(mask)]

    def _regions(self, contours: Sequence[Array], most: int) -> list[Region]:
        height, width = self.image.shape[:2]
        ranked = []
        for contour in contours:
            x, y, across, down = cv2.boundingRect(contour)
            if min(across, down) < 0.7 * _SMALLEST or across * down > 0.995 * width * height:
                continue
            hull = cv2.convexHull(contour)
            area = cv2.contourArea(hull)
            if area > _SMALLEST**2:
                solid = cv2.contourArea(contour) / area
                aside = math.hypot((x + across / 2) / width - 0.5, (y + down / 2) / height - 0.5)
                ranked.append((area**0.3 * (0.3 + solid**2) * (0.8 - aside), solid, hull))
        ranked.sort(key=lambda entry: -entry[0])
        regions: list[Region] = []
        for _, solid, hull in ranked:
            if region := self._region(hull, solid):
                regions.append(region)
                if len(regions) == most:
                    break
        return regions

    def _region(self, hull: Array, solid: float) -> Region | None:
        moments = cv2.moments(hull)
        area = moments["m00"]
        x, y = moments["m10"] / area, moments["m01"] / area
        xx, xy, yy = moments["mu20"] / area, moments["mu11"] / area, moments["mu02"] / area
        root = math.sqrt(max(xx * yy - xy * xy, 1e-9))
        if xx + yy > 6.5 * root:  # a sliver
            return None
        scale = _SPREAD / math.sqrt(xx + yy + 2 * root)
        a, b, d = (xx + root) * scale, xy * scale, (yy + root) * scale
        near = 0.05 * math.sqrt(root) + 0.3
        for x0, y0, a0, b0, d0 in self._seen:
            if abs(x - x0) < near and max(abs(y - y0), abs(a - a0), abs(b - b0), abs(d - d0)) < near:
                return None
        self._seen.append((x, y, a, b, d))
        frame, boxy = np.array([[a, b, x], [b, d, y], [0, 0, 1]]), 0.0
        # Area over spread is 12.57 for an ellipse, 12 for a parallelogram and 10.4 for a triangle.
        if area > 300 and 11.4 < area / root < 12.42 and (quad := _quad(hull)) is not None:
            boxy = area / cv2.contourArea(quad)
            if boxy > 0.92:
                frame = pose_of(quad)
        return Region(self.back @ frame, hull, boxy, solid)


def colour_edges(image: Image, strength: float) -> Array:
    """Canny's edges in any of three planes, which is several times quicker than in all at once."""
    blue, green, red = (cv2.Canny(plane, strength / 2, strength) for plane in cv2.split(image))
    return cv2.bitwise_or(cv2.bitwise_or(blue, green), red)


def _contours(mask: Image) -> list[Array]:
    found = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [contour for contour in found if len(contour) > 3 and cv2.contourArea(contour) > 60]


def _quad(hull: Array) -> Array | None:
    """The four sides that enclose a hull most closely, clockwise. They restore a rounded or held corner."""
    if len(hull) < 4:
        return None
    quad = cv2.approxPolyN(hull.astype(np.float32), 4, ensure_convex=True).reshape(-1, 2)
    if len(quad) != 4 or not np.isfinite(quad).all() or cv2.contourArea(quad) < 1:
        return None
    return quad if cv2.contourArea(quad, oriented=True) > 0 else quad[::-1].copy()
