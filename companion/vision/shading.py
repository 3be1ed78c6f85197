"""Telling a change of light from a thing. In logarithms, a shadow takes the same from each colour.

A threshold whose name ends in `_LOG` is in 64ths of a natural logarithm: 9 is about 15%.
"""

import cv2
import numpy as np

from calibration.geometry import Array
from companion.vision.top_view import BLOCK, TopView
from hardware.frames import Image
from hardware.motion import thumbnail

DEEPEST_SHADOW_LOG, BRIGHTER_LOG, TINT_LOG, PATTERN_LOG = 48, 11, 12, 9
SOFT_LIGHT_MM, SOFT_LIGHT_LOG = 240, 24
"""A change that is as wide and as weak as this is light."""
NEW_LIGHT_LOG = 9
UNIT_GAIN = 64
_QUIET_LOG = (np.log(np.arange(256) + 14.0) * 64 - 168).astype(np.uint8)
"""Less steep in the dark, which is mostly noise."""
_LOG = (np.log(np.arange(256).clip(5)) * 64 - 102).astype(np.uint8)
_GAINS = (np.exp((np.arange(256) - 128) / 64) * UNIT_GAIN).round().clip(16, 255).astype(np.uint8)


def unlike(seen: Image, expected: Image, tint: float = TINT_LOG, shadow: float = DEEPEST_SHADOW_LOG) -> Array:
    """1 for each pixel that no shadow can explain."""
    blue, green, red = cv2.split(cv2.subtract(in_logs(seen), in_logs(expected), dtype=cv2.CV_16S))
    most, least = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
    allowed = tint - np.minimum(most, 0) // 4
    return np.asarray((most - least > allowed) | (least > BRIGHTER_LOG) | (most < -shadow)).view(np.uint8)


def in_logs(picture: Image) -> Image:
    return cv2.LUT(picture, _QUIET_LOG)


def pattern(picture: Image) -> Array:
    """Its fine detail, which is the same in any light."""
    levels = in_logs(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
    return np.asarray(cv2.subtract(levels, cv2.blur(levels, (5, 5)), dtype=cv2.CV_16S))


def altered(seen: Image, expected: Image) -> Array:
    """1 where their patterns differ."""
    now, before = pattern(seen), pattern(expected)
    least = np.maximum(np.maximum(np.abs(now), np.abs(before)), PATTERN_LOG) // 2
    return np.asarray(np.abs(now - before) > least).view(np.uint8)


def gains_between(seen: Image, expected: Image, view: TopView) -> tuple[Image | None, bool]:
    """For each pixel, what undoes a change of exposure and soft shadows; and whether the light is new."""
    size, inside = (seen.shape[1] // BLOCK, seen.shape[0] // BLOCK), view.inside[::BLOCK, ::BLOCK] > 0
    ours, theirs = (cv2.LUT(thumbnail(each, size, 2), _LOG) for each in (expected, seen))
    ratios = cv2.addWeighted(ours, 1, theirs, -1, 128)
    usual = ratios[~inside] = np.median(ratios[inside], 0) if inside.any() else np.full(3, 128)
    # Beyond the picture the light is the usual one, or an arm that comes in would pass for a shadow.
    reach = max(1, round(SOFT_LIGHT_MM / 2 * view.per_mm / BLOCK))
    padded = cv2.copyMakeBorder(ratios, reach, reach, reach, reach, cv2.BORDER_CONSTANT, value=usual.tolist())
    field = cv2.blur(cv2.medianBlur(padded, 2 * reach + 1), (3, 3))[reach:-reach, reach:-reach]
    if field.min() > 126 and field.max() < 130:
        return None, False
    field = field.clip(usual - SOFT_LIGHT_LOG, usual + SOFT_LIGHT_LOG).clip(0, 255).astype(np.uint8)
    return cv2.resize(cv2.LUT(field, _GAINS), seen.shape[1::-1]), abs(usual - 128).max() > NEW_LIGHT_LOG
