"""A Raspberry Pi camera module, through picamera2."""

import contextlib
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hardware.frames import CameraError, Image

TIMEOUT = 2.0
_FRAME_MICROSECONDS = 66_666
_MAX_HEIGHT = 1300
_GLANCE_WIDTH = 320
_AF_MANUAL, _AF_CONTINUOUS, _AF_FULL_RANGE, _AF_FOCUSED = 0, 2, 2, 2  # libcamera's enumerations
_STEADY_FRAMES = 4
_NEW_LIGHT = 1.35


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
        raise
    return camera


class PiCamera:
    """Exposure and white balance lock once they have settled, so that a passing hand changes no colour.

    They are measured again when the light in the room changes.
    """

    def __init__(self, lock_light: bool = True, lock_focus: bool = False) -> None:
        self._lock_light = lock_light
        self._lock_focus = lock_focus
        self._camera: Any = None
        self._mode: Mapping[str, Any] | None = None
        self._glance_size = (0, 0)
        self._locked_lux: float | None = None
        self._exposure: list[float] = []
        self._streak = 0
        self._measure_again = False

    @property
    def settling(self) -> bool:
        """True until exposure and white balance have locked, where they are meant to."""
        return self._lock_light and (self._measure_again or self._locked_lux is None)

    def measure_again(self) -> None:
        """Let exposure, white balance and focus settle anew, from the next frame. For any thread."""
        self._measure_again = True

    def open(self) -> None:
        self.close()
        os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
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
            raise CameraError(reason, str(error)) from error

    def read(self) -> Image:
        return self._capture("main")

    def glance(self) -> Image:
        """A small grey picture, scaled by the hardware: enough to notice change."""
        width, height = self._glance_size
        return self._capture("lores")[:height, :width]  # below are the colour planes, to the right padding

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera is not None:
            with contextlib.suppress(Exception):
                camera.cancel_all_and_flush()  # or close() queues behind the capture that never came
            with contextlib.suppress(Exception):
                camera.close()

    def _start(self) -> None:
        camera = self._camera
        # Listing the modes configures the sensor in each, which would slow every waking.
        mode = self._mode = self._mode or whole_field(camera.sensor_modes)
        size = _scaled(mode["size"], min(1.0, _MAX_HEIGHT / mode["size"][1]))
        self._glance_size = _scaled(size, _GLANCE_WIDTH / size[0])
        duration = max(_FRAME_MICROSECONDS, round(1e6 / mode["fps"]))
        camera.configure(
            camera.create_video_configuration(
                main={"size": size, "format": "RGB888"},  # B, G, R in memory
                lores={"size": self._glance_size, "format": "YUV420"},
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
                controls={"FrameDurationLimits": (duration, duration)},
                buffer_count=3,
            )
        )
        self._unlock()
        camera.start()

    @contextlib.contextmanager
    def _failing_as_stalled(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise CameraError("stalled", str(error) or f"no frame for {TIMEOUT:g} s") from error

    def _capture(self, stream: str) -> Image:
        with self._failing_as_stalled():
            (picture,), metadata = self._camera.capture_arrays([stream], wait=TIMEOUT)
            if self._measure_again:
                self._unlock()
            elif self._lock_light:
                self._follow_light(metadata)
        frame: Image = picture
        return frame

    def _follow_light(self, metadata: Mapping[str, Any]) -> None:
        lux = max(metadata.get("Lux", 1.0), 1.0)
        if self._locked_lux is not None:
            changed = not 1 / _NEW_LIGHT < lux / self._locked_lux < _NEW_LIGHT
            self._streak = self._streak + 1 if changed else 0
            if self._streak >= _STEADY_FRAMES:
                self._unlock()
            return
        before = self._exposure
        self._exposure = [
            metadata.get("ExposureTime", 0) * metadata.get("AnalogueGain", 1),
            *metadata.get("ColourGains", (1, 1)),
        ]
        steady = before and all(abs(a - b) <= 0.03 * b for a, b in zip(self._exposure, before, strict=True))
        self._streak = self._streak + 1 if steady else 0
        if self._streak >= _STEADY_FRAMES and metadata.get("AfState") != 1:  # 1 is "scanning"
            self._set(AeEnable=False, AwbEnable=False)
            if self._lock_focus and metadata.get("AfState") == _AF_FOCUSED:
                self._set(AfMode=_AF_MANUAL, LensPosition=metadata["LensPosition"])
            self._locked_lux, self._streak = lux, 0

    def _unlock(self) -> None:
        self._set(AeEnable=True, AwbEnable=True, AfMode=_AF_CONTINUOUS, AfRange=_AF_FULL_RANGE)
        self._locked_lux, self._exposure, self._streak = None, [], 0
        self._measure_again = False

    def _set(self, **controls: float) -> None:
        """Setting a control that the camera lacks would raise."""
        offered = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in controls.items() if name in offered})
