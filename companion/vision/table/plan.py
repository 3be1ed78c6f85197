"""The whole table from straight above, small, and what is new on it."""

from functools import cached_property, lru_cache
from typing import NamedTuple
from weakref import ref

import cv2
import numpy as np

from calibration.finder import BoardFinder
from calibration.geometry import SQUARE, Array, Calibration
from companion.vision.board.cell_reader import CellReader
from hardware.frames import Image
from hardware.motion import apart

PIXELS = 280
"""Along the board's longer side."""
BEYOND = 0.6
"""How far the table is followed past the board's edges, in boards."""
LEVELS = 13
LARGEST_THING_MM = 110
FINGERS_MM = 60
"""What is smaller, at the picture's edge, may as well be a die and its shadow."""
PATIENCE = 4.0
"""Seconds after which an arm that lies still counts as part of the table."""
UPHEAVAL = 0.45
_LOG = (np.log(np.arange(256) + 14.0) * 64 - 168).astype(np.uint8)
"""In logarithms a shadow takes the same from each colour."""
_DEEPEST_SHADOW, _BRIGHTER, _TINT = 48, 11, 12
_NEAR = np.ones((3, 3), np.uint8)
_FAR = np.ones((5, 5), np.uint8)


class Blob(NamedTuple):
    """In millimetres."""

    centre: Array
    size: float


def unlike(seen: Image, expected: Image, tint: float = _TINT, shadow: float = _DEEPEST_SHADOW) -> Array:
    """1 for each pixel that no shadow can explain."""
    blue, green, red = cv2.split(cv2.subtract(cv2.LUT(seen, _LOG), cv2.LUT(expected, _LOG), dtype=cv2.CV_16S))
    most, least = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
    allowed = tint - np.minimum(most, 0) // 4
    return np.asarray((most - least > allowed) | (least > _BRIGHTER) | (most < -shadow)).view(np.uint8)


class Plan:
    """Give it every frame. It holds while the board and the camera stay where they are."""

    def __init__(self, calibration: Calibration, frame: Image) -> None:
        self.calibration = calibration
        self.foot, self.height = calibration.viewpoint()
        board = np.array(calibration.board_mm)
        self.per_mm = PIXELS / board.max()
        in_view = calibration.unproject((SQUARE + 1) / 2 * calibration.size)
        self.origin = np.clip(in_view.min(0), -BEYOND * board.max(), 0)
        end = np.clip(in_view.max(0), board, board + BEYOND * board.max())
        columns, rows = np.ceil((end - self.origin) * self.per_mm).astype(int)
        self.points = self.to_mm(np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), -1))
        self._halvings = max(0, int(np.log2(1.3 * calibration.per_mm / self.per_mm)))
        places = (calibration.project(self.points) + 0.5) / 2**self._halvings - 0.5
        self._small = np.array(calibration.size) >> self._halvings
        across, down = cv2.split(places.clip(-9, 9999).astype(np.float32))
        self._maps = cv2.convertMaps(across, down, cv2.CV_16SC2)
        inside = np.asarray(((places >= 0) & (places < np.subtract(self._small, 1))).all(-1), np.uint8)
        self._inside = inside
        self._rim = inside > cv2.erode(inside, _FAR, borderValue=(0,))
        self.picture = self._flat(frame)
        self.table = self.picture.copy()
        """As it last lay, with no hand over it."""
        self._previous = self.picture
        self.changed, self.solid, self.busy, self.arms = np.zeros((4, rows, columns), np.uint8)
        """Unlike the table; the same without shadows; near what has not come to rest; and the arms."""
        self.rested: list[Blob] = []
        """What has come to rest, or gone, in this frame."""
        self.flying: list[Blob] = []
        """Small things that move with no hand on them."""
        self.arm_count = 0
        self._still_since = np.zeros((rows, columns), np.float32)

    def fits(self, calibration: Calibration) -> bool:
        ours = self.calibration
        return calibration is ours or (
            calibration.size == ours.size
            and np.abs(calibration.corners() - ours.corners()).max() < 2.5 * ours.per_mm
        )

    def to_mm(self, pixels: Array) -> Array:
        return np.asarray((pixels + 0.5) / self.per_mm + self.origin)

    def to_pixels(self, mm: Array) -> Array:
        return np.asarray((mm - self.origin) * self.per_mm - 0.5)

    def raised(self, mm: Array, height: float) -> Array:
        """Where a point seems to lie once it is so high."""
        return np.asarray(self.foot + (mm - self.foot) * self.height / (self.height - height))

    def shares(self, mask: Array, centres: Array, mm: float) -> Array:
        """How much of a square round each centre is in the mask."""
        sums, size = cv2.integral(mask), mask.shape[::-1]
        left, top = np.rint(self.to_pixels(centres - mm / 2) + 0.5).clip(0, size).astype(int).T
        right, bottom = np.rint(self.to_pixels(centres + mm / 2) + 0.5).clip(0, size).astype(int).T
        inside = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        return np.asarray(inside / np.maximum((right - left) * (bottom - top), 1))

    @cached_property
    def on_board(self) -> Array:
        inside = (self.points > 2) & (self.points < np.subtract(self.calibration.board_mm, 2))
        return np.asarray(inside.all(-1).view(np.uint8) & self._inside)

    def see(self, frame: Image, time: float) -> None:
        seen = self._flat(frame)
        # A camera that sets its own exposure changes it whenever a sleeve comes in.
        some = np.s_[::9, ::9]
        ratios = ((self.table[some] + 1.0) / (seen[some] + 1.0))[self._inside[some] > 0]
        gains = np.sort(ratios, axis=0)[len(ratios) // 2].clip(0.7, 1.4) if len(ratios) else np.ones(3)
        self.picture = picture = (
            seen if np.abs(gains - 1).max() < 0.015 else cv2.transform(seen, np.diag(gains))
        )
        moving, self._previous = _cleaned(apart(picture, self._previous, LEVELS)), picture
        self.changed = _cleaned(apart(picture, self.table, LEVELS))
        self.rested, self.flying, self.arm_count = [], [], 0
        self.solid = self.busy = self.arms = np.zeros_like(self.changed)
        if not (self.changed.any() or moving.any()):
            cv2.addWeighted(self.table, 0.8, picture, 0.2, 0, self.table)
            return
        self._still_since[moving > 0] = time
        if self.changed.sum() > UPHEAVAL * self._inside.sum() and moving.mean() < 0.01:
            self.table, self.picture, self._previous = seen.copy(), seen, seen
            return
        left, top, width, height = cv2.boundingRect(self.changed)
        if width:
            box, self.solid = np.s_[top : top + height, left : left + width], np.zeros_like(self.changed)
            strange = unlike(picture[box], self.table[box]) & self.changed[box]
            self.solid[box] = cv2.morphologyEx(strange, cv2.MORPH_CLOSE, _NEAR)
        self._settle(moving, time)

    def _settle(self, moving: Array, time: float) -> None:
        outlines = cv2.findContours(
            cv2.dilate(self.changed, _FAR), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )[0]
        self.busy, self.arms = cv2.dilate(moving, _NEAR), np.zeros_like(moving)
        for outline in outlines:
            left, top, width, height = cv2.boundingRect(outline)
            box, filled = np.s_[top : top + height, left : left + width], np.zeros((height, width), np.uint8)
            blob = cv2.fillPoly(filled, [outline], (1,), offset=(-left, -top)) > 0
            centre = self.to_mm(np.array([left + (width - 1) / 2, top + (height - 1) / 2]))
            size, reaches_in = (max(width, height) - 4) / self.per_mm, bool((self._rim[box] & blob).any())
            is_arm = (reaches_in and size > 30) or size > LARGEST_THING_MM
            at_the_edge = PATIENCE if size > FINGERS_MM else 0.15
            patience = 0 if not is_arm else at_the_edge if reaches_in else 0.25
            if time - self._still_since[box][blob].max() > patience + 0.01:
                self.table[box][blob] = self.picture[box][blob]
                self.rested.append(Blob(centre, size))
                continue
            self.busy[box] |= blob
            if is_arm:
                self.arms[box] |= blob
                self.arm_count += reaches_in
            elif size > 8:
                self.flying.append(Blob(centre, size))

    def _flat(self, frame: Image) -> Image:
        for _halving in range(self._halvings):  # much quicker than any other shrinking
            even = frame[: len(frame) // 2 * 2, : frame.shape[1] // 2 * 2]
            frame = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return np.asarray(cv2.remap(frame, self._maps[0], self._maps[1], cv2.INTER_LINEAR))


def as_seen(reader: CellReader, points: Array, per_mm: float) -> Image:
    """The bare board at rows of points, as a camera with so many pixels to the millimetre sees it."""
    target = reader.model.finder.target
    art = _softened(ref(reader.model.finder), round(per_mm, 2), round(reader.fix.blur, 1))
    places = (points * np.divide(art.shape[1::-1], target.mm) - 0.5).astype(np.float32)
    return lit(reader, points, cv2.remap(art, places, None, cv2.INTER_LINEAR).astype(np.float32) / 255)


def lit(reader: CellReader, points: Array, colours: Array) -> Image:
    """Colours from 0 to 1 as they look, once printed, in the light at each point."""
    light, flat = reader.light, points.reshape(-1, 2).clip(0, reader.model.finder.target.mm)
    white, glare = (part.reshape(colours.shape) for part in (light.white(flat), light.reflected(flat)))
    return np.asarray((light.printed(colours) * white + glare).clip(0, 255).astype(np.uint8))


@lru_cache(4)
def _softened(board: ref[BoardFinder], per_mm: float, blur: float) -> Image:
    """By a weak reference, or this would keep the boards of earlier games."""
    finder = board()
    assert finder
    size = np.rint(np.multiply(finder.target.mm, 2 * per_mm)).astype(int).tolist()
    art = cv2.resize(finder.target.art, size, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(art, (0, 0), float(np.hypot(0.8, 2 * per_mm * blur))))


def _cleaned(mask: Array) -> Array:
    """Without the thin lines that a trembling camera draws along every edge."""
    return np.asarray(cv2.medianBlur(mask.view(np.uint8), 3))
