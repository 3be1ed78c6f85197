"""Telling 50 Hz mains from 60 Hz by the bands that lamps leave in the picture."""

import math

import numpy as np
from numpy.typing import NDArray

from hardware.frames import Image

_OTHER_MAINS = {50: 60, 60: 50}
_FRAMES = 20
_LEAST_RIPPLE = 0.3
"""In levels of 255. Fainter bands do no harm."""
_LEAST_SHARE = 0.7
"""Of a row's changes that must keep time with the mains. Hands and televisions do not."""


class Mains:
    """A lamp flickers at twice `hertz`. An exposure of whole flickers has no bands.

    Frames are whole flickers apart too, so bands stand still where the light is too bright for so long an
    exposure. Under the other mains they roll, at a known pace, and the guess changes.
    """

    def __init__(self) -> None:
        self.hertz = 50
        self._times: list[float] = []
        self._rows: list[NDArray[np.float64]] = []

    @property
    def flicker_microseconds(self) -> int:
        return round(1e6 / (2 * self.hertz))

    def frame_microseconds(self, at_least: float) -> int:
        flicker = 1e6 / (2 * self.hertz)
        return round(math.ceil(at_least / flicker) * flicker)

    def restart(self) -> None:
        """The frames that follow do not continue the earlier ones. The guess stays."""
        self._times, self._rows = [], []

    def see(self, grey: Image, seconds: float) -> bool:
        """True if the guess has just changed."""
        self._times.append(seconds)
        self._rows.append(grey.mean(1))
        if len(self._times) < _FRAMES:
            return False
        other = _OTHER_MAINS[self.hertz]
        wrong = self._rows_beat_at(2 * other)
        self.restart()
        if wrong:
            self.hertz = other
        return wrong

    def _rows_beat_at(self, hertz: float) -> bool:
        phase = 2 * np.pi * hertz * (np.array(self._times) - self._times[0])
        waves, rows = np.stack([np.cos(phase), np.sin(phase)], 1), np.array(self._rows)
        waves, rows = waves - waves.mean(0), rows - rows.mean(0)
        ripple = (waves @ np.linalg.lstsq(waves, rows, rcond=0.01)[0]).var(0)
        beating = (ripple > _LEAST_RIPPLE**2) & (ripple > _LEAST_SHARE * rows.var(0))
        return bool(beating.mean() > 0.4)
