"""Noticing, for next to nothing, which parts of a board have changed."""

import cv2
import numpy as np

from calibration.geometry import Array, Calibration, sample
from hardware.frames import Image


class Probes:
    """A small grid of samples on each of some squares of the board."""

    def __init__(self, calibration: Calibration, centres: Array, mm: float, across: int) -> None:
        steps = (np.arange(2 * across) + 0.5) / (2 * across) - 0.5
        grid = np.stack(np.meshgrid(steps, steps), -1) * mm
        anchors = centres[:, None, None]
        points = calibration.project(anchors + grid, anchors).clip(-10, 30000)
        # One row a square, with the four samples that make each value side by side.
        points = points.reshape(-1, across, 2, across, 2, 2).transpose(0, 1, 3, 2, 4, 5)
        self._points = np.ascontiguousarray(points.reshape(len(centres), -1, 2), np.float32)

    def take(self, frame: Image) -> Image:
        """One row of colours for each square."""
        return cv2.resize(sample(frame, self._points), None, fx=0.25, fy=1, interpolation=cv2.INTER_AREA)


def differing(now: Image, before: Image, levels: float) -> Array:
    """For each row, whether it has changed by more than noise can."""
    beyond = cv2.absdiff(now, before).reshape(len(now), -1) > levels
    changed: Array = np.count_nonzero(beyond, 1) > 2
    return changed


def faintly_differing(now: Image, before: Image) -> Array:
    """For each square, whether its pattern has changed more than the others' have, which is by noise."""
    across = round(now.shape[1] ** 0.5)
    # Without the edge, which shakes, and without the mean, which follows the light.
    change = cv2.subtract(now, before, dtype=cv2.CV_32F).reshape(-1, across, across, 3)[:, 1:-1, 1:-1]
    spread = change.mean(3).std((1, 2))
    return np.asarray(spread > max(0.8, 2.5 * np.median(spread)))
