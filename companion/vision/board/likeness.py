"""Whether a patch shows what is expected, pixel by pixel, in any light.

Shadow multiplies and glare adds, but both change slowly and treat the three channels alike. So
near each pixel `seen = gain * expected + lift` is fitted, and what is left over must be small.
A plain sleeve fits too, but only with no gain, which gives it away.
"""

import cv2
import numpy as np

from calibration.geometry import Array
from companion.vision.pixels import gradient, grey, largest, thrice
from hardware.frames import Image

_PLAIN = 0.0015
"""Below this variance the expected picture is too plain to tell the gain."""


def misfits(seen: Image, expected: Image, zone: Array, noise: Array | float) -> Array:
    """Over 1 for each pixel that no light explains. White is 1, and only pixels in `zone` have a say."""
    grey_seen, grey_expected = grey(seen), grey(expected)
    weight = 1 / (_around(zone) + 1e-4)
    mean_seen, mean_expected, product, square = (
        _around(term * zone) * weight
        for term in (grey_seen, grey_expected, grey(seen * expected), grey(expected * expected))
    )
    shade = np.clip(mean_seen / (mean_expected + 1e-3), 0.3, 1)
    variance = square - mean_expected * mean_expected
    gain = (product - mean_seen * mean_expected + _PLAIN * shade) / (variance + _PLAIN)
    gain = np.clip(gain, 0, 1.6)
    fitted = expected * thrice(gain) + thrice(mean_seen - gain * mean_expected)

    left = largest(np.abs(cv2.blur(seen - fitted, (2, 2))))
    edges = largest(gradient(expected))
    vivid = largest(cv2.absdiff(expected, thrice(grey_expected)))
    allowed = gain * (0.05 + 0.25 * edges + 0.25 * vivid) + (0.015 + noise)
    return cv2.max(left / allowed, 0.35 * shade / (gain + 0.01))


def details(picture: Image) -> Image:
    """Its edges and marks: without the shading, and without the noise."""
    levels = grey(picture)
    return cv2.subtract(cv2.blur(levels, (3, 3)), cv2.blur(levels, (9, 9)))


def correlation(seen: Array, expected: Array, zone: Array) -> tuple[Array, Array]:
    """For each row of details: how well the two agree, and how much detail there should be."""
    ours, theirs = expected * zone, seen * zone
    detail, other, both = (
        np.einsum("np,np->n", a, b) for a, b in ((ours, ours), (theirs, theirs), (ours, theirs))
    )
    return both / np.sqrt(detail * other + 1e-9), np.sqrt(detail / (zone.sum(-1) + 1e-6))


def _around(picture: Image) -> Image:
    return cv2.GaussianBlur(picture, (11, 11), 2.6)
