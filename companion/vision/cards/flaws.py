"""What is wrong with a picture that is offered for teaching."""

import cv2
import numpy as np

from companion.vision.cards import prints
from companion.vision.cards.outline import Outline
from companion.vision.cards.scene import Scene, corners, sides

FLAWS = ("no-card", "small", "cut-off", "dark", "glare", "blurred")
_FEWEST_PIXELS = 64
_DARKEST = 60
_SIZE = 128


def find_flaw(scene: Scene, outline: Outline, cut_out: bool) -> str | None:
    """The first of `FLAWS` that applies. `cut_out` says that the picture is known to be just the card."""
    patch = scene.cut(outline.pose, _SIZE)[8:-8, 8:-8]
    light = prints.grey(patch)
    brightest = float(np.percentile(patch.max(axis=2), 98))
    if brightest < _DARKEST:
        return "dark"
    contrast = float(np.ptp(cv2.blur(light, (3, 3))))
    if contrast < 0.08 * brightest or (outline.shape == "whole" and not outline.merit and not cut_out):
        return "no-card"
    if min(sides(outline.pose)) < _FEWEST_PIXELS:
        return "small"
    place = corners(outline.pose) / (scene.width, scene.height)
    if outline.shape == "box" and not cut_out and np.abs(place - 0.5).max() > 0.54:
        return "cut-off"
    if _glares(patch):
        return "glare"
    # The steepest edge crosses most of the contrast in two pixels, unless the picture is blurred.
    steepest = float(
        np.percentile(cv2.morphologyEx(light, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)), 99.5)
    )
    return "blurred" if steepest < 0.3 * contrast else None


def _glares(patch: np.ndarray) -> bool:
    """A burnt-out patch that fades into its surroundings. White print ends at an edge instead."""
    least = patch.min(axis=2)
    burnt = cv2.morphologyEx((least > 248).view(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    if not 0.015 < burnt.mean() < 0.4:
        return False
    away = cv2.distanceTransform(1 - burnt, cv2.DIST_L2, 3)
    near, far = least[(away > 2) & (away <= 4)], least[away > 16]
    return bool(far.size and np.median(near) > 215 and np.percentile(far, 90) < 235)
