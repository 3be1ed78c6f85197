"""Spots of colour at every size, for paintings and photographs that have no closed shapes."""

import cv2
import numpy as np

from companion.vision.cards.scene import GREY, Array, Pose, Scene
from companion.vision.pixels import NEIGHBOURS

_STEP = 2 ** (1 / 3)
_SIGMA = 2.0
_FRAME = 3.6 * _SIGMA
_OPPONENT = np.array([GREY[0], [0, -1, 1], [-1, 0.5, 0.5]], np.float32)
_SUM = np.ones((1, 3), np.float32)
_SECOND = np.array([[1, -2, 1]], np.float32)
_MIXED = np.array([[1, 0, -1], [0, 0, 0], [-1, 0, 1]], np.float32) / 4


def spots(scene: Scene, area: int, most: int) -> list[Pose]:
    """Frames around the peaks of the Hessian's determinant in place and scale, the best first."""
    small, back = scene.shrunk(area)
    colour = cv2.GaussianBlur(cv2.transform(np.sqrt(small.astype(np.float32)), _OPPONENT), (0, 0), _SIGMA)
    layers = []
    while min(colour.shape[:2]) >= 9:
        across, down, both = (cv2.filter2D(colour, -1, kernel) for kernel in (_SECOND, _SECOND.T, _MIXED))
        layers.append(cv2.transform(across * down - both * both, _SUM))
        size = round(colour.shape[1] / _STEP), round(colour.shape[0] / _STEP)
        colour = cv2.resize(cv2.GaussianBlur(colour, (9, 9), 0.72 * _SIGMA), size)
    found = [_peaks(layers[n - 1], layers[n], layers[n + 1], small.shape) for n in range(1, len(layers) - 1)]
    if not found:
        return []
    x, y, size, strength = np.concatenate(found, axis=1)
    best = np.argsort(-strength * size)[:most]
    frames = np.zeros((len(best), 3, 3))
    frames[:, 0, 0] = frames[:, 1, 1] = size[best]
    frames[:, 0, 2], frames[:, 1, 2], frames[:, 2, 2] = x[best], y[best], 1
    return list(back @ frames)


def _peaks(finer: Array, layer: Array, coarser: Array, shape: tuple[int, ...]) -> Array:
    height, width = layer.shape
    finer, coarser = cv2.resize(finer, (width, height)), cv2.resize(coarser, (width, height))
    highest = cv2.max(cv2.dilate(layer, NEIGHBOURS), cv2.max(finer, coarser))
    y, x = np.divmod(np.flatnonzero((layer >= highest) & (layer > 1e-4)), width)
    inside = (x > 3) & (y > 3) & (x < width - 4) & (y < height - 4)
    x, y = x[inside], y[inside]
    peak = layer[y, x]

    def offset(before: Array, after: Array) -> Array:
        return np.asarray((after - before) / (2 * (2 * peak - before - after) + 1e-9))

    return np.array(
        [
            (x + 0.5 + offset(layer[y, x - 1], layer[y, x + 1])) * shape[1] / width - 0.5,
            (y + 0.5 + offset(layer[y - 1, x], layer[y + 1, x])) * shape[0] / height - 0.5,
            _FRAME * shape[1] / width * _STEP ** offset(finer[y, x], coarser[y, x]),
            peak**0.25,
        ]
    )
