"""What lies under the camera, and how it is lit."""

from dataclasses import dataclass, field

import cv2
import numpy as np

SIZE = (160, 90)
GAMMA = 2.2
MID_GREY = 111
"""The level that the camera aims for, on average."""
DAYLIGHT, TUNGSTEN = (2.1, 1.6), (1.45, 2.5)
"""The red and blue gains that make each light white."""


def plain(level=MID_GREY):
    return np.full((SIZE[1], SIZE[0], 3), level, np.uint8)


def board(seed=0):
    squares = np.random.default_rng(seed).integers(50, 160, (18, 32, 1), np.uint8).repeat(3, 2)
    return cv2.resize(squares, SIZE, interpolation=cv2.INTER_NEAREST)


@dataclass
class Intruder:
    """Covers a share of the picture, from the left, and lets `shade` of the light reach the rest."""

    share: float
    bgr: tuple
    dioptres: float
    shade: float = 1.0


@dataclass
class Room:
    table: np.ndarray = field(default_factory=board)
    dioptres: float = 1.4
    lux: float | np.ndarray = 300.0
    """One figure, or one for each column."""
    lamp: tuple = DAYLIGHT
    mains: float = 50.0
    flicker: float = 0.0
    """How far the lamp swings either way, as a share of its mean."""
    intruder: Intruder | None = None

    @property
    def subject_dioptres(self):
        return self.intruder.dioptres if self.intruder and self.intruder.share > 0.3 else self.dioptres

    def reflectance(self):
        picture, shade = self.table.copy(), 1.0
        if self.intruder:
            picture[:, : round(self.intruder.share * picture.shape[1])] = self.intruder.bgr
            shade = self.intruder.shade
        return cv2.LUT(picture, ((np.arange(256) / 255) ** GAMMA * shade).astype(np.float32))

    def light(self, row_starts, seconds):
        """The mean lux that each pixel gets while its row is exposed."""
        hertz = 2 * self.mains
        swing = (
            self.flicker * np.sinc(hertz * seconds) * np.cos(2 * np.pi * hertz * (row_starts + seconds / 2))
        )
        return (np.reshape(self.lux, (1, -1)) * (1 + swing[:, None])).astype(np.float32)[..., None]
