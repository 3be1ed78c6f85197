"""When a Pi camera's exposure, white balance and focus are held, and when they are left to it."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from hardware.frames import Image
from hardware.lighting import Lighting

# libcamera's enumerations.
_AF_MANUAL, _AF_CONTINUOUS, _AF_FULL_RANGE = 0, 2, 2
_AF_SCANNING, _AF_FOCUSED = 1, 2
_NORMAL_EXPOSURE, _SHORT_EXPOSURE = 0, 1
_AUTOMATIC = {"ExposureTime": 0, "AnalogueGain": 0, "ColourGains": (0.0, 0.0), "AfMode": _AF_CONTINUOUS}

# Seconds.
_STEADY = 1.3
"""How long the readings must stay steady. White balance closes 5% of its gap in each frame."""
_LASTING = 1.5
_LEANING = 8.0
"""How long to wait for someone to lean out of the picture, as they darken the rest of it."""
_COVERED = 10.0
"""A board that is out of sight for longer has gone."""

_NEW_LIGHT = 1.35


class _Setting(NamedTuple):
    microseconds: int
    gain: float
    colours: tuple[float, float]
    dioptres: float

    @classmethod
    def of(cls, metadata: Mapping[str, Any]) -> "_Setting":
        # In a dim room part of the gain is digital, and `AeEnable = False` would drop that part.
        gain = metadata["AnalogueGain"] * metadata.get("DigitalGain", 1.0)
        red, blue = metadata.get("ColourGains", (1.0, 1.0))
        return cls(metadata["ExposureTime"], gain, (red, blue), metadata.get("LensPosition", 0.0))

    def is_near(self, other: "_Setting") -> bool:
        return (
            math.isclose(self.microseconds * self.gain, other.microseconds * other.gain, rel_tol=0.03)
            and all(
                math.isclose(*pair, rel_tol=0.01) for pair in zip(self.colours, other.colours, strict=True)
            )
            and abs(self.dioptres - other.dioptres) < 0.1  # a lens says "focused" while still on its way
        )


class _Lock(NamedTuple):
    controls: dict[str, Any]
    lighting: Lighting
    board_shown: float


class Metering:
    """Locks once all has settled with the board in sight. With no board, all is free and exposures are short.

    `follow` and `controls` belong to the thread that captures. The rest is for any thread.
    """

    def __init__(self) -> None:
        self.board_shown: float | None = None
        """The share of the board's cells that can be read, or None while it is out of sight."""
        self._board_seen_at = -math.inf
        self._overhead = self._start_again = False
        self._lock: _Lock | None = None
        self._steady: tuple[_Setting, float] | None = None
        self._fitted_at = 0.0

    @property
    def locked(self) -> bool:
        return self._lock is not None and not self._start_again

    @property
    def controls(self) -> dict[str, Any]:
        # A held card trembles. A board lies still, and gains more from low noise.
        mode = _NORMAL_EXPOSURE if self._overhead else _SHORT_EXPOSURE
        held = self._lock.controls if self._lock else {}
        return {**_AUTOMATIC, "AfRange": _AF_FULL_RANGE, "AeExposureMode": mode, **held}

    def start_again(self) -> None:
        self.board_shown, self._start_again = None, True

    def follow(self, picture: Image, metadata: Mapping[str, Any], now: float) -> None:
        if self._start_again:
            self._unlock()
            self._board_seen_at, self._start_again = -math.inf, False
        shown = self.board_shown
        if shown is not None:
            self._board_seen_at = now
        self._overhead = now - self._board_seen_at < _COVERED
        if self._lock and self._overhead:
            patience = _patience(self._lock, Lighting(picture), shown)
            if patience is None:
                self._fitted_at = now
            elif now - self._fitted_at > patience:
                self._unlock()
        elif shown is None or metadata.get("AfState") == _AF_SCANNING:
            self._unlock()
        elif self._has_settled(setting := _Setting.of(metadata), now):
            # By value: the controls take some frames to arrive, and a hand may be quicker.
            held: dict[str, Any] = {
                "ExposureTime": setting.microseconds,
                "AnalogueGain": setting.gain,
                "ColourGains": setting.colours,
            }
            if metadata.get("AfState") == _AF_FOCUSED:
                held |= {"AfMode": _AF_MANUAL, "LensPosition": setting.dioptres}
            self._lock, self._fitted_at = _Lock(held, Lighting(picture), shown), now

    def _unlock(self) -> None:
        self._lock = self._steady = None

    def _has_settled(self, setting: _Setting, now: float) -> bool:
        if self._steady is None or not setting.is_near(self._steady[0]):
            self._steady = setting, now
        return now - self._steady[1] >= _STEADY


def _patience(lock: _Lock, lighting: Lighting, shown: float | None) -> float | None:
    """For how many seconds to bear a picture like this one before measuring again. None if the lock fits."""
    change = lighting.since(lock.lighting)
    more_shown = (shown or 0) - lock.board_shown
    locked_on_a_head = more_shown > 0.1 and change.altered > 0.1
    camera_moved = shown is not None and more_shown > -0.1 and change.kept < 0.25
    if change.switched or locked_on_a_head or camera_moved:
        return _LASTING
    if change.light > _NEW_LIGHT:
        return _LASTING if change.kept > 0.75 else _LEANING
    return None
