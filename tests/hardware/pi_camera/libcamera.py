"""Stands in for libcamera's Python module, as far as the real picamera2 uses it."""

import os
import sys
import threading
from collections import deque, namedtuple
from dataclasses import dataclass
from enum import Enum
from types import SimpleNamespace

import cv2
import numpy as np

from tests.hardware.pi_camera.algorithms import Algorithms

_libcamera = sys.modules[__name__]
_STARTUP_FRAMES = 7
"""They are marked as bad, and picamera2 drops them."""

StreamRole = Enum("StreamRole", "StillCapture Raw VideoRecording Viewfinder")
ControlType = Enum("ControlType", "Number Rectangle Size")
Orientation = Enum("Orientation", [f"Rotate{a}{m}" for a in (0, 90, 180, 270) for m in ("", "Mirror")])
PixelFormat = str
SensorConfiguration = SimpleNamespace
FrameMetadata = SimpleNamespace(Status=Enum("Status", "Success Startup"))
ControlId = namedtuple("ControlId", "name type", defaults=[ControlType.Number])
ControlInfo = namedtuple("ControlInfo", "min max default", defaults=[0, 0, 0])
Mode = namedtuple("Mode", "size crop fps bits")

_COMMON = """AeEnable ExposureTime ExposureTimeMode AnalogueGain AnalogueGainMode AeExposureMode AeFlickerMode
    AeFlickerPeriod AwbEnable ColourGains FrameDurationLimits NoiseReductionMode""".split()  # noqa: SIM905
_LENS = ["AfMode", "AfRange", "LensPosition"]
controls = SimpleNamespace(
    **{name: ControlId(name) for name in _COMMON},
    draft=SimpleNamespace(NoiseReductionModeEnum=Enum("NoiseReduction", "Fast HighQuality Minimal")),
)


@dataclass
class Size:
    width: int
    height: int


@dataclass
class Rectangle:
    x: int
    y: int
    width: int
    height: int


class Transform:
    def __init__(self, other=None, hflip=0, vflip=0, transpose=0):
        self.hflip, self.vflip, self.transpose = vars(other).values() if other else (hflip, vflip, transpose)

    def __str__(self):
        return str(vars(self))


class ColorSpace:
    YcbcrEncoding, Range = SimpleNamespace(Null=None), SimpleNamespace(Full="full")

    def __init__(self, other):
        self.primaries = self.transferFunction = getattr(other, "primaries", other)
        self.ycbcrEncoding = self.range = None

    def __str__(self):
        return self.primaries


for _name in ("Raw", "Sycc", "Smpte170m", "Rec709"):
    setattr(ColorSpace, _name, staticmethod(lambda name=_name: ColorSpace(name)))


class FrameBuffer:
    Plane = SimpleNamespace

    def __init__(self, planes):
        self.planes, self.metadata = planes, SimpleNamespace(status=None)


class Request:
    Status = Enum("Status", "Pending Complete")

    def __init__(self, cookie):
        self.cookie, self.buffers = cookie, {}
        self.reuse()

    def reuse(self):
        self.status, self.controls, self.metadata = self.Status.Pending, {}, {}

    def add_buffer(self, stream, buffer):
        self.buffers[stream] = buffer

    def set_control(self, control, value):
        self.controls[control.name] = value


class StreamConfiguration:
    def __init__(self, role, modes):
        self.role, self.stream = role, self
        self.formats = SimpleNamespace(
            pixel_formats=sorted({f"SRGGB{mode.bits}_CSI2P" for mode in modes}),
            sizes=lambda name: [Size(*mode.size) for mode in modes if str(mode.bits) in name],
        )

    def lay_out(self):
        """Rows are padded."""
        depth = {"RGB888": 3, "BGR888": 3, "XBGR8888": 4}.get(self.pixel_format, 1)
        self.stride = -(-self.size.width * depth // 128) * 128
        self.frame_size = self.stride * self.size.height * (3 if self.pixel_format == "YUV420" else 2) // 2

    def encode(self, picture):
        width, height = self.size.width, self.size.height
        picture = cv2.resize(picture, (width, height), interpolation=cv2.INTER_NEAREST)
        if self.pixel_format == "YUV420":
            padded = cv2.copyMakeBorder(picture, 0, 0, 0, self.stride - width, cv2.BORDER_CONSTANT)
            return cv2.cvtColor(padded, cv2.COLOR_BGR2YUV_I420)
        if self.pixel_format != "RGB888":  # the names are the reverse of the order in memory
            picture = cv2.cvtColor(
                picture, cv2.COLOR_BGR2RGBA if "X" in self.pixel_format else cv2.COLOR_BGR2RGB
            )
        rows = picture.reshape(height, -1)
        return np.pad(rows, ((0, 0), (0, self.stride - rows.shape[1])))


class CameraConfiguration(list):
    Status = Enum("Status", "Valid Adjusted Invalid")
    at = list.__getitem__

    def validate(self):
        for stream in self:
            stream.lay_out()
        return self.Status.Valid


class Camera:
    def __init__(self, manager, name, modes, has_lens=True, most_gain=16):
        self.manager, self.id, self.modes = manager, name, modes
        self.has_lens, self.most_gain = has_lens, most_gain
        self.mode, self.taken, self.times_opened, self.algorithms = modes[-1], False, 0, None
        self.properties = {ControlId("Model"): "imx708", ControlId("ColorFilterArrangement"): 0}
        self.queue, self.changed = deque(), threading.Condition()

    @property
    def controls(self):
        return {ControlId(name): ControlInfo() for name in _COMMON + _LENS * self.has_lens} | {
            ControlId("FrameDurationLimits"): ControlInfo(min=round(1e6 / self.mode.fps)),
            ControlId("ScalerCrop", ControlType.Rectangle): ControlInfo(max=Rectangle(*self.mode.crop)),
        }

    def acquire(self):
        if self.taken:
            raise RuntimeError("Failed to acquire camera: Device or resource busy")
        self.taken = True
        self.times_opened += 1

    def release(self):
        self.taken = False

    def generate_configuration(self, roles):
        return CameraConfiguration(StreamConfiguration(role, self.modes) for role in roles)

    def configure(self, configuration):
        size = configuration.sensor_config.output_size
        self.mode = next(mode for mode in self.modes if Size(*mode.size) == size)
        self.buffer_count = configuration[0].buffer_count

    def create_request(self, cookie):
        return Request(cookie)

    def start(self, first_controls):
        algorithms = Algorithms(self.has_lens, self.most_gain)
        algorithms.obey({control.name: value for control, value in first_controls.items()})
        with self.changed:
            self.algorithms = algorithms

    def stop(self):
        with self.changed:
            self.algorithms = None
            self.queue.clear()

    def queue_request(self, request):
        with self.changed:
            self.queue.append(request)
            self.changed.notify_all()

    def complete_request(self, room, seconds):
        """Fill the oldest request, while holding `changed`. Returns its metadata, or None for a bad frame."""
        request = self.queue.popleft()
        picture, metadata = self.algorithms.shoot(room, seconds)
        self.algorithms.obey(request.controls)
        good = self.algorithms.exposure.frames > _STARTUP_FRAMES
        for stream, buffer in request.buffers.items():
            buffer.metadata.status = FrameMetadata.Status["Success" if good else "Startup"]
            if good and stream.role != StreamRole.Raw:
                os.pwrite(buffer.planes[0].fd, stream.encode(picture), 0)
        request.metadata = {ControlId(name): value for name, value in metadata.items()}
        request.status = Request.Status.Complete
        self.manager.ready.append(request)
        os.eventfd_write(self.manager.event_fd, 1)
        return metadata if good else None


class CameraManager:
    current = None

    def __init__(self):
        self.cameras, self.ready, self.event_fd = [], deque(), os.eventfd(0, os.EFD_NONBLOCK)

    @classmethod
    def singleton(cls):
        return cls.current

    def get_ready_requests(self):
        try:
            return [self.ready.popleft() for _ in range(os.eventfd_read(self.event_fd))]
        except BlockingIOError:
            return []
