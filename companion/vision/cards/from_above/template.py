"""Laying a face or a piece on a picture from above, and finding where the two differ.

Such a picture is a few dozen pixels across, and its light has been measured. So the scenes here are floats in
the colours of the art, with white paper at 1.
"""

import math
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.cards import tuning
from companion.vision.cards.close_up import light
from companion.vision.cards.close_up.compare import Difference, beyond
from companion.vision.cards.finding.face import Face
from companion.vision.cards.scene import Array, Pose, Scene
from companion.vision.pixels import NEIGHBOURS, blurred, gradient, grey, largest, least, thrice
from hardware.caches import game_cache
from hardware.frames import Image

_ROUGH_PIXELS, _SLIP = 22, 6
_FINGER = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))
_TINTS = np.array([[1, 0, -1], [-0.5, 1, -0.5]], np.float32)
# A fit has six terms of pose: shift each way, grow, turn and two stretches. Then come gain, lift, two slopes
# of light, two tints and the strength of colour. Each is held at 0 as firmly as this.
_GAIN, _TINT, _VIVID = 6, slice(10, 12), 12
_HELD = np.array([0.02] * 6 + [1e-4, 4e-3, 4e-3, 4e-3, 0.01, 0.01, 1e-3], np.float32)
_HELD_FLAT = np.r_[_HELD[:4], 1, 1, _HELD[6:]].astype(np.float32)


class _Level(NamedTuple):
    """A template at one size and blur."""

    colours: Array
    inside: Array
    edges: Array


class Template:
    def __init__(self, label: str, image: Image, length: float, is_photograph: bool) -> None:
        """`image` is colours times opacity, and the opacity. A usual thing is `length` pixels long."""
        left, top, width, height = cv2.boundingRect((image[..., 3] > 0.5).view(np.uint8))
        self.label, self.is_photograph = label, is_photograph
        self.image = image[top : top + height, left : left + width] if min(width, height) > 7 else image
        self.size = self.image.shape[1], self.image.shape[0]
        self.extent = np.divide(self.size, length)
        """Its width and height, in usual things."""
        self._shrink = max(self.size) / _ROUGH_PIXELS

    @cached_property
    def contrast(self) -> float:
        """How far its print ranges in colour. A faint one counts as more, or noise would pass for print."""
        colours, inside, _ = _level(self, 1, 0.6)
        printed = colours[inside > 0]
        return float(max(np.ptp(printed, axis=0).mean(), tuning.LEAST_CONTRAST * (0.3 + printed.mean())))

    @cached_property
    def kind(self) -> int:
        """Its row of limits. Only where there is paper can a lamp's tint be told from another ink."""
        colours, inside, _ = _level(self, 1, 0.6)
        paper = np.percentile(least(colours)[inside > 0], 99) > tuning.PAPER * colours[inside > 0].max()
        return 0 if not self.is_photograph else 1 if paper else 2

    @cached_property
    def is_blank(self) -> bool:
        """Whether it shows nothing but its colour, away from its edge."""
        rim = max(1, min(self.size) // 8)
        inner = blurred(self.image, 1.2)[rim:-rim, rim:-rim].reshape(-1, 4)
        colours = inner[inner[:, 3] > 0.95, :3]
        usual = np.median(colours, 0) if len(colours) else np.zeros(3)
        return bool((np.abs(colours - usual) < tuning.BLANK_SPREAD * max(usual.mean(), 0.3)).all())

    def like(self, face: Face) -> "Template":
        """Another picture of the same card."""
        picture, length = face.picture(), max(self.size)
        size = np.rint(np.divide(picture.shape[1::-1], max(picture.shape)) * length).astype(int).tolist()
        image = cv2.cvtColor(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2BGRA)
        inside = np.hypot(*_places(*size)) < (1 if face.shape == "round" else 2)
        return Template(
            self.label, image * inside / np.float32(255), length / self.extent.max(), self.is_photograph
        )

    def card(self, pose: Pose) -> Pose:
        """The whole card's pose, where this is only its middle."""
        return np.asarray(pose @ np.diag([1 / self.extent.max()] * 2 + [1]))

    def align(self, scene: Scene, pose: Pose, blur: float, flat: bool) -> tuple[Pose, float]:
        """A better pose, and the likeness there. A thing that lies `flat` is hardly stretched."""
        weights = None
        for smoothing in (1.2, 0.5):
            for _ in range(5):
                fit, weights, seen, level = self._fit(scene, pose, blur, smoothing, weights, flat)
                step = fit[:_GAIN] * (1.2 / max(float(fit[_GAIN]), 0.4))
                travel = float(np.abs(step).max())
                pose = pose @ self._undone(step * min(1, 0.15 / (travel + 1e-6)))
                if travel < 0.03 * smoothing:
                    break
            assert weights is not None
            fits = level.inside * (weights > 0.1)
            likeness = correlation(seen, level.colours, fits) * bool(2 * fits.sum() > level.inside.sum())
            if likeness < tuning.LEAST_LIKENESS:
                break
        return pose, likeness

    def compare(self, scene: Scene, pose: Pose, blur: float, flat: bool) -> Difference:
        """Maps of lines, tone and hue. What does not lie `flat` is in a hand, and may have fingers on it."""
        fit, weights, *_ = self._fit(scene, pose, blur, 0.5, None, flat)
        gain, weights = max(float(fit[_GAIN]), 0.05), cv2.resize(weights, self.size)
        seen = blurred(scene.cut(pose, *self.size), 0.6) / gain
        # A photograph has a blur of its own, and a hand trembles.
        levels = [
            _level(self, 1, max(round(math.hypot(blur, 0.6) + more, 1), 0.6)) for more in (-0.4, 0, 0.4)
        ]
        level = max(levels, key=lambda each: correlation(seen, each.colours, weights * levels[2].inside))
        expected = self._lit(level.colours, fit / gain)
        seen = _unshaded(seen, expected, weights)
        visible = level.inside if flat else level.inside * (1 - _fingers(seen, expected))
        detail = level.edges + 0.04
        hidden = 1 - float(np.vdot(detail, visible) / np.vdot(detail, level.inside))
        # A glint on a patch of glossy ink moves with the lamp, so there differences count less.
        paler = largest(expected)
        inked = blurred(largest(seen) + paler, 2.5) / (np.median(paler[::2, ::2]) + 0.01)
        weight = visible * np.clip(3 * cv2.erode(inked, _FINGER) - 1.2, tuning.IN_INK, 1) / self.contrast
        error = seen - expected
        lines, tone = beyond(grey(seen), grey(expected)), grey(error)
        hue = blurred((error - thrice(tone)) * thrice(visible), 2)
        maps = blurred(lines * weight, 1), abs(blurred(tone * weight, 2)), largest(abs(hue))
        likeness = correlation(blurred(seen, 1), blurred(expected, 1), visible)
        return Difference(np.array(maps), hidden, likeness)

    def _fit(
        self, scene: Scene, pose: Pose, blur: float, smoothing: float, weights: Array | None, flat: bool
    ) -> tuple[Array, Array, Array, _Level]:
        """The move and the light that explain the most pixels, and each pixel's say in the next fit."""
        softness = round(math.hypot(smoothing, 0.3, blur / self._shrink), 1)
        level, terms = _level(self, self._shrink, softness), _terms(self, self._shrink, softness)
        seen = blurred(scene.cut(pose, *level.inside.shape[::-1]), smoothing)
        if weights is None:
            ratios = ((seen + 0.05) / (level.colours + 0.05))[level.inside > 0]
            gains = np.partition(ratios, len(ratios) // 2, axis=0)[len(ratios) // 2]
            weights = _weights(level, seen, level.colours * gains, 1.3 * float(gains.mean()))
        if not flat:  # the blurred edge of a finger would draw a thin drawing onto it
            hidden: Array = (weights < 0.1) * level.inside
            weights = weights * (1 - cv2.dilate(cv2.erode(hidden, NEIGHBOURS), _FINGER))
        weighted = terms * thrice(weights).ravel()
        held = np.diag((_HELD_FLAT if flat else _HELD) * (weights.sum() + 0.01))
        fit = cv2.solve(weighted @ terms.T + held, weighted @ seen.reshape(-1, 1))[1].ravel()
        return fit, _weights(level, seen, (fit @ terms).reshape(seen.shape), float(fit[_GAIN])), seen, level

    def _undone(self, step: Array) -> Pose:
        (x, y, grow, turn, stretch, skew), wide = step.tolist(), self.size[0] / self.size[1]
        rows = [1 + grow + stretch, (skew - turn) / wide, x], [(skew + turn) * wide, 1 + grow - stretch, y]
        return cv2.invert(np.array([*rows, [0, 0, 1]]))[1]

    def _lit(self, colours: Array, fit: Array) -> Array:
        """In the light that fits, as far as lamps and printers can differ."""
        most, (x, y) = tuning.MOST_TINT[self.kind], _places(*self.size)
        vivid = min(max(float(fit[_VIVID]), -tuning.MOST_FADED), tuning.MOST_FADED)
        mix = np.diag(1 + vivid + fit[_TINT].clip(-most, most) @ _TINTS) - vivid / 3
        lift, across, down = fit[_GAIN + 1 : _GAIN + 4]
        lit = cv2.transform(colours, mix) + colours * (across * x + down * y)
        return np.asarray(lit + min(lift, tuning.MOST_GLARE))


@game_cache(400)
def _level(template: Template, shrink: float, blur: float) -> _Level:
    size = [max(10, round(side / shrink)) for side in template.size]
    image = cv2.resize(template.image, size, interpolation=cv2.INTER_AREA)
    # The rim shows whatever lies beside the thing, or wherever someone cropped its photograph.
    opaque, rim = np.pad(image[..., 3] > 0.5, 1).view(np.uint8), tuning.RIM * min(size)
    depth = cv2.distanceTransform(opaque, cv2.DIST_L2, 3)[1:-1, 1:-1] - 0.5
    inside = depth >= min(max(rim, 1.3 * blur), depth.max() / 2)
    # A card's white border is no help in aligning, since the table beside it is unknown.
    soft = blurred(image * (0.01 + (depth > rim * (shrink > 1.5)))[..., None].astype(np.float32), blur)
    colours = soft[..., :3] / (soft[..., 3:] + 1e-6)
    edges = largest(gradient(colours))
    return _Level(colours, inside.astype(np.float32), edges)


@game_cache(160)
def _terms(template: Template, shrink: float, blur: float) -> Array:
    """How each value of a level changes with each term of a fit."""
    colours, wide = _level(template, shrink, blur).colours, template.size[0] / template.size[1]
    height, width = colours.shape[:2]
    x, y = _places(width, height)
    down, across = np.gradient(colours, 2 / height, 2 / width, axis=(0, 1))
    moves = across, down, across * x + down * y, down * x * wide - across * y / wide
    stretches = across * x - down * y, across * y / wide + down * x * wide
    lights = colours, np.ones_like(colours), colours * x, colours * y, *(colours * tint for tint in _TINTS)
    vivid = colours - grey(colours)[..., None]
    return np.array([*moves, *stretches, *lights, vivid], np.float32).reshape(len(_HELD), -1)


def _places(width: int, height: int) -> tuple[Array, Array]:
    x, y = ((np.arange(side, dtype=np.float32) + 0.5) * 2 / side - 1 for side in (width, height))
    return x[:, None], y[:, None, None]


def _weights(level: _Level, seen: Array, expected: Array, gain: float) -> Array:
    """Low where something else shows, such as a finger, which must not pull at the fit."""
    misfit = largest(cv2.absdiff(seen, expected)) / (max(gain, 0.2) * (0.06 + 0.35 * level.edges))
    return np.asarray(level.inside / np.square(1 + misfit * misfit))


def _unshaded(seen: Array, expected: Array, weights: Array) -> Array:
    """Without shadows, which are broader than any line."""
    ours, theirs = grey(seen), grey(expected)
    weights = np.sqrt(weights) * theirs
    ours, theirs = (blurred(each * weights, max(weights.shape) / 12) + 0.02 for each in (ours, theirs))
    return np.asarray(seen / thrice((ours / theirs).clip(*tuning.SHADE_RANGE)))


def _fingers(seen: Array, expected: Array) -> Array:
    """Warm patches that are not on the face, are broader than a line, and reach in from the very edge."""
    blue, green, red = cv2.split(seen)
    shaded = expected * thrice((grey(seen) / (abs(grey(expected)) + 0.01)).clip(0.62, 1))
    skin = red > cv2.max(green, blue) + 0.015
    # Where fingers hide what would pin the pose down, the table may show along an edge.
    skin[:_SLIP] = skin[-_SLIP:] = skin[:, :_SLIP] = skin[:, -_SLIP:] = True
    skin &= largest(abs(seen - shaded)) > tuning.FINGER_CONTRAST
    patches = cv2.morphologyEx(skin.view(np.uint8), cv2.MORPH_CLOSE, NEIGHBOURS)
    rim = np.ones_like(skin)
    rim[1:-1, 1:-1] = False
    return cv2.dilate(light.reaching(cv2.morphologyEx(patches, cv2.MORPH_OPEN, _FINGER), rim), _FINGER)


def correlation(first: Array, second: Array, weights: Array) -> float:
    shares, both = weights.ravel() / (weights.sum() + 1e-6), cv2.merge([first, second]).reshape(-1, 6)
    means = shares @ both
    moments = (both.T * shares) @ both - np.outer(means, means)
    return float(moments.trace(3) / (abs(moments[:3, :3].trace() * moments[3:, 3:].trace()) + 1e-10) ** 0.5)
