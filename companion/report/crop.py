"""The part of a frame that shows the board and the dice, cut into tiles."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import cv2
import numpy as np

from calibration.geometry import SQUARE, Array, Calibration
from hardware.frames import Image
from hardware.motion import thumbnail

Rectangle: TypeAlias = tuple[int, int, int, int]
"""Left, top, width and height, in pixels."""
BLANK = 128
"""The grey that stands for all that is left out."""
MARGIN_CELLS, WIDEST_MARGIN_MM = 0.75, 30
"""The reader looks a little past a cell on the board's edge."""
DIE_REACH_MM = 13
"""So much is kept on each side of a die's centre, also where it lies beside the board.

A wider square would not pass for a die that has just landed, in a replay.
"""
_MOST_ACROSS, _SMALLEST_TILE = 24, 48
_BLOCKS = 6
"""A glance is a thumbnail of a frame, with this many blocks along each side of a tile."""
_ALIKE = 0.8
"""The correlation from which a tile counts as showing the same thing."""
_FLAT = 3
"""A tile whose grey levels vary less than this is too plain to be recognised."""


class Grid:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        side = max(_SMALLEST_TILE, max(size) / _MOST_ACROSS)
        self.columns, self.rows = (math.ceil(length / side) for length in size)
        across, down = (
            list(pairwise(length * edge // count for edge in range(count + 1)))
            for length, count in zip(size, (self.columns, self.rows), strict=True)
        )
        self.boxes = [
            (left, top, right - left, bottom - top) for top, bottom in down for left, right in across
        ]

    def glance(self, frame: Image) -> Image:
        """For each tile, a row of the colours of its blocks. Each is the mean of a few pixels."""
        small = thumbnail(frame, (self.columns * _BLOCKS, self.rows * _BLOCKS), 2, blend=True)
        return small.reshape(self.rows, _BLOCKS, self.columns, -1).swapaxes(1, 2).reshape(len(self.boxes), -1)


class Crop:
    def __init__(self, calibration: Calibration, cell_mm: float) -> None:
        self.calibration, self.grid, self._cell_mm = calibration, Grid(calibration.size), cell_mm
        margin = min(MARGIN_CELLS * cell_mm, WIDEST_MARGIN_MM)
        corners = (SQUARE + 1) / 2 * calibration.board_mm + SQUARE * margin
        edge = np.linspace(corners, np.roll(corners, -1, 0), 8, False, axis=1).reshape(-1, 2)
        self._edge = self._in_pixels(edge)
        covers = np.array([self._outside(box, [self._edge]).mean() for box in self.grid.boxes])
        self.inside: Array = covers < 1
        """For each tile, whether any of it shows the board."""
        self._whole = covers == 0

    def cut(self, frame: Image, tile: int, dice: Array) -> Image:
        left, top, width, height = box = self.grid.boxes[tile]
        part = frame[top : top + height, left : left + width]
        if not self._whole[tile]:
            part = part.copy()
            squares = self._in_pixels(dice[:, None] + SQUARE * DIE_REACH_MM) if len(dice) else ()
            part[self._outside(box, [self._edge, *squares])] = BLANK
        return part

    def around(self, centres: Array, reach: float | None = None) -> Array:
        """For each tile, whether a square round one of these places reaches into it: by default, a cell's."""
        grid, reach = self.grid, reach or MARGIN_CELLS * self._cell_mm
        near = np.zeros((grid.rows, grid.columns), bool)
        if len(centres):
            quads = self.calibration.project(centres[:, None] + SQUARE * reach)
            tiles = (quads * (grid.columns, grid.rows) / grid.size).clip(0, _MOST_ACROSS).astype(int)
            for (left, top), (right, bottom) in zip(tiles.min(1), tiles.max(1), strict=True):
                near[top : bottom + 1, left : right + 1] = True
        return near.ravel()

    def resemblance(self, glance: Image, board: Image) -> tuple[Array, float]:
        """Which tiles have the pattern that they have in `board`, in any light, and their share."""
        now, before = (
            rows.reshape(len(rows), -1, 3).astype(np.float32) @ np.full(3, 1 / 3, np.float32)
            for rows in (glance, board)
        )
        now, before = now - now.mean(1, keepdims=True), before - before.mean(1, keepdims=True)
        patterned = self._whole & (before.std(1) > _FLAT)
        alike = patterned & ((now * before).mean(1) > _ALIKE * now.std(1) * before.std(1))
        return alike, float(alike.sum() / patterned.sum()) if patterned.any() else 0.0

    def _in_pixels(self, mm: Array) -> Array:
        return self.calibration.project(mm).clip(-30_000, 30_000).round().astype(np.int32)

    def _outside(self, box: Rectangle, outlines: Sequence[Array]) -> Array:
        left, top, width, height = box
        mask = np.ones((height, width), np.uint8)
        for outline in outlines:  # one at a time, or overlaps would cancel
            cv2.fillPoly(mask, [outline], (0,), offset=(-left, -top))
        return mask.view(bool)
