"""What is wrong with a picture that is offered for teaching."""

import cv2
import numpy as np

from companion.vision.cards.finding import descriptors
from companion.vision.cards.learning.outline import Outline
from companion.vision.cards.scene import Scene, corners, sides
from hardware.frames import Image

FLAWS = ("no-card", "small", "cut-off", "dark", "glare", "blurred")
_FEWEST_PIXELS = 64
_DARKEST = 60
_SIZE = 128
_SHARP = 0.44
_FAINTEST = 0.46


def find_flaw(scene: Scene, outline: Outline) -> str | None:
    """The first of `FLAWS` that applies."""
    patch = scene.cut(outline.pose, _SIZE)[8:-8, 8:-8]
    light = descriptors.grey(patch)
    brightest = float(np.percentile(patch.max(axis=2), 98))
    if brightest < _DARKEST:
        return "dark"
    place = corners(outline.pose) / (scene.width, scene.height)
    # Merit falls with size, so a small card is believed if it is well edged and in the middle.
    central = outline.merit > 0 and outline.edge > 0.62 and np.abs(place.mean(axis=0) - 0.5).max() < 0.1
    believable = outline.merit >= _FAINTEST or central
    contrast = float(np.ptp(cv2.blur(light, (3, 3))))
    if contrast < 0.08 * brightest or (outline.shape != "figure" and not believable):
        return "no-card"
    if min(sides(outline.pose)) < _FEWEST_PIXELS:
        return "small"
    if outline.shape == "box" and np.abs(place - 0.5).max() > 0.54:
        return "cut-off"
    if _glares(patch):
        return "glare"
    # A sharp edge makes most of its change within two pixels, and a blurred one takes eight.
    steep, gentle = (
        float(
            np.percentile(cv2.morphologyEx(light, cv2.MORPH_GRADIENT, np.ones((side, side), np.uint8)), 99.5)
        )
        for side in (3, 9)
    )
    return "blurred" if steep < _SHARP * gentle else None


def _glares(patch: Image) -> bool:
    """A burnt-out patch that fades into its surroundings. White print ends at an edge instead."""
    least = patch.min(axis=2)
    burnt = cv2.morphologyEx((least > 248).view(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    if not 0.015 < burnt.mean() < 0.4:
        return False
    away = cv2.distanceTransform(1 - burnt, cv2.DIST_L2, 3)
    near, far = least[(away > 1) & (away <= 3)], least[away > 16]
    return bool(far.size and np.median(near) > 200 and np.percentile(far, 90) < 235)
