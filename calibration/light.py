"""What the lamp, the printer and the camera make of a board's colours."""

from typing import NamedTuple

import cv2
import numpy as np

from calibration.geometry import SQUARE, Array, Calibration, half_diagonal, sample, to_unit
from calibration.glare import Glare, GlareSearch
from calibration.target import Target
from hardware.frames import Image

FULL = 250
_USUAL_PRINT = np.r_[0.76 * np.eye(3) + 0.05, np.zeros((3, 3)), np.full((1, 3), 0.09)]
_PRINT_STIFFNESS = np.diag([0.15] * 3 + [0.3] * 3 + [0.1])
_LAMP_STIFFNESS = np.diag([0, 0.1, 0.1, 0.3, 0.3, 0.3])


class Light(NamedTuple):
    board_mm: tuple[float, float]
    lamp: Array
    """For each channel, the level of white paper as a quadratic over the board."""
    inks: Array
    """From a colour of the art (its channels, their squares and 1) to its share of that white."""
    glare: Glare
    noise: float
    """In levels, for a pixel of the camera."""

    def white(self, mm: Array) -> Array:
        white: Array = np.maximum(_places(mm, self.board_mm) @ self.lamp, 8).astype(np.float32)
        return white

    def reflected(self, mm: Array) -> Array:
        """What the glare adds at these points, in levels."""
        return self.glare.at(to_unit(mm, self.board_mm)).astype(np.float32)

    def printed(self, art: Image) -> Image:
        """Art in 32-bit floats from 0 to 1, as it looks on this table where white is 1."""
        straight = cv2.transform(art, self.inks[[0, 1, 2, 6]].T)
        return cv2.add(straight, cv2.transform(art * art, self.inks[3:6].T))

    def as_art(self, picture: Image, mm: Array) -> Image:
        """The other way, for a camera's picture of a small place over which `mm` is a coarse grid."""
        glare = cv2.resize(self.reflected(mm), picture.shape[1::-1], interpolation=cv2.INTER_CUBIC)
        white = self.white(mm.mean((0, 1)).clip(0, self.board_mm)[None])[0]
        art = seen = cv2.transform(picture - glare, np.diag(1 / white))
        for _ in range(3):
            # A card can be much paler than anything on a photographed board, where the inks are unknown.
            known = np.clip(art, 0, 1)
            art = seen + known - self.printed(known)
        return np.maximum(art, 0)


class LightMeter:
    """Reads the light at plain spots of the art, of as many colours as it has."""

    def __init__(self, target: Target) -> None:
        self._mm = target.mm
        self._step = max(target.mm) / 555
        size = round(target.mm[0] / self._step), round(target.mm[1] / self._step)
        art = cv2.resize(target.art, size, interpolation=cv2.INTER_AREA)
        bare = cv2.resize(
            (target.bare | target.is_all_cells).astype(np.uint8), size, interpolation=cv2.INTER_NEAREST
        )
        self._art = art
        # On a bought board things lie anywhere, and a pale one of them must not pass for a reflection.
        self._least_glare = 0 if target.markers else target.cell_mm / half_diagonal(target.mm)
        self._colours: dict[int, Array] = {}
        self._spots = _plain_spots(art, bare)
        self.points = (self._spots + 0.5) * np.divide(target.mm, size)
        self._places = _places(self.points, target.mm)
        self._glare_search = GlareSearch(self._places[:, 1:3])

    def colours(self, blur: float) -> Array:
        """The art at each of `points`, through a camera that blurs by so many millimetres."""
        tenths = round(10 * np.hypot(blur / self._step, 0.7))
        if tenths not in self._colours:
            art = cv2.GaussianBlur(self._art, (0, 0), tenths / 10)
            self._colours[tenths] = art[self._spots[:, 1], self._spots[:, 0]] / np.float32(255)
        return self._colours[tenths]

    def measure(self, image: Image, calibration: Calibration, blur: float) -> Light:
        pixels = calibration.project(self.points[:, None] + SQUARE * 0.7 * self._step)
        samples = sample(image, pixels).astype(np.float32)
        seen = samples.mean(1)
        colours = self.colours(blur)
        colours = np.c_[colours, colours**2, np.ones(len(colours))]
        places, flat = self._places, self._places[:, 1:3]
        in_view: Array = np.asarray(((pixels >= 0) & (pixels < calibration.size)).all((1, 2)))
        usable, full = in_view + 1e-6, seen > FULL

        inks, weights, lamp, glare = _USUAL_PRINT, usable, np.zeros((6, 3)), Glare()
        expected = seen
        for step, doubt in enumerate((0.15, 0.08, 0.06, 0.06, 0.05, 0.04, 0.03, 0.03)):
            # Where the sensor is full, the truth may be anything brighter.
            level = np.where(full, np.maximum(seen, expected), seen)
            printed, lit = colours @ inks, level - glare.at(flat)
            for channel in range(3):
                terms = places * printed[:, channel, None]
                lamp[:, channel] = _ridge(terms, lit[:, channel], weights, _LAMP_STIFFNESS)
            white = np.maximum(places @ lamp, 8)
            excess = (level - white * printed) * in_view[:, None]
            if step == 2:
                glare = self._glare_search.find(excess, float(white.mean()))
            glare = glare.refined(flat, excess, weights if step > 2 else usable)
            reflected = glare.at(flat)
            shares = (level - reflected) / white
            # Hands and shadows fit badly, and so lose their say.
            slack = doubt + 0.2 * (reflected / white)[:, 1]
            weights = usable / (1 + ((shares - printed) ** 2).mean(1) / slack**2) ** 2
            inks = _USUAL_PRINT + _ridge(colours, shares - colours @ _USUAL_PRINT, weights, _PRINT_STIFFNESS)
            expected = colours @ inks * white + reflected
            paper = np.maximum(inks.sum(0), 0.2)
            inks, lamp = inks / paper, lamp * paper
        glare = glare if glare.radius > self._least_glare else Glare()
        noise = float(np.median(samples.std(1)[in_view])) if in_view.any() else 0
        return Light(self._mm, lamp, inks, glare, noise)


def _plain_spots(art: Image, bare: Array) -> Array:
    """The plainest pixel of each small block, and then the plainest of each colour."""
    busy = cv2.morphologyEx(art, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)).max(2).astype(np.float32)
    busy = cv2.GaussianBlur(busy, (0, 0), 1.5) + 1000 * (bare == 0)
    ys, xs = (axis.ravel() for axis in np.mgrid[5 : art.shape[0] - 5 : 2, 5 : art.shape[1] - 5 : 2])
    order = np.argsort(busy[ys, xs] + np.random.default_rng(0).uniform(0, 8, len(xs)))
    ys, xs = ys[order], xs[order]
    keep = (busy[ys, xs] < 140) | (np.arange(len(xs)) < 200)
    ys, xs = ys[keep], xs[keep]
    blocks = np.unique(ys // 20 * 1000 + xs // 20, return_index=True)[1]
    colour = (art[ys, xs] // 52) @ (25, 5, 1)
    colours = np.unique((ys // 64 * 16 + xs // 64) * 125 + colour, return_index=True)[1]
    chosen = np.union1d(blocks, colours)
    return np.column_stack([xs[chosen], ys[chosen]])


def _places(mm: Array, board_mm: tuple[float, float]) -> Array:
    x, y = to_unit(mm, board_mm).T
    return np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], -1)


def _ridge(terms: Array, values: Array, weights: Array, stiffness: Array) -> Array:
    weighted = terms.T * weights
    return np.linalg.solve(weighted @ terms + stiffness + 1e-9 * np.eye(len(stiffness)), weighted @ values)
