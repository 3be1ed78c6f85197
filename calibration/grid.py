"""First guesses from a board's straight lines, which repeating art has in plenty."""

from collections.abc import Iterator
from itertools import combinations, product

import cv2
import numpy as np

from calibration.geometry import SQUARE, Array, apply, at_most, from_unit, size_of
from calibration.straighten import USUAL_FOCAL_LENGTH
from calibration.target import Target
from hardware.frames import Image

PIXELS = 800 * 600
DIRECTIONS = 4
"""A board has two. Wood grain, a table's edge or a diagonal pattern may outvote one."""
ASTRAY = np.sin(np.radians(1.5))
BINS = 640
SIZES = np.geomspace(0.18, 1.15, 150)
"""The board's side, against all that is in sight along it."""


class GridGuesser:
    """The lines' two vanishing points give the plane, and their spacing gives the size."""

    def __init__(self, target: Target) -> None:
        self._mm = target.mm
        art, scale = at_most(target.art, 600 * 600)
        ends = _segments(art) / scale / target.per_mm
        steps = np.abs(ends[:, 1] - ends[:, 0])
        self._rulers = []
        for axis in range(2):
            along = steps[:, axis] < 0.05 * steps[:, 1 - axis]
            self._rulers.append((ends[along, :, axis].mean(1) / target.mm[axis], steps[along, 1 - axis]))

    def guesses(self, image: Image) -> Iterator[Array]:
        """Homographies from millimetres that may be shifted, turned or mirrored."""
        if min(len(places) for places, _ in self._rulers) < 4:
            return
        small = at_most(image, PIXELS)[0]
        # Rays of a usual lens. Another lens only stretches the plane, and each side is measured apart.
        focal = USUAL_FOCAL_LENGTH * max(size_of(image))
        camera = np.array([[focal, 0, image.shape[1] / 2], [0, focal, image.shape[0] / 2], [0, 0, 1]])
        ends = apply(np.linalg.inv(camera), _segments(small) * image.shape[1] / small.shape[1])
        for (first, along_first), (second, along_second) in combinations(_directions(ends), 2):
            normal = np.cross(first, second)
            if abs(first @ second) > 0.45 or abs(normal[2]) < 0.45:
                continue
            plane = np.column_stack([first, second, (0, 0, 1)])
            flat = [apply(np.linalg.inv(plane), ends[lines]) for lines in (along_second, along_first)]
            view = apply(np.linalg.inv(camera @ plane) @ from_unit(size_of(image)), SQUARE * 0.75).clip(-2, 2)
            for sides in ((0, 1), (1, 0)):
                spans = [_spans(flat[axis], axis, view, *self._rulers[sides[axis]]) for axis in range(2)]
                for (left, width), (top, height) in product(*spans):
                    across, down = width / self._mm[sides[0]], height / self._mm[sides[1]]
                    if 0.7 < across / down < 1.43:
                        placed = np.array([[across, 0, left], [0, down, top], [0, 0, 1]])
                        yield camera @ plane @ placed[:, [*sides, 2]]
                if abs(self._mm[0] / self._mm[1] - 1) < 0.01:
                    break  # a square board has the same size at each turn


def _segments(picture: Image) -> Array:
    """The two ends of each straight edge."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    grey = cv2.createCLAHE(4, (4, 4)).apply(
        cv2.convertScaleAbs(grey, alpha=200 / max(20, np.percentile(grey, 90)))
    )
    found = cv2.createLineSegmentDetector().detect(grey)[0]
    ends = np.zeros((0, 2, 2)) if found is None else found.reshape(-1, 2, 2).astype(float) + 0.5
    return np.asarray(ends[np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1) > 0.02 * max(grey.shape)])


def _directions(ends: Array) -> Iterator[tuple[Array, Array]]:
    """Each vanishing point as a ray, with the segments that run to it. The most used comes first."""
    points = np.concatenate([ends, np.ones((len(ends), 2, 1))], 2)
    lines, middles = np.cross(points[:, 0], points[:, 1]), ends.mean(1)
    lengths = np.linalg.norm(lines[:, :2], axis=1)
    lines /= lengths[:, None]
    left, random = np.arange(len(ends)), np.random.default_rng(0)

    def astray(rays: Array) -> Array:
        towards = rays[:, None, :2] - rays[:, None, 2:] * middles[left]
        return np.asarray(np.abs(rays @ lines[left].T) / (np.linalg.norm(towards, axis=2) + 1e-9))

    for _ in range(DIRECTIONS):
        if len(left) < 4:
            return
        pairs = random.choice(left, (2, 300), p=lengths[left] / lengths[left].sum())
        rays = np.cross(lines[pairs[0]], lines[pairs[1]])
        rays = rays[np.linalg.norm(rays[:, :2], axis=1) > 0.7 * np.abs(rays[:, 2]) + 1e-9]
        if not len(rays):
            return
        ray = rays[(np.maximum(1 - astray(rays) / ASTRAY, 0) @ lengths[left]).argmax()]
        for _ in range(4):
            weights = lengths[left] / (1 + (2 * astray(ray[None])[0] / ASTRAY) ** 2) ** 2
            ray = np.linalg.eigh((lines[left].T * weights) @ lines[left])[1][:, 0]
        agreed = astray(ray[None])[0] < 2 * ASTRAY
        yield ray, left[agreed]
        left = left[~agreed]


def _spans(ends: Array, axis: int, view: Array, places: Array, weights: Array) -> list[tuple[float, float]]:
    """Where the board may start along one axis of the plane, and how long it is."""
    low, extent = view[:, axis].min(), np.ptp(view[:, axis])
    lengths = np.abs(ends[:, 1, 1 - axis] - ends[:, 0, 1 - axis])
    seen = _profile((ends[..., axis].mean(1) - low) / extent, lengths, BINS)
    seen = np.pad(seen, (BINS // 5, BINS // 5))
    scores, starts = np.zeros(len(SIZES)), np.zeros(len(SIZES))
    for index, size in enumerate(SIZES):
        ruler = _profile(places, weights, round(size * BINS))
        fits = np.maximum(np.correlate(seen, ruler), np.correlate(seen, ruler[::-1]))
        scores[index], starts[index] = fits.max() / (np.linalg.norm(ruler) + 1e-9), fits.argmax() - BINS // 5
    found = []
    for _ in range(2):
        best = int(scores.argmax())
        found.append((low + starts[best] / BINS * extent, SIZES[best] * extent))
        scores[max(0, best - 3) : best + 4] = 0
    return found


def _profile(places: Array, weights: Array, bins: int) -> Array:
    """How much line there is at each place from 0 to 1, against the places near it."""
    amounts = np.histogram(places, bins, (0, 1), weights=weights)[0][None]
    peaks = np.sqrt(cv2.GaussianBlur(amounts.astype(float), (9, 1), 1.3))
    return np.ravel(peaks - cv2.GaussianBlur(peaks, (41, 1), 8))
