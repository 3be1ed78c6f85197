"""Which photographed thing has a given colour. Here lightness counts."""

from collections.abc import Iterable

import cv2
import numpy as np

from calibration.geometry import Array
from calibration.light import Light
from companion.vision.board import limits
from companion.vision.board.likeness import grey
from companion.vision.board.model import BoardModel, Patch
from hardware.frames import Image

BLACK = 0.08
"""Added to each channel: the darkest colours are mostly noise and flare."""
TINT_WEIGHT = 2.5


class Palette:
    def __init__(self, model: BoardModel, light: Light, things: Iterable[str]) -> None:
        self._model = model
        self._colours = {}
        for thing in things:
            look = model.shapes.looks[thing]
            self._colours[thing] = _heart_colour(light.printed(look[..., :3].copy()), look[..., 3] > 0.5)

    def distances(self, patch: Patch, seen: Image, outline: Array) -> dict[str, float]:
        """How far each thing's colour is from what is seen inside an outline: 0 is the same."""
        colour = _heart_colour(seen / shade_round(self._model, patch), outline)
        return {thing: _distance(colour - taught) for thing, taught in self._colours.items()}


def shade_round(model: BoardModel, patch: Patch) -> float:
    """A cream piece in a shadow is as dark as a brown one, but then so is the board round it."""
    seen, drawn = (grey(picture)[np.abs(model.places) > 0.5] for picture in (patch.seen, patch.background))
    light = drawn >= np.median(drawn)
    return float(np.clip(np.median(seen[light] / (drawn[light] + 1e-3)), 0.3, 1.5))


def nearest(distances: dict[str, float]) -> list[str]:
    """The things that it could be."""
    least = min(distances.values(), default=np.inf)
    return [thing for thing, distance in distances.items() if distance < least + np.log(limits.COLOUR_LEAD)]


def _heart_colour(picture: Image, outline: Array) -> Array:
    """In logarithms, and away from the edge, which is blurred and seldom cut out well."""
    depth = cv2.distanceTransform(np.pad(outline, 1).astype(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
    return np.asarray(np.log(np.maximum(picture[depth >= 0.4 * depth.max()].mean(0), 0) + BLACK))


def _distance(change: Array) -> float:
    lightness, tint = float(change.mean()), float(np.abs(change - change.mean()).max())
    if not limits.LIGHTNESS[0] < np.exp(lightness) < limits.LIGHTNESS[1] or np.exp(tint) > limits.MOST_TINT:
        return np.inf
    return float(np.hypot(lightness, TINT_WEIGHT * tint))
