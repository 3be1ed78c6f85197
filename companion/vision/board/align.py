"""Laying the picture of a thing exactly over the place where a patch may show it."""

from typing import NamedTuple

import cv2
import numpy as np

from calibration.geometry import Array
from calibration.light import Light
from companion.vision.board.likeness import blurred
from companion.vision.board.model import BoardModel, Patch
from companion.vision.board.shapes import TINTS, plane
from hardware.frames import Image

PAD = 3
_STIFFNESS = np.diag([0, 0, 0, 1e-3, 1e-3, 1e-4, 1e-3, 1e-3, 0.5, 0.1, 0])
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_BACKWARDS = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


class Placed(NamedTuple):
    """The pictures are upright to the thing, not to its cell."""

    warp: Array
    """From their pixels to the patch's."""
    seen: Image
    behind: Image
    """The cell with nothing on it."""
    drawn: Image
    """The thing on its cell."""
    zone: Array
    """1 on the thing and along its edge."""
    score: float
    """The correlation of `seen` and `drawn`."""
    tint: float
    """The factor between two channels that would give a photograph the colour seen. 1 for a drawing."""

    @property
    def centre(self) -> Array:
        height, width = self.zone.shape
        return np.asarray(self.warp @ ((width - 1) / 2, (height - 1) / 2, 1))

    @property
    def scale(self) -> float:
        return float(np.hypot(*self.warp[0, :2]))

    @property
    def skew(self) -> float:
        """How far it is turned from its cell's sides: from 0 to 45 degrees."""
        return float(abs((np.degrees(np.arctan2(self.warp[1, 0], self.warp[0, 0])) + 45) % 90 - 45))

    def as_seen_by(self, other: "Placed") -> Image:
        """`drawn`, turned as another placement on the same patch is."""
        warp = cv2.invertAffineTransform(self.warp) @ np.r_[other.warp, [[0, 0, 1]]]
        size, onto = other.zone.shape[::-1], other.behind.copy()
        return cv2.warpAffine(self.drawn, warp, size, onto, _BACKWARDS, cv2.BORDER_TRANSPARENT)


class Stencil:
    """A thing in the colours and the blur of one camera."""

    def __init__(self, model: BoardModel, thing: str, light: Light, blur: float) -> None:
        self._photographed = thing in model.photographed
        self._tint, self._flare = model.tolerances.tint, model.tolerances.flare
        look = cv2.copyMakeBorder(model.shapes.looks[thing], PAD, PAD, PAD, PAD, cv2.BORDER_CONSTANT)
        opacity = cv2.cvtColor(cv2.extractChannel(look, 3), cv2.COLOR_GRAY2BGR)
        colours = light.printed(cv2.cvtColor(look, cv2.COLOR_BGRA2BGR) / (opacity + 1e-4))
        self._colours, self._clear = blurred(colours * opacity, blur), 1 - blurred(opacity, blur)
        self._inside = (self._clear[..., 0] < 0.08).astype(np.uint8)
        # The edge of a card's photograph is where someone cropped it, and proves nothing.
        cropped = self._photographed and model.dealt and self._inside.any()
        zone = cv2.erode(self._inside, _NEIGHBOURS) if cropped else self._clear[..., 0] < 0.8
        self._zone = zone.astype(np.float32)
        height, width = self._zone.shape
        self._size, self._middle = (width, height), ((width - 1) / 2, (height - 1) / 2)

        # Some of the pixels are enough to find the place.
        y, x = np.mgrid[:height, :width]
        spots = np.flatnonzero(self._zone * ((x + 2 * y) % (3 if width * height < 1500 else 5) == 0))
        self._picks = (3 * spots[:, None] + np.arange(3)).ravel()
        x, y = (
            np.repeat(axis.ravel()[spots] - middle, 3)
            for axis, middle in zip((x, y), self._middle, strict=True)
        )
        self._colour_moves, self._clear_moves = (
            self._moves(part, x, y) for part in (self._colours, self._clear)
        )
        # The terms of the fit: shading and tint, then the picture, its four moves, and what is seen.
        self._terms = np.zeros((11, len(self._picks)), np.float32)
        self._terms[:3] = np.repeat(plane(width, height)[spots], 3, 0).T
        self._terms[3:5] = np.tile(TINTS.T, len(spots)) * model.dealt

    def place(self, patch: Patch, warp: Array) -> Placed:
        """Gauss-Newton steps from a rough pose, fitting the shading along with it."""
        warp = warp @ np.array([[1, 0, -PAD], [0, 1, -PAD], [0, 0, 1]])
        terms, (across, down) = self._terms, self._middle
        for remaining in range(7, -1, -1):
            cut, behind = (self._cut(picture, warp) for picture in (patch.seen, patch.background))
            colours, tint = self._relit(cut) if self._photographed else (self._colours, 1)
            drawn = colours + self._clear * behind
            if patch.ceiling is not None:
                drawn = cv2.min(drawn, self._cut(patch.ceiling, warp))
            terms[5], terms[10] = drawn.take(self._picks), cut.take(self._picks)
            terms[6:10] = self._colour_moves + self._clear_moves * behind.take(self._picks)
            products = terms @ terms.T + _STIFFNESS
            gain, *moves = cv2.solve(products[:10, :10], products[:10, 10:])[1][5:, 0].tolist()
            x, y, grow, turn = (-move / max(gain, 0.1) for move in moves)
            travel = abs(x) + abs(y) + (abs(grow) + abs(turn)) * across
            if travel < 0.3 or gain < 0.1 or not remaining:
                break
            x, y, grow, turn = (move * min(1, 4 / travel) for move in (x, y, grow, turn))
            x, y = x - grow * across + turn * down, y - turn * across - grow * down
            warp = warp @ np.array([[1 + grow, -turn, x], [turn, 1 + grow, y], [0, 0, 1]])
        unshaded = products[5:, 5:] - products[5:, :5] @ cv2.solve(products[:5, :5], products[:5, 5:])[1]
        score = unshaded[0, -1] / max(unshaded[0, 0] * unshaded[-1, -1], 1e-6) ** 0.5
        return Placed(warp, cut, behind, drawn, self._zone, float(score), tint)

    def _relit(self, seen: Image) -> tuple[Image, float]:
        """A photograph was taken in another light, which is undone as far as lamps can differ."""
        there, here = (
            np.array(cv2.mean(picture, self._inside)[:3]).clip(0.01) for picture in (self._colours, seen)
        )
        # Flare lifts black. Taken for a tint, that would turn a red mark on a black tile orange.
        ours, theirs = (picture.take(self._picks) for picture in (self._colours, seen))
        slope = np.vdot(ours - ours.mean(), theirs) / (len(ours) * ours.var() + 1e-3)
        lift = float(np.clip(theirs.mean() - slope * ours.mean(), -self._flare, self._flare))
        gain = np.clip((here - lift).sum() / there.sum(), 0.5, 2)
        gains = np.clip((here - lift) / there, gain / self._tint, gain * self._tint)
        relit = cv2.scaleAdd(1 - self._clear, lift, cv2.transform(self._colours, np.diag(gains)))
        wanted = (here + 0.03) / (np.maximum(gain * there + lift, 0) + 0.03)
        return relit, float(wanted.max() / wanted.min())

    def _cut(self, patch: Image, warp: Array) -> Image:
        return cv2.warpAffine(patch, warp, self._size, flags=_BACKWARDS, borderMode=cv2.BORDER_REPLICATE)

    def _moves(self, picture: Image, x: Array, y: Array) -> Array:
        """How the picked pixels change as the picture shifts each way, grows and turns."""
        by_x, by_y = (
            cv2.Sobel(picture, -1, dx, 1 - dx, ksize=1, scale=0.5).take(self._picks) for dx in (1, 0)
        )
        return np.array([by_x, by_y, x * by_x + y * by_y, x * by_y - y * by_x], np.float32)
