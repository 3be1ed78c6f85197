"""Laying a face exactly on a picture: inverse compositional Lucas-Kanade, on local contrast."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.cards.finding import descriptors
from companion.vision.cards.finding.face import SKETCH_SCALE, Face
from companion.vision.cards.scene import Array, Pose, Scene, grid
from hardware.caches import game_cache

# Holds still whatever the face cannot settle, such as the turn of a disc. Perspective is held hardest.
_DAMPING = np.diag([0.002, 0.002, 0.001, 0.002, 0.002, 0.001, 0.008, 0.008])


class _Model(NamedTuple):
    relief: Array
    power: float
    slopes: Array
    """How each pixel changes with each term of a move."""
    solver: Array


@cache
def interior(size: int, round_: bool, margin: float = 0.05) -> Array:
    """1 on the card and 0 along its edge, where the background shows."""
    x, y, _ = np.abs(grid(size))
    far = np.hypot(x, y) if round_ else (x**14 + y**14) ** (1 / 14)
    return np.asarray(np.clip((1 - margin - far) / 0.05 + 0.5, 0, 1).reshape(size, size), np.float32)


def align(
    scene: Scene, face: Face, pose: Pose, size: int, steps: int, enough: float = 0.985
) -> tuple[Pose, float]:
    """A better pose, and the correlation there."""
    model = _model(face, size)
    weights = interior(size, face.shape == "round")
    best, likeness, stride, step = pose, -2.0, 1.0, np.zeros(8)
    for _ in range(steps):
        seen = (descriptors.sketch(scene, pose, size) * weights).ravel()
        power = float(seen @ seen) + 1e-6
        now = float(seen @ model.relief) / (power * model.power + 1e-6) ** 0.5
        gain = now - likeness
        if gain > 0:
            best, likeness = pose, now
        if (
            now > enough
            or likeness < 0.12
            or (likeness > 0.85 and gain < 0.007)
            or (gain < 0.004 and stride < 1)
        ):
            break
        if gain > 0:
            # Where the picture has what the face has not, such as a finger, the pull is cut short.
            error = seen * (model.power / power) ** 0.5 - model.relief
            step = model.solver @ (model.slopes @ (error / (2 + error * error))) * (2.4 + 6 * (1 - now))
        if gain < 0.004:
            stride = 0.4
        a, b, c, d, e, f, g, h = (step * stride).tolist()
        pose = best @ cv2.invert(np.array([[1 + a, b, c], [d, 1 + e, f], [g, h, 1]]))[1]
        if abs(pose[2, 0]) + abs(pose[2, 1]) >= 0.6 * pose[2, 2]:
            break
    return best / best[2, 2], likeness


@game_cache(96)
def _model(face: Face, size: int) -> _Model:
    relief = (face.fine if size == descriptors.FINE else face.coarse) * np.float32(1 / SKETCH_SCALE)
    weights = interior(size, face.shape == "round")
    across = (cv2.Sobel(relief, -1, 1, 0, ksize=1, scale=size / 4) * weights).ravel()
    down = (cv2.Sobel(relief, -1, 0, 1, ksize=1, scale=size / 4) * weights).ravel()
    x, y, _ = grid(size)
    outward = -(across * x + down * y)
    slopes = np.array([across * x, across * y, across, down * x, down * y, down, outward * x, outward * y])
    curvature = slopes @ slopes.T
    held = curvature + _DAMPING * (curvature[2, 2] + curvature[5, 5] + 1) / 2
    flat = (relief * weights).ravel()
    return _Model(flat, float(flat @ flat), slopes, cv2.invert(held)[1])
