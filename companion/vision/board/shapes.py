"""Which things a patch might show, and roughly how each would lie."""

from collections.abc import Iterator, Mapping
from functools import cache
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
_ONES = np.ones(3, np.float32)
TINTS = (np.array([[1, 1], [0, -2], [-1, 1]]) / np.sqrt([2, 6])).astype(np.float32)
"""The two ways in which a colour can change and stay as bright."""


class Guess(NamedTuple):
    thing: str
    warps: Iterator[Array]
    """From pixels of the thing's look to pixels of the patch: the likeliest, then other turns that fit."""
    score: float
    """A correlation: 1 at best."""


class Shapes:
    def __init__(
        self,
        looks: Mapping[str, Image],
        length: int,
        side: int,
        ground: Array,
        scales: tuple[float, ...],
        tinted: bool,
    ) -> None:
        self.looks = dict(looks)
        self.length, self.side, self.ground, self.scales = length, side, ground, scales
        self._tinted = tinted
        self._stride = -(-length // COARSE)
        self._banks = {name: self._bank(look) for name, look in looks.items()}
        self._joined: dict[tuple[str, ...], tuple[Array, Array, Array, Array]] = {}
        self._shifts = 2 * (REACH // self._stride) + 1
        span = COARSE + self._shifts - 1
        self._start = (side - span * self._stride) // 2
        places = np.arange(span * span).reshape(span, span)
        self._views = np.lib.stride_tricks.sliding_window_view(places, (COARSE, COARSE)).reshape(
            -1, COARSE**2
        )

    def with_only(self, looks: Mapping[str, Image]) -> "Shapes":
        return Shapes(looks, self.length, self.side, self.ground, self.scales, self._tinted)

    def guesses(self, patch: Image, things: tuple[str, ...], most: int) -> list[Guess]:
        """The rough pose of the things that the patch is most like, best first."""
        if not things:
            return []
        if things not in self._joined:
            self._joined[things] = _join([self._banks[name] for name in things])
        patterns, masks, shadings, outlines = self._joined[things]
        start, span = self._start, COARSE + self._shifts - 1
        middle = patch[start : start + span * self._stride, start : start + span * self._stride]
        small = cv2.resize(middle, (span, span), interpolation=cv2.INTER_AREA).reshape(-1, 3)
        small = small - small.mean()
        count = len(self._views)
        shading = ((small @ _ONES)[self._views] @ shadings).reshape(count, -1, 3)
        spread = ((small * small) @ _ONES)[self._views] @ masks - (shading * shading) @ _ONES
        if self._tinted:
            tints = (small @ TINTS).T[:, self._views] @ masks
            spread -= (tints * tints).sum(0) / masks.sum(0)
        spread = np.sqrt(np.maximum(spread, 0) + 0.02).reshape(count, -1, len(self.scales) * TURNS)
        scores = (small.take(self._views, 0).reshape(count, -1) @ patterns).reshape(count, len(things), -1)
        scores = scores / spread[:, outlines]
        best = scores.max(0).max(1)
        return [
            Guess(things[index], self._poses(things[index], scores[:, index]), float(best[index]))
            for index in np.argsort(-best)[:most]
        ]

    def _poses(self, thing: str, scores: Array) -> Iterator[Array]:
        """At this size a pair of glasses looks the same upside down."""
        by_turn = scores.reshape(-1, TURNS).max(0)
        least = by_turn.max() - 0.12
        for _ in range(3):
            turn = int(by_turn.argmax())
            if by_turn[turn] < least:
                return
            by_turn[np.arange(turn - 2, turn + 3) % TURNS] = -2
            view, scale = divmod(int(scores[:, turn::TURNS].argmax()), len(self.scales))
            warp = self._banks[thing].warps[scale * TURNS + turn].copy()
            warp[:, 2] += self._start + np.multiply(divmod(view, self._shifts)[::-1], self._stride)
            yield warp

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
        if self._tinted:
            tints = (colours @ TINTS).sum(1, keepdims=True) / masks.sum(1)[:, None, None]
            colours -= masks[..., None] * (tints @ TINTS.T)
        patterns = colours.reshape(len(views), -1)
        patterns /= np.linalg.norm(patterns, axis=1, keepdims=True) + 1e-6
        shadings = shadings.transpose(1, 0, 2).reshape(COARSE**2, -1)
        patterns, masks, shadings = (
            np.ascontiguousarray(part, np.float32) for part in (patterns.T, masks.T, shadings)
        )
        return _Bank(patterns, masks, shadings, np.array(warps))


class _Bank(NamedTuple):
    """One thing, small, at every turn."""

    patterns: Array
    masks: Array
    shadings: Array
    warps: Array


def _join(banks: list[_Bank]) -> tuple[Array, Array, Array, Array]:
    """All patterns side by side; the masks and shadings of each distinct outline; each thing's outline."""
    distinct = {bank.masks.tobytes(): bank for bank in banks}
    return (
        np.hstack([bank.patterns for bank in banks]),
        np.hstack([bank.masks for bank in distinct.values()]),
        np.hstack([bank.shadings for bank in distinct.values()]),
        np.array([list(distinct).index(bank.masks.tobytes()) for bank in banks]),
    )


@cache
def plane(width: int, height: int) -> Array:
    """For each pixel: 1, x and y, the terms of an even slope of light."""
    x, y = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height))
    return np.column_stack([np.ones(x.size), x.ravel(), y.ravel()])
