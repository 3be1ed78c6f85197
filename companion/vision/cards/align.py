"""Laying a face exactly on a picture: inverse compositional Lucas-Kanade, on local contrast."""

from functools import cache, lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.cards import prints
from companion.vision.cards.face import Face
from companion.vision.cards.scene import Array, Pose, Scene, possible, to_square

COARSE, FINE = 28, 56
_WINDOW = 7
# Holds still whatever the face cannot settle, such as the turn of a disc. Perspective is held hardest.
_DAMPING = np.diag([0.002, 0.002, 0.001, 0.002, 0.002, 0.001, 0.004, 0.004])


class _Model(NamedTuple):
    relief: Array
    solver: Array


@cache
def interior(size: int, round_: bool, margin: float = 0.05) -> Array:
    """1 on the card and 0 along its edge, where the background shows."""
    x, y = np.abs(_grid(size))
    far = np.hypot(x, y) if round_ else (x**14 + y**14) ** (1 / 14)
    return np.asarray(np.clip((1 - margin - far) / 0.05 + 0.5, 0, 1).reshape(size, size), np.float32)


def align(scene: Scene, face: Face, pose: Pose, size: int, steps: int) -> tuple[Pose, float]:
    """A better pose, and the correlation there. That is 0 where the pose has run away."""
    model = _model(face, size)
    weights = interior(size, face.shape == "round")
    best, likeness = pose, -1.0
    for _ in range(steps):
        seen = (_relief(scene.cut(pose, size)) * weights).ravel()
        power, shared = float(seen @ seen) + 1e-6, float(seen @ model.relief)
        now = shared / (power * float(model.relief @ model.relief) + 1e-6) ** 0.5
        gain = now - likeness
        if gain > 0:
            best, likeness = pose, now
        if gain < 0.003:
            break
        error = seen * (float(model.relief @ model.relief) / power) ** 0.5 - model.relief
        a, b, c, d, e, f, g, h = (model.solver @ error * (1.2 + 1.5 * (1 - now))).tolist()
        pose = pose @ cv2.invert(np.array([[1 + a, b, c], [d, 1 + e, f], [g, h, 1]]))[1]
        if abs(pose[2, 0]) + abs(pose[2, 1]) >= 0.7 * pose[2, 2]:
            break
    return best / best[2, 2], likeness if possible(best[None], np.array([face.aspect]))[0] else 0.0


def likeness_at(scene: Scene, faces: list[Face], pose: Pose) -> Array:
    """How well each of several faces lies under one pose as it is."""
    seen = _relief(scene.cut(pose, FINE)).ravel()
    reliefs = np.array([_taught_relief(face, FINE) for face in faces])
    return np.asarray(
        reliefs @ seen / np.sqrt(np.einsum("ij,ij->i", reliefs, reliefs) * (seen @ seen) + 1e-6)
    )


def _relief(patch: Array) -> Array:
    return prints.relief(cv2.GaussianBlur(prints.grey(patch), (3, 3), 0.8), _WINDOW)


@cache
def _grid(size: int) -> Array:
    rows, columns = np.mgrid[:size, :size].reshape(2, -1)
    return np.asarray((to_square(size, size) @ [columns, rows, np.ones(size**2)])[:2], np.float32)


def _whole_relief(face: Face, size: int) -> Array:
    scene = Scene(face.canvas)
    return _relief(scene.cut(scene.whole, size))


@lru_cache(maxsize=1024)
def _taught_relief(face: Face, size: int) -> Array:
    return np.asarray((_whole_relief(face, size) * interior(size, face.shape == "round")).ravel())


@lru_cache(maxsize=256)
def _model(face: Face, size: int) -> _Model:
    relief, weights = _whole_relief(face, size), interior(size, face.shape == "round")
    across = (cv2.Sobel(relief, -1, 1, 0, ksize=1, scale=size / 4) * weights).ravel()
    down = (cv2.Sobel(relief, -1, 0, 1, ksize=1, scale=size / 4) * weights).ravel()
    x, y = _grid(size)
    outward = -(across * x + down * y)
    slopes = np.stack([across * x, across * y, across, down * x, down * y, down, outward * x, outward * y])
    curvature = slopes @ slopes.T
    held = curvature + _DAMPING * (curvature[2, 2] + curvature[5, 5] + 1) / 2
    return _Model((relief * weights).ravel(), np.linalg.inv(held).astype(np.float32) @ slopes)
