"""What the photograph of a board suggests, so that a finger need not be exact."""

from typing import NamedTuple

import cv2
import numpy as np

from companion.engine.board import Board
from companion.workshop.pictures import at_most
from companion.workshop.tracing import Point
from hardware.frames import Image

_SIDE = 32
"""A cell's side in the patch that is searched."""
_SHIFT = 11
_HALF_SIDES = {half: 1 if half < 20 else 0.8 for half in range(13, 24)}
"""The half-sides to try, each with its weight. A printed cell may be much larger than what lies on it."""
_ANGLES = (0, -10, 10, -20, 20, -30, 30, -40, 40)
_CLEAR_EDGE = 6
_LIT, _DIMMEST = 200, 60
"""Edges are judged as if the patch were lit to this level, so that a dark corner counts too."""


class Snap(NamedTuple):
    centre: Point
    angle: float = 0
    sharpness: float = 0
    """Of the cell's faintest side. 0 where no cell was found."""
    side: float = 0
    """As it is printed."""


def board_corners(frame: Image) -> list[Point]:
    """The largest four-sided thing in view, clockwise from its top left, or else the frame's middle."""
    small = cv2.GaussianBlur(at_most(frame, 480), (5, 5), 0)
    height, width = small.shape[:2]
    best, most = np.array([[1, 1], [5, 1], [5, 5], [1, 5]]) * (width / 6, height / 6), 0.15 * width * height
    for weakest in (60, 30, 15):
        edges = cv2.dilate(cv2.Canny(small, weakest, 2.5 * weakest), np.ones((2, 2), np.uint8))
        for contour in cv2.findContours(edges, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            hull = cv2.convexHull(contour)
            quad = cv2.approxPolyDP(hull, 0.02 * cv2.arcLength(hull, True), True).reshape(-1, 2)
            if len(quad) == 4 and 1.1 * most < (area := cv2.contourArea(quad)) < 0.95 * width * height:
                best, most = quad.astype(float), area
    away = best - best.mean(axis=0)
    clockwise = best[np.argsort(np.arctan2(away[:, 1], away[:, 0]))] * frame.shape[1] / width
    return [(x, y) for x, y in np.roll(clockwise, -int(clockwise.sum(axis=1).argmin()), axis=0).tolist()]


def snapped(photo: Image, board: Board, point: Point) -> Snap:
    """The centre and angle of the cell that is printed round a tap. Without four clear sides, the tap."""
    per_mm = photo.shape[1] / board.width
    scale, middle = _SIDE / board.cell_mm, _SIDE + _SHIFT
    best = Snap(point)
    for angle in _ANGLES:
        to_patch = cv2.getRotationMatrix2D(point, angle, scale)
        to_patch[:, 2] += middle - np.array(point)
        from_photo = to_patch / (per_mm, per_mm, 1)
        patch = cv2.warpAffine(photo, from_photo, (2 * middle + 1,) * 2, borderMode=cv2.BORDER_REPLICATE)
        sides = _four_sides(cv2.GaussianBlur(patch, (3, 3), 0), middle)
        size, y, x = np.unravel_index(sides.argmax(), sides.shape)
        strength = float(sides[size, y, x]) * _LIT / max(_DIMMEST, float(np.percentile(patch[::3, ::3], 90)))
        if strength > (1.1 if angle else 1) * max(best.sharpness, _CLEAR_EDGE):
            centre = cv2.invertAffineTransform(to_patch) @ np.r_[middle + x - _SHIFT, middle + y - _SHIFT, 1]
            best = Snap(
                (float(centre[0]), float(centre[1])), angle, strength, 2 * [*_HALF_SIDES][size] / scale
            )
    return best


def _four_sides(patch: Image, middle: int) -> Image:
    """For each size, and each centre near the middle, how sharp the faintest side of a square round it is.

    Both ends of a side count, or the ground between two cells, a link and some scenery would pass for a cell.
    """
    along, end = _SIDE // 3 | 1, _SIDE // 6

    def sides(across: Image) -> Image:
        """Of the edges that run down the rows."""
        pieces = cv2.blur(across, (1, along))
        above, below = np.roll(pieces, end, 0), np.roll(pieces, -end, 0)
        return np.asarray(np.sqrt(np.maximum.reduce([*cv2.split(above * below)]).clip(0)))

    upright = sides(cv2.Sobel(patch, cv2.CV_32F, 1, 0, scale=1 / 8))
    level = sides(cv2.Sobel(cv2.transpose(patch), cv2.CV_32F, 1, 0, scale=1 / 8)).T

    def at(edges: Image, right: int, down: int) -> Image:
        top, left = middle - _SHIFT + down, middle - _SHIFT + right
        return edges[top : top + 2 * _SHIFT + 1, left : left + 2 * _SHIFT + 1]

    squares = [
        weight
        * np.min([at(upright, -half, 0), at(upright, half, 0), at(level, 0, -half), at(level, 0, half)], 0)
        for half, weight in _HALF_SIDES.items()
    ]
    return np.array(squares)
