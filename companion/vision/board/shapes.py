"""Which things a patch might show, and roughly how each would lie."""

from collections.abc import Mapping
from typing import NamedTuple

import cv2
import numpy as np

from calibration.geometry import Array
from hardware.frames import Image

TURNS = 24
COARSE = 14
"""The first search sees a thing as this many pixels across."""
REACH = 8
"""How far from its cell's centre a thing is searched for, in patch pixels."""


class Guess(NamedTuple):
    thing: str
    warp: Array
    """From pixels of the thing's look to pixels of the patch."""
    score: float
    """A correlation: 1 at best."""


class Shapes:
    def __init__(
        self, looks: Mapping[str, Image], length: int, side: int, ground: Array, scales: tuple[float, ...]
    ) -> None:
        self.looks = dict(looks)
        self.length, self.side, self.ground, self.scales = length, side, ground, scales
        self._stride = -(-length // COARSE)
        self._banks = {name: self._bank(look) for name, look in looks.items()}

    def guesses(self, patch: Image, things: tuple[str, ...], most: int) -> list[Guess]:
        """The rough pose of the things that the patch is most like, best first."""
        stride, steps = self._stride, -(-REACH // self._stride) - (self._stride > 2)
        span = COARSE + 2 * steps
        start = (self.side - span * stride) // 2
        middle = patch[start : start + span * stride, start : start + span * stride]
        small = cv2.resize(middle, (span, span), interpolation=cv2.INTER_AREA)
        small -= small.mean()
        views = np.lib.stride_tricks.sliding_window_view(small, (COARSE, COARSE, 3)).reshape(-1, COARSE**2, 3)
        flat = views.reshape(len(views), -1)
        sums, squares = views @ _ONES, (views * views) @ _ONES
        spreads: dict[bytes, Array] = {}
        ranked = []
        for name in things:
            bank = self._banks[name]
            if bank.outline not in spreads:
                shading = (sums @ bank.shadings).reshape(len(views), -1, 3)
                spread = squares @ bank.masks - (shading * shading) @ _ONES
                spreads[bank.outline] = 1 / np.sqrt(np.maximum(spread, 0) + 0.02)
            scores = flat @ bank.patterns * spreads[bank.outline]
            best = int(scores.argmax())
            ranked.append((float(scores.flat[best]), name, best))
        guesses = []
        for score, name, best in sorted(ranked, reverse=True)[:most]:
            view, turn = divmod(best, TURNS * len(self.scales))
            warp = self._banks[name].warps[turn].copy()
            warp[:, 2] += start + np.multiply(divmod(view, 2 * steps + 1)[::-1], stride)
            guesses.append(Guess(name, warp, score))
        return guesses

    def _bank(self, look: Image) -> "_Bank":
        side, middle = COARSE * self._stride, (np.array(look.shape[1::-1]) - 1) / 2
        warps, views = [], []
        for scale in self.scales:
            for angle in np.linspace(0, 360, TURNS, endpoint=False):
                warp = cv2.getRotationMatrix2D(tuple(middle), angle, scale)
                warp[:, 2] += (side - 1) / 2 - middle
                turned = cv2.GaussianBlur(cv2.warpAffine(look, warp, (side, side)), (5, 5), 1)
                views.append(cv2.resize(turned, (COARSE, COARSE), interpolation=cv2.INTER_AREA))
                warps.append(warp)
        seen = np.reshape(views, (len(views), -1, 4))
        masks = (seen[..., 3] > 0.5).astype(np.float32)
        colours = (seen[..., :3] + (1 - seen[..., 3:]) * self.ground) * masks[..., None]
        # Brightness, and its slope across the thing, say nothing of what it is: both are taken out.
        shadings = np.linalg.qr(masks[..., None] * plane(COARSE, COARSE))[0] / 3**0.5
        colours -= shadings @ (shadings.transpose(0, 2, 1) @ colours.sum(2, keepdims=True))
        patterns = colours.reshape(len(views), -1)
        patterns /= np.linalg.norm(patterns, axis=1, keepdims=True) + 1e-6
        shadings = shadings.transpose(1, 0, 2).reshape(COARSE**2, -1)
        return _Bank(
            *(np.ascontiguousarray(part, np.float32) for part in (patterns.T, masks.T, shadings)),
            np.array(warps),
            masks.tobytes(),
        )


class _Bank(NamedTuple):
    """One thing, small, at every turn."""

    patterns: Array
    masks: Array
    shadings: Array
    warps: Array
    outline: bytes
    """Equal for things of the same shape, which share part of the work."""


_ONES = np.ones(3, np.float32)


def plane(width: int, height: int) -> Array:
    x, y = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height))
    return np.c_[np.ones(x.size), x.ravel(), y.ravel()]
