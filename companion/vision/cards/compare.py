"""How a straightened card differs from a taught face, at the place where it differs most."""

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.cards import prints
from companion.vision.cards.align import interior
from companion.vision.cards.face import CANVAS, Face
from companion.vision.cards.scene import GREY, Array
from hardware.frames import Image

HALF = CANVAS // 2
_FIELD = 16
_NEAR = np.ones((3, 3), np.uint8)
_OPPONENT = np.array([GREY[0], [0, -0.71, 0.71], [-0.82, 0.41, 0.41]], np.float32)
DEBUG = {}


class Difference(NamedTuple):
    maps: Array
    """Three pictures: of lines that only one of the two has, of tone, and of hue."""
    worst: Array
    """The highest value in each."""
    hidden: float
    """The share of the face's detail that lies under fingers."""


class _Look(NamedTuple):
    light: Array
    colour: Array
    paper: Array


def compare(canvas: Image, face: Face, inside: Array | None = None) -> Difference:
    seen, taught = _look(canvas), _taught_look(face)
    inside = interior(HALF, face.shape == "round", 0.08) if inside is None else inside
    seen, taught = _equally_sharp(seen, taught)
    ours, theirs = _balanced(seen, taught, inside)
    visible = inside * (1 - _fingers(ours, theirs, inside))
    shape, hidden = _shape(seen.light, taught.light, inside, visible)
    a, b = cv2.split(cv2.transform(ours, _OPPONENT)), cv2.split(cv2.transform(theirs, _OPPONENT))
    tone = _tone(1 - a[0], 1 - b[0], visible)
    hue = _hue(a[1], a[2], b[1], b[2], visible)
    DEBUG.update(ours=ours, theirs=theirs, visible=visible, shape=shape, tone=tone, hue=hue)
    maps = np.stack([shape, tone, hue])
    return Difference(maps, maps.max(axis=(1, 2)), hidden)


def _look(canvas: Image) -> _Look:
    colour = cv2.pyrDown(canvas).astype(np.float32) + 2
    blue, green, red = cv2.split(colour)
    mean = cv2.mean(colour)
    top = [
        0.5 * (float(channel[4:-4, 4:-4].max()) + m)
        for channel, m in zip((blue, green, red), mean, strict=False)
    ]
    least = cv2.min(cv2.min(blue / top[0], green / top[1]), red / top[2])
    near = least / cv2.dilate(least, np.ones((15, 15), np.uint8))
    near *= near
    paper = near * near * near * np.minimum(least, 1) ** 3
    return _Look(cv2.GaussianBlur(prints.grey(canvas), (5, 5), 0.8), colour, paper)


@lru_cache(maxsize=96)
def _taught_look(face: Face) -> _Look:
    return _look(face.canvas)


def _sharpness(light: Array) -> float:
    middle = light[10:-10, 10:-10]
    soft = cv2.GaussianBlur(middle, (7, 7), 1.5)
    return cv2.norm(cv2.Laplacian(soft, -1)) / (cv2.norm(soft, cv2.blur(soft, (11, 11))) + 1e-3)


def _equally_sharp(first: _Look, second: _Look) -> tuple[_Look, _Look]:
    """Blur the sharper of the two until it is like the other."""
    ratio = (_sharpness(first.light) + 1e-6) / (_sharpness(second.light) + 1e-6)
    sigma = min(3.0, 3.6 * abs(float(np.log(ratio))) ** 0.5)
    if sigma < 0.7:
        return first, second

    def softer(look: _Look) -> _Look:
        light = cv2.GaussianBlur(look.light, (0, 0), sigma)
        return _Look(light, cv2.GaussianBlur(look.colour, (7, 7), sigma / 2), look.paper)

    return (softer(first), second) if ratio > 1 else (first, softer(second))


def _balanced(seen: _Look, taught: _Look, inside: Array) -> tuple[Array, Array]:
    """Both pictures as shares of the light that falls on each spot, judged from their palest parts."""
    weights = seen.paper * taught.paper * inside + 1e-9
    return seen.colour / _lighting(seen.colour, weights), taught.colour / _lighting(taught.colour, weights)


def _lighting(colour: Array, weights: Array) -> Array:
    stack = cv2.merge([*(channel * weights for channel in cv2.split(colour)), weights])
    small = cv2.resize(stack, (_FIELD, _FIELD), interpolation=cv2.INTER_AREA)
    near = cv2.GaussianBlur(small, (7, 7), 1.3) + 0.1 * cv2.GaussianBlur(small, (15, 15), 4)
    near += 0.01 * np.array(cv2.mean(small), np.float32)
    return cv2.resize(near[..., :3] / near[..., 3:], (HALF, HALF))


def _fingers(ours: Array, theirs: Array, inside: Array) -> Array:
    """Skin-coloured patches that reach in from the edge of one picture and are not in the other."""
    apart = cv2.transform(cv2.absdiff(ours, theirs), np.ones((1, 3), np.float32)) > 0.3
    mask = (apart & (_skin(ours) | _skin(theirs))).view(np.uint8)
    mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))
    if not mask.any():
        return np.zeros_like(inside)
    count, parts = cv2.connectedComponents(cv2.dilate(mask, _NEAR))
    reaching = np.zeros(count, np.uint8)
    reaching[parts[inside < 0.05]] = 1
    reaching[0] = 0
    return cv2.dilate(reaching[parts], np.ones((5, 5), np.uint8)).astype(np.float32)


def _skin(colour: Array) -> Array:
    blue, green, red = cv2.split(colour)
    return np.asarray(
        (red > 1.04 * green) & (green > 0.42 * red) & (blue < 1.12 * green) & (blue > 0.45 * green)
    )


def _beyond(first: Array, second: Array) -> Array:
    """How far each lies outside the range that the other takes within a pixel."""
    over = cv2.max(first - cv2.dilate(second, _NEAR), second - cv2.dilate(first, _NEAR))
    under = cv2.max(cv2.erode(second, _NEAR) - first, cv2.erode(first, _NEAR) - second)
    return np.asarray(np.maximum(cv2.max(over, under), 0))


def _shape(ours: Array, theirs: Array, inside: Array, visible: Array) -> tuple[Array, float]:
    a, b = prints.relief(ours, 9, 0.06), prints.relief(theirs, 9, 0.06)
    detail = cv2.resize(b * b, (HALF, HALF))
    # Glare and dim light weaken lines without moving them.
    a2, b2 = cv2.blur(a * a, (21, 21)), cv2.blur(b * b, (21, 21))
    scale = cv2.sqrt(cv2.sqrt((b2 + 0.03) / (a2 + 0.03)))
    apart = cv2.resize(_beyond(a * scale, b / scale), (HALF, HALF)) * visible
    hidden = 1 - float((detail * visible).sum() + 1e-6) / float((detail * inside).sum() + 1e-6)
    return cv2.GaussianBlur(apart, (9, 9), 2), hidden


def _tone(ours: Array, theirs: Array, visible: Array) -> Array:
    shared = ours * theirs * visible
    scale = (
        float(np.clip(((shared * theirs).sum() + 0.1) / max((shared * ours).sum() + 0.1, 0.1), 0.4, 2.5))
        ** 0.5
    )
    ours, theirs = ours * scale, theirs / scale
    depth = max(float((ours * visible).max()), float((theirs * visible).max()), 0.1)
    return cv2.GaussianBlur(_beyond(ours, theirs) * visible, (9, 9), 2) / depth


def _hue(a1: Array, a2: Array, b1: Array, b2: Array, visible: Array) -> Array:
    a1, a2, b1, b2 = (cv2.GaussianBlur(part * visible, (9, 9), 2) for part in (a1, a2, b1, b2))
    ours, theirs = cv2.magnitude(a1, a2), cv2.magnitude(b1, b2)
    shared = ours * theirs
    scale = float(np.clip(((shared * theirs).sum() + 1e-3) / ((shared * ours).sum() + 1e-3), 0.25, 4)) ** 0.5
    apart = cv2.magnitude(a1 * scale - b1 / scale, a2 * scale - b2 / scale)
    ours, theirs = ours * scale, theirs / scale
    # Strength of colour changes with the camera far more than its direction does.
    apart -= 0.75 * cv2.absdiff(ours, theirs)
    return np.asarray(apart / (ours + theirs + 0.4 * max(float(ours.max()), float(theirs.max())) + 0.03))
