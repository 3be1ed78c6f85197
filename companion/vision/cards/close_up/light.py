"""Making two pictures of a card comparable: the same sharpness, the same light, no fingers, no glare."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.cards.finding import descriptors
from companion.vision.cards.scene import Array
from companion.vision.pixels import least
from hardware.frames import Image

_FIELD = 16
_SUM = np.ones((1, 3), np.float32)


class Prepared(NamedTuple):
    """A straightened card, in the forms that the comparison needs."""

    light: Array
    """In grey."""
    colour: Array
    """At half the size."""
    paper: Array
    """High at the palest spots, which show the colour of the light."""
    sharpness: float


def prepare(canvas: Image) -> Prepared:
    colour = cv2.GaussianBlur(cv2.resize(canvas, None, fx=0.5, fy=0.5).astype(np.float32), (3, 3), 0.6) + 2
    samples = np.sort(colour[4:-4:2, 4:-4:2].reshape(-1, 3).T, axis=1)
    top = samples[:, -len(samples[0]) // 12]
    palest = np.minimum(least(cv2.transform(colour, np.diag(1 / top))), 1)
    near = palest / _grown(palest, 15)
    near *= near * palest
    light = cv2.GaussianBlur(descriptors.grey(canvas), (5, 5), 0.8)
    soft = cv2.GaussianBlur(light[10:-10, 10:-10], (7, 7), 1.5)
    sharpness = cv2.norm(cv2.Laplacian(soft, -1)) / (cv2.norm(soft, cv2.blur(soft, (11, 11))) + 1e-3)
    return Prepared(light, colour, near * near * near, sharpness + 1e-6)


def extra_blur(first: Prepared, second: Prepared) -> tuple[float, float]:
    """How much to blur each, in pixels, to make the sharper like the other."""
    ratio = first.sharpness / second.sharpness
    sigma = min(3.0, 3.6 * abs(float(np.log(ratio))) ** 0.5)
    return (sigma, 0) if ratio > 1 else (0, sigma)


def balanced(colour: Array, paper: Array) -> Array:
    """The picture as a share of the light that falls on each spot."""
    stack = cv2.cvtColor(colour, cv2.COLOR_BGR2BGRA) * cv2.merge([paper] * 4)
    small = cv2.resize(cv2.resize(stack, (2 * _FIELD, 2 * _FIELD)), (_FIELD, _FIELD))
    near = cv2.GaussianBlur(small, (7, 7), 1.3) + 0.1 * cv2.GaussianBlur(small, (15, 15), 4)
    near += 0.01 * np.array(cv2.mean(small), np.float32)
    return np.asarray(colour * cv2.resize(near[..., 3:] / near[..., :3], colour.shape[1::-1]))


def cast(ours: Array, theirs: Array, paper: Array) -> float:
    """How far apart the two papers are in colour, where 1 is as far as lamps and daylight can explain."""
    blue, green, red = np.log(
        (paper.ravel() @ ours.reshape(-1, 3)) / (paper.ravel() @ theirs.reshape(-1, 3))
    ).tolist()
    return float(np.hypot((red - blue) / 1.6, (green - 0.55 * red - 0.45 * blue) / 0.35))


def apart(ours: Array, theirs: Array) -> Array:
    """Patches, broader than a line, in which two balanced pictures disagree."""
    mask = cv2.transform(cv2.absdiff(ours, theirs), _SUM) > 0.22
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, _square(3))


def fingers(colour: Array, raw: Array, suspect: Array, rim: Array) -> Array:
    """Those `suspect` patches of a balanced picture that are skin-coloured and reach in from its rim."""
    if not suspect[rim].any() or not cv2.erode(suspect, _square(5)).any():
        return np.zeros_like(suspect)
    mask: Array = suspect & (cv2.transform(np.abs(colour - 1), _SUM) > 0.2) & (_skin(colour) | _skin(raw))
    mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, _square(5))
    if not mask.any():
        return mask
    mask = reaching(mask, rim)
    # So much skin is a picture in warm colours, and no hand.
    return _grown(mask, 7) if mask.mean() < 0.2 else np.zeros_like(mask)


def intruders(suspect: Array, rim: Array) -> Array:
    """Whatever reaches in from the rim, of any colour, with room around it."""
    return _grown(reaching(suspect, rim), 5)


def reaching(mask: Array, rim: Array) -> Array:
    count, labels = cv2.connectedComponents(mask)
    parts: Array = labels
    touches = np.zeros(count, np.uint8)
    touches[parts[rim]] = 1
    touches[0] = 0
    return touches.take(parts)


def glare(ours: Array, theirs: Array) -> Array:
    """Spots of one picture that are brighter than anything printed on the other, and have a halo."""
    first, second = least(ours), least(theirs)
    mask = np.zeros(first.shape, np.uint8)
    for bright, other in ((first, second), (second, first)):
        spot = ((bright > 1.05) & (bright > other + 0.18)).view(np.uint8)
        spot[:4] = spot[-4:] = spot[:, :4] = spot[:, -4:] = 0
        if 0 < cv2.countNonZero(spot) < 0.06 * spot.size:
            core, halo, beyond = (_grown(spot, side) for side in (3, 7, 11))
            near, far = (cv2.mean(bright - other, ring)[0] for ring in (halo - core, beyond - halo))
            if near > 0.04 + min(far, 0):
                mask |= _grown(halo | (_grown(spot, 15) & (bright > other + 0.15)), 3)
    return mask


def _skin(colour: Array) -> Array:
    blue, green, red = cv2.split(colour)
    warm = (red > 1.08 * green) & (green > 0.42 * red)
    return np.asarray(warm & (blue < 1.1 * green) & (blue > 0.45 * green))


def _grown(mask: Array, side: int) -> Array:
    return cv2.dilate(mask, _square(side))


@cache
def _square(side: int) -> Array:
    return np.ones((side, side), np.uint8)
