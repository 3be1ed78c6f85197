"""What to change about a camera's set-up, as a code for the wizard to put into words."""

from typing import NamedTuple

import cv2
import numpy as np

from calibration.finder import BoardFinder, Fix
from calibration.geometry import Calibration, sample
from calibration.light import LightMeter
from hardware.frames import Image

CODES = ("no-board", "too-dark", "cut-off", "too-far", "glare", "blurred", "good")
FEWEST_PIXELS = 560
"""Along the board's side: one to a millimetre of our boards."""
DARKEST_WHITE = 70
MOST_BLUR = 1 / 300
"""Of the board's side."""
GLARE_LIFT = 0.3
MOST_GLARE = 0.012


class Advice(NamedTuple):
    code: str
    outline: tuple[tuple[float, float], ...] = ()
    """The board's edge in the picture, where it was found."""
    calibration: Calibration | None = None


def advise(finder: BoardFinder, image: Image, last: Calibration | None = None) -> Advice:
    """The one thing that most needs changing. Pass the previous calibration for a faster answer."""
    fix = finder.find(image, last)
    if fix is None:
        return Advice(why_unseen(image))
    outline = tuple((float(x), float(y)) for x, y in fix.calibration.outline())
    meter = (finder.other_print if fix.is_other_print else finder).meter
    return Advice(_fault(meter, image, fix), outline, fix.calibration)


def why_unseen(image: Image) -> str:
    if np.percentile(image[::8, ::8], 99) < DARKEST_WHITE:
        return "too-dark"
    grey = cv2.resize(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), (640, 360), interpolation=cv2.INTER_AREA)
    narrow, wide = (
        np.percentile(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((side, side), np.uint8)), 99)
        for side in (3, 13)
    )
    # Something with strong contrast is there, but none of its edges is steep.
    return "blurred" if wide > 60 and narrow < 0.5 * wide else "no-board"


def _fault(meter: LightMeter, image: Image, fix: Fix) -> str:
    calibration = fix.calibration
    outline, size = calibration.outline(), np.array(calibration.size)
    light = meter.measure(image, calibration, fix.blur)
    white = light.white(meter.points)
    if np.percentile(white.max(1), 10) < DARKEST_WHITE:
        return "too-dark"
    if (outline < -0.005 * size).any() or (outline > 1.005 * size).any():
        return "cut-off"
    area = cv2.contourArea(outline.astype(np.float32))
    if np.sqrt(area / np.prod(calibration.board_mm)) * max(calibration.board_mm) < FEWEST_PIXELS:
        return "too-far"
    seen = sample(image, calibration.project(meter.points[:, None]))[:, 0]
    expected = light.printed(meter.colours(fix.blur)[:, None])[:, 0] * white
    lifted = ((seen - expected) / white).min(1) > GLARE_LIFT
    burnt = (seen.min(1) > 250) & (expected.min(1) < 220)
    if (lifted | burnt).mean() > MOST_GLARE:
        return "glare"
    return "blurred" if fix.blur > MOST_BLUR * max(calibration.board_mm) else "good"
