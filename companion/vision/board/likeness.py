"""Whether a patch shows what is expected, pixel by pixel, in any light.

Shadow multiplies and glare adds, but both change slowly and treat the three channels alike. So
near each pixel `seen = gain * expected + lift` is fitted, and what is left over must be small.
A plain sleeve fits too, but only with no gain, which gives it away.
"""

from typing import NamedTuple

import cv2
import numpy as np

from calibration.geometry import Array
from hardware.frames import Image

_MEAN = np.full((1, 3), 1 / 3, np.float32)
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_PLAIN = 0.0015
"""Below this variance the expected picture is too plain to tell the gain."""


class Likeness(NamedTuple):
    fitted: Image
    """The expected picture in the light that fits best."""
    misfit: Array
    """For each pixel: over 1 where no light explains it."""


def compare(seen: Image, expected: Image, zone: Array, noise: Array | float) -> Likeness:
    """Pictures are floats with white at 1. Only pixels where `zone` is 1 have a say."""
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
    edges = largest(cv2.morphologyEx(expected, cv2.MORPH_GRADIENT, _NEIGHBOURS))
    vivid = largest(cv2.absdiff(expected, thrice(grey_expected)))
    allowed = gain * (0.05 + 0.25 * edges + 0.25 * vivid) + (0.015 + noise)
    return Likeness(fitted, cv2.max(left / allowed, 0.35 * shade / (gain + 0.01)))


def evenly_lit(seen: Image, expected: Image) -> Image:
    """The expected picture under one gain and one lift, with no room for shadow."""
    ours, theirs = (picture.ravel() - picture.mean() for picture in (expected, seen))
    return np.asarray(float(ours @ theirs / (ours @ ours + 1e-6)) * ours.reshape(seen.shape) + seen.mean())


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


def agreement(seen: Image, drawn: Image, zone: Array) -> float:
    """The correlation of the details inside a zone, in colour."""
    weight = thrice(zone / (_widely(zone) + 1e-4))
    inside = thrice(zone)
    ours, theirs = (
        (picture * inside - _widely(picture * inside) * weight).ravel() for picture in (drawn, seen)
    )
    return float(ours @ theirs / np.sqrt((ours @ ours) * (theirs @ theirs) + 1e-9))


def prefers(seen: Image, first: Image, second: Image, zone: Array, by: float) -> bool:
    """Whether, just where two fitted pictures differ, the patch is clearly the first."""
    apart = grey((first - second) ** 2) * zone
    errors = [float((apart * grey((seen - fitted) ** 2)).sum()) for fitted in (first, second)]
    return bool(apart.max() > 0.001) and errors[0] < by * errors[1]


def blurred(picture: Image, sigma: float) -> Image:
    return cv2.GaussianBlur(picture, (2 * round(2.4 * sigma) + 1,) * 2, sigma)


def _around(picture: Image) -> Image:
    return cv2.GaussianBlur(picture, (11, 11), 2.6)


def _widely(picture: Image) -> Image:
    return cv2.blur(picture, (13, 13))


def grey(picture: Image) -> Image:
    return cv2.transform(picture, _MEAN)


def thrice(levels: Image) -> Image:
    return cv2.cvtColor(levels, cv2.COLOR_GRAY2BGR)


def largest(picture: Image) -> Image:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)
