"""Which of a board's two prints a picture shows."""

import cv2
import numpy as np

from calibration.geometry import Array, Calibration, sample
from calibration.target import Target
from hardware.frames import Image

_ACROSS = 140
_FINE, _COARSE = 1.0, 5.0


class Prints:
    """Compares where each is lighter than its surroundings, which no lamp or shadow changes."""

    def __init__(self, target: Target) -> None:
        size = _ACROSS, max(1, round(_ACROSS * target.mm[1] / target.mm[0]))
        self._points = (np.stack(np.meshgrid(np.arange(size[0]), np.arange(size[1])), -1) + 0.5) * np.divide(
            target.mm, size
        )
        self._difference: Array | None = None
        if target.other_print is not None:
            bare = cv2.resize(target.bare.astype(np.uint8), size, interpolation=cv2.INTER_NEAREST)
            own, other = (
                _relief(cv2.resize(art, size, interpolation=cv2.INTER_AREA)) * bare
                for art in (target.art, target.other_print)
            )
            self._difference = other / (np.linalg.norm(other) + 1e-6) - own / (np.linalg.norm(own) + 1e-6)

    def shows_other(self, image: Image, calibration: Calibration) -> bool:
        if self._difference is None:
            return False
        return bool(np.vdot(self._difference, _relief(sample(image, calibration.project(self._points)))) > 0)


def _relief(picture: Image) -> Array:
    grey = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) if picture.ndim == 3 else picture).astype(np.float32)
    fine, coarse = (cv2.GaussianBlur(grey, (0, 0), blur) for blur in (_FINE, _COARSE))
    return np.asarray((fine - coarse) / (coarse + 8))
