"""Which photographed thing has a given colour. Here lightness counts."""

from collections.abc import Iterable

import cv2
import numpy as np

from calibration.geometry import Array
from calibration.light import Light
from companion.vision.board import limits
from companion.vision.board.likeness import grey
from companion.vision.board.model import BoardModel, Patch
from companion.vision.cards.template import Template
from hardware.frames import Image

BLACK = 0.08
"""Added to each channel: the darkest colours are mostly noise and flare."""
TINT_WEIGHT = 2.5


class Palette(dict[str, Array]):
    """The colour of each thing, in the light on the table."""

    def __init__(self, model: BoardModel, light: Light, things: Iterable[Template]) -> None:
        self._model = model
        for thing in things:
            colours = light.printed(thing.look[..., :3].copy())
            self[thing.label] = _heart_colour(colours, thing.look[..., 3] > 0.5)

    def nearest(self, patch: Patch, outline: Array) -> list[str]:
        """The things that could have the colour inside an outline, in any light that falls round it."""
        things: set[str] = set()
        for shade in shade_round(self._model, patch, limits.SHADES):
            colour = _heart_colour(patch.seen / shade, outline)
            distances = {thing: _distance(colour - taught) for thing, taught in self.items()}
            least = min(distances.values()) + np.log(limits.COLOUR_LEAD)
            things.update(thing for thing, distance in distances.items() if distance < least)
        return sorted(things)


def shade_round(model: BoardModel, patch: Patch, percentiles: tuple[int, ...] = (50,)) -> Array:
    """A cream piece in a shadow is as dark as a brown one, but then so is the board round it."""
    seen, drawn = (grey(picture)[np.abs(model.places) > 0.5] for picture in (patch.seen, patch.background))
    light = drawn >= np.median(drawn)
    return np.asarray(
        np.percentile(seen[light] / (drawn[light] + 1e-3), percentiles).clip(0.15, 1.5), np.float32
    )


def _heart_colour(picture: Image, outline: Array) -> Array:
    """In logarithms, and away from the edge, which is blurred and seldom cut out well."""
    depth = cv2.distanceTransform(np.pad(outline, 1).astype(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
    return np.asarray(np.log(np.maximum(picture[depth >= 0.4 * depth.max()].mean(0), 0) + BLACK))


def _distance(change: Array) -> float:
    lightness, tint = float(change.mean()), float(np.abs(change - change.mean()).max())
    if not limits.LIGHTNESS[0] < np.exp(lightness) < limits.LIGHTNESS[1] or np.exp(tint) > limits.MOST_TINT:
        return np.inf
    return float(np.hypot(lightness, TINT_WEIGHT * tint))
