"""A USB camera, through OpenCV."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cv2

from hardware import cameras
from hardware.frames import CameraError, Frame

_SIZE = (1920, 1080)
_BUFFERS = 4
"""With only one, the frame that arrives while the last is read has nowhere to go, which halves the rate."""
_WAITED = 0.004
"""Seconds. A frame that comes quicker than this was already lying in a buffer."""


class Webcam:
    def __init__(
        self, number: int | None, devices: Path = Path("/dev"), clock: Callable[[], float] = time.monotonic
    ) -> None:
        """With no number it takes the first webcam, which may come back from a replug under another one."""
        self._wanted, self._devices, self._clock = number, devices, clock
        self._number = number or 0
        self._capture: cv2.VideoCapture | None = None

    @property
    def _device(self) -> Path:
        return self._devices / f"video{self._number}"

    def open(self) -> None:
        self.close()
        number = cameras.usb_camera() if self._wanted is None else self._wanted
        if number is None:
            raise CameraError("missing", "no USB camera is plugged in")
        self._number = number
        linux = sys.platform == "linux"
        if linux and not self._device.exists():
            raise CameraError("missing", f"{self._device} does not exist")
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "2")  # the default is ten seconds
        capture = cv2.VideoCapture(self._number, cv2.CAP_V4L2 if linux else cv2.CAP_ANY)
        if not capture.isOpened():
            capture.release()
            # OpenCV does not say why. A Mac lets programs share a camera, but each needs the user's leave.
            reason = {"linux": "busy", "darwin": "refused"}.get(sys.platform, "missing")
            raise CameraError(reason, f"USB camera {self._number} cannot be opened")
        # Uncompressed, USB 2 carries only a few large frames a second.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, _SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _SIZE[1])
        capture.set(cv2.CAP_PROP_BUFFERSIZE, _BUFFERS)
        self._capture = capture

    def read(self) -> Frame:
        if self._capture is not None and self._grab_newest(self._capture):
            taken = self._clock()
            decoded, pixels = self._capture.retrieve()
            if decoded:
                return Frame(pixels, taken)
        if sys.platform == "linux" and not self._device.exists():
            raise CameraError("missing", f"{self._device} was unplugged")
        raise CameraError("stalled", f"USB camera {self._number} sends no picture")

    def close(self) -> None:
        capture, self._capture = self._capture, None
        if capture is not None:
            capture.release()

    def _grab_newest(self, capture: cv2.VideoCapture) -> bool:
        """The buffers hold the frames from just after the last read. Those are dropped without decoding."""
        for _buffer in range(_BUFFERS + 1):
            began = self._clock()
            if not capture.grab():
                return False
            if self._clock() - began > _WAITED:
                break
        return True
