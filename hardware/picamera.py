"""A Raspberry Pi camera module, through picamera2."""

import contextlib
import logging
import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import cv2

from hardware.flicker import Mains
from hardware.frames import CameraError, Frame, Image
from hardware.metering import Metering

TIMEOUT = 2.0
_FRAME_MICROSECONDS = 66_666
_MAX_HEIGHT = 1300
_GLANCE_WIDTH = 320
_FLICKER_MANUAL = 1  # libcamera's enumeration; a Pi has no automatic one

_module_in_use = threading.Lock()
"""In picamera2 0.3.31, a second try for a camera that this program has stops its frames for good."""


def whole_field(modes: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
    """The smallest sensor mode that sees everything and is sharp enough. Left alone, picamera2 may crop."""

    def field(mode: Mapping[str, Any]) -> int:
        return int(mode["crop_limits"][2] * mode["crop_limits"][3])

    widest = max(map(field, modes))
    whole = sorted((mode for mode in modes if field(mode) >= 0.97 * widest), key=lambda mode: mode["size"])
    return next((mode for mode in whole if mode["size"][1] >= 960), whole[-1])


def _scaled(size: Sequence[int], scale: float) -> tuple[int, int]:
    return round(size[0] * scale / 2) * 2, round(size[1] * scale / 2) * 2


def _acquire(kind: Any, number: int) -> Any:
    """picamera2 never closes the pipe of a camera that it failed to get, and a busy one is tried for ever."""
    if not _module_in_use.acquire(blocking=False):
        raise RuntimeError("the camera is still open in this program")
    camera = kind.__new__(kind)
    try:
        camera.__init__(number)
    except Exception:
        with contextlib.suppress(Exception):
            if camera.is_open:
                camera.close()
            else:
                camera.notifymeread.close()
                os.close(camera.notifyme_w)
        _module_in_use.release()
        raise
    return camera


class PiCamera:
    """While the board is in sight, exposure, white balance and focus are locked: see `Metering`."""

    def __init__(self) -> None:
        self._camera: Any = None
        self._mode: Mapping[str, Any] | None = None
        self._glance_size = (0, 0)
        self._shortest_frame = 0.0
        self._metering = Metering()
        self._mains = Mains()
        self._sent: dict[str, Any] = {}

    @property
    def settling(self) -> bool:
        """True until exposure, white balance and focus have locked."""
        return not self._metering.locked

    def board_seen(self, shown: float | None) -> None:
        """The share of the board's cells that can be read, or None for no board. For any thread."""
        self._metering.board_shown = shown

    def measure_again(self) -> None:
        """Let exposure, white balance and focus settle anew, from the next frame. For any thread."""
        self._metering.start_again()

    def open(self) -> None:
        self.close()
        os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
        logging.getLogger("picamera2").setLevel(logging.CRITICAL)  # or it logs every try for a busy camera
        try:
            from picamera2 import Picamera2
        except Exception as error:  # a NumPy that does not match raises ValueError
            raise CameraError("broken-install", f"picamera2 cannot be imported: {error}") from error
        try:
            modules = [n for n, info in enumerate(Picamera2.global_camera_info()) if "/usb" not in info["Id"]]
            self._camera = _acquire(Picamera2, modules[0])
            self._start()
        except IndexError as error:
            self.close()
            raise CameraError("missing", "no camera module was found") from error
        except Exception as error:
            self.close()
            reason = "busy" if isinstance(error, RuntimeError | OSError) else "broken-install"
            raise CameraError(reason, str(error.__context__ or error)) from error

    def read(self) -> Frame:
        return self._capture("main")

    def glance(self) -> Image:
        """A small grey picture, scaled by the hardware: enough to notice change."""
        return self._capture("lores").pixels

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera is not None:
            with contextlib.suppress(Exception):
                camera.cancel_all_and_flush()  # a capture that never came is still queued
            with contextlib.suppress(Exception):
                camera.close()
            _module_in_use.release()

    def _start(self) -> None:
        camera = self._camera
        # Listing the modes configures the sensor in each, which would slow every waking.
        mode = self._mode = self._mode or whole_field(camera.sensor_modes)
        size = _scaled(mode["size"], min(1.0, _MAX_HEIGHT / mode["size"][1]))
        self._glance_size = _scaled(size, _GLANCE_WIDTH / size[0])
        self._shortest_frame = max(_FRAME_MICROSECONDS, 1e6 / mode["fps"])
        camera.configure(
            camera.create_video_configuration(
                main={"size": size, "format": "RGB888"},  # B, G, R in memory
                lores={"size": self._glance_size, "format": "YUV420"},
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
                buffer_count=3,
            )
        )
        self._metering, self._sent = Metering(), {}
        self._mains.restart()
        self._send_controls()
        camera.start()

    @contextlib.contextmanager
    def _failing_as_stalled(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise CameraError("stalled", str(error) or f"no frame for {TIMEOUT:g} s") from error

    def _capture(self, stream: str) -> Frame:
        """Whichever stream is asked for, the small one is metered."""
        width, height = self._glance_size
        with self._failing_as_stalled():
            streams = ["lores"] if stream == "lores" else ["lores", stream]
            (planes, *others), metadata = self._camera.capture_arrays(streams, wait=TIMEOUT)
            grey = planes[:height, :width]  # below are the colour planes, to the right padding
            seconds = metadata["SensorTimestamp"] / 1e9
            if self._mains.see(grey, seconds):
                self.measure_again()
            self._metering.follow(cv2.cvtColor(planes, cv2.COLOR_YUV2BGR_I420)[:, :width], metadata, seconds)
            self._send_controls()
        return Frame(others[0] if others else grey, seconds)

    def _send_controls(self) -> None:
        duration = self._mains.frame_microseconds(self._shortest_frame)
        wanted = self._metering.controls | {
            "AeFlickerMode": _FLICKER_MANUAL,
            "AeFlickerPeriod": self._mains.flicker_microseconds,
            "FrameDurationLimits": (duration, duration),
        }
        if wanted == self._sent:
            return
        offered = self._camera.camera_controls  # setting one that the camera lacks would raise
        # picamera2 loses controls that are set while its own thread hands a buffer back, under this lock.
        with self._camera.request_lock:
            self._camera.set_controls({name: value for name, value in wanted.items() if name in offered})
        self._sent = wanted
