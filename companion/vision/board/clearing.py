"""Whether a cell is bare although its neighbours hang over its edges, or shade it."""

import cv2
import numpy as np

from calibration.geometry import Array
from companion.vision.board import limits
from companion.vision.board.model import BoardModel, Patch
from companion.vision.pixels import NEIGHBOURS, gradient, grey, largest, thrice

MIDDLE, NEAR = 0.25, 0.7
"""In cells from the centre: what any card would cover, and where the board's drawing counts."""


def is_clear(model: BoardModel, patch: Patch) -> bool:
    """The board's colours must reach from the centre to some of its drawing, which a sleeve would lack."""
    across = np.maximum(np.abs(model.places.real), np.abs(model.places.imag))
    middle = np.abs(model.places) < MIDDLE
    parts = cv2.connectedComponents(cv2.erode(_board_coloured(patch), NEIGHBOURS), connectivity=4)[1]
    inner = (parts == np.bincount(parts[middle], minlength=2)[1:].argmax() + 1).view(np.uint8)
    whole = cv2.dilate(inner, NEIGHBOURS)
    if (
        whole[middle].mean() < limits.LEAST_CLEAR_MIDDLE
        or whole[across < 0.5].mean() < limits.LEAST_CLEAR_SQUARE
    ):
        return False
    zone = (cv2.erode(inner, NEIGHBOURS) * (across < NEAR)).astype(np.float32)
    theirs, ours = (_details_within(picture, zone) for picture in (patch.seen, patch.background))
    both, drawn, seen = (
        float(np.vdot(*pair)) + 1e-9 for pair in ((theirs, ours), (ours, ours), (theirs, theirs))
    )
    strange = (theirs - both / drawn * ours)[middle]
    return (
        bool(strange.std() < limits.MOST_STRANGE_MARKS)
        and drawn**0.5 > limits.LEAST_MARKS * model.cell_mm * model.per_mm
        and limits.MARKS_SHOWN[0] < both / drawn < limits.MARKS_SHOWN[1]
        and both > limits.MARKS_AGREEMENT * (drawn * seen) ** 0.5
    )


def _board_coloured(patch: Patch) -> Array:
    """1 for each pixel that has the colour of the board there or just beside, in shade or not."""
    ground = cv2.medianBlur(cv2.medianBlur(patch.background, 5), 5)
    edges = largest(gradient(patch.background))
    lightness, fits = grey(patch.seen), np.zeros(patch.seen.shape[:2], bool)
    for expected in (patch.background, ground):
        shade = np.clip(lightness / (grey(expected) + 1e-3), 0.47, 1.2)
        vivid = largest(cv2.absdiff(expected, thrice(grey(expected))))
        left = largest(cv2.absdiff(patch.seen, expected * thrice(shade)))
        fits |= left < 0.04 + patch.noise + 0.35 * vivid + 0.3 * edges * shade
    return fits.view(np.uint8)


def _details_within(picture: Array, zone: Array) -> Array:
    """In logarithms, where shade only adds."""
    levels = np.log(np.maximum(grey(picture), 0) + 0.08) * zone
    return np.asarray(levels - zone * cv2.blur(levels, (7, 7)) / (cv2.blur(zone, (7, 7)) + 1e-4))
