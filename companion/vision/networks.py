"""Running the small networks that ship with the app."""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from calibration.geometry import Array
from hardware.frames import Image

_MID_GREY = (128.0, 128.0, 128.0)
_LARGEST_KEPT = 3 * 400 * 400
"""A network never gives back the room that its largest input took, so a larger one gets its own copy."""
_lock = threading.Lock()


def run(file: Path, blob: cv2.typing.MatLike) -> Array:
    with _lock:
        net = _kept(file) if blob.size <= _LARGEST_KEPT else _net(file)
        net.setInput(blob)
        return np.array(net.forward(), np.float32)


def peaks(file: Path, picture: Image, least: float) -> tuple[Array, Array, Array]:
    """Of a network that draws a map: each peak's likelihood, its x and y in cells, and its other values."""
    maps = run(file, cv2.dnn.blobFromImage(picture, 1 / 64, mean=_MID_GREY))[0]
    heat = 1 / (1 + np.exp(-maps[0].clip(-30, 30)))
    rows, columns = np.nonzero((heat >= least) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    values = maps[1:, rows, columns].T
    return heat[rows, columns], np.c_[columns, rows] + values[:, :2], values[:, 2:]


def _net(file: Path) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(file, np.uint8))


_kept = cache(_net)
