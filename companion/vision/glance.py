"""The work on one overhead frame that several watchers need. Each part is done once."""

from collections.abc import Mapping
from functools import cached_property

import cv2

from calibration.geometry import Array, Calibration
from hardware.frames import Image
from hardware.motion import apart, thumbnail

SMALL_PIXELS = 480 * 270
MOTION_LEVELS = 14


class Glance:
    """Watchers share it, so none may write to its pictures."""

    def __init__(
        self,
        frame: Image,
        time: float,
        calibration: Calibration | None,
        cells: Mapping[str, str | None],
        before: "Glance | None" = None,
    ) -> None:
        self.frame = frame
        self.time = time
        """In seconds. Frames may have been dropped since the one before."""
        self.calibration = calibration
        """None while the board is out of sight. It is the same object until the board is found anew."""
        self.cells = cells
        """Each cell's steady reading: a thing, `empty`, or None."""
        self._before = before.small if before and before.frame.shape == frame.shape else None

    @cached_property
    def small(self) -> Image:
        """The frame in colour, at about 480 × 270."""
        height, width = self.frame.shape[:2]
        shrink = min(1, (SMALL_PIXELS / (width * height)) ** 0.5)
        size = max(1, round(width * shrink)), max(1, round(height * shrink))
        return thumbnail(self.frame, size, 2, blend=True) if shrink < 1 else self.frame

    @property
    def scale(self) -> float:
        """Pixels of the frame to one of `small`."""
        return float(self.frame.shape[1] / self.small.shape[1])

    @cached_property
    def grey(self) -> Image:
        return cv2.cvtColor(self.small, cv2.COLOR_BGR2GRAY)

    @cached_property
    def moving(self) -> Array:
        """For each pixel of `small`, whether it differs from the frame before. Never in the first."""
        return apart(self.small, self.small if self._before is None else self._before, MOTION_LEVELS)
