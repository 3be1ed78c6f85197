"""Behaves as picamera2's source does, traps included. What would hang there raises `Hang` here."""

import os
from dataclasses import dataclass, field
from types import SimpleNamespace

import numpy as np


def _modes(*rows):
    return [
        {"size": size, "crop_limits": crop, "fps": fps, "bit_depth": depth} for size, crop, fps, depth in rows
    ]


MODULE_3 = _modes(
    ((1536, 864), (768, 432, 3072, 1728), 120.13, 10),
    ((2304, 1296), (0, 0, 4608, 2592), 56.03, 10),
    ((4608, 2592), (0, 0, 4608, 2592), 14.35, 10),
)
MODULE_2 = _modes(
    ((640, 480), (1000, 752, 1280, 960), 206.65, 10),
    ((1640, 1232), (0, 0, 3280, 2464), 41.85, 10),
    ((1920, 1080), (680, 692, 1920, 1080), 47.57, 10),
    ((3280, 2464), (0, 0, 3280, 2464), 21.19, 10),
)
HIGH_QUALITY = _modes(
    ((1332, 990), (696, 528, 2664, 1980), 120.05, 10),
    ((2028, 1080), (0, 440, 4056, 2160), 50.03, 12),
    ((2028, 1520), (0, 0, 4056, 3040), 40.01, 12),
    ((4056, 3040), (0, 0, 4056, 3040), 10.0, 12),
)
RIBBON = "/base/soc/i2c0mux/i2c@1/imx708@1a"
USB = "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.3:1.0-046d:0825"


class Hang(BaseException):
    pass


@dataclass
class Rig:
    modes: list = field(default_factory=lambda: MODULE_3)
    ids: list = field(default_factory=lambda: [RIBBON])
    focus: bool = True
    taken: bool = False
    loose: bool = False
    lux: float = 300.0
    rgb: tuple = (200, 120, 40)
    opened: list = field(default_factory=list)

    def module(self):
        return SimpleNamespace(Picamera2=type("Picamera2", (_Picamera2,), {"rig": self}))


class _Picamera2:
    rig: Rig

    @classmethod
    def global_camera_info(cls):
        cameras = [{"Id": name, "Num": number} for number, name in enumerate(cls.rig.ids)]
        return sorted(cameras, key=lambda camera: ("/usb" not in camera["Id"], camera["Id"]), reverse=True)

    def __init__(self, camera_num=0):
        self.id = self.global_camera_info()[camera_num]["Id"]
        readable, self.notifyme_w = os.pipe()
        self.notifymeread, self.is_open = os.fdopen(readable, "rb"), not self.rig.taken
        if self.rig.taken:
            raise RuntimeError("Camera __init__ sequence did not complete.")
        self.rig.taken = True
        self.rig.opened.append(self)
        self.started, self.jobs, self.exposure, self.controls, self.streams_read = False, 0, 1000.0, {}, []
        names = ["AeEnable", "AwbEnable", "FrameDurationLimits"]
        self.camera_controls = dict.fromkeys(names + ["AfMode", "AfRange", "LensPosition"] * self.rig.focus)

    @property
    def sensor_modes(self):
        if self.started:
            raise RuntimeError("Camera must be stopped before configuring")
        return self.rig.modes

    def create_video_configuration(self, main=(), lores=None, buffer_count=6, controls=(), sensor=()):
        return {
            "main": {"format": "XBGR8888", "size": (1280, 720), **dict(main)},
            "lores": lores and {"format": "YUV420", **lores},
            "controls": {"FrameDurationLimits": (33333, 33333), **dict(controls)},
            "sensor": dict(sensor),
        }

    def configure(self, config):
        if config["lores"] and config["lores"]["format"] != "YUV420":
            raise RuntimeError("lores stream must be YUV")
        width, height = config["sensor"].get("output_size", config["main"]["size"])
        self.mode = next(m for m in self.rig.modes if m["size"][0] >= width and m["size"][1] >= height)
        self.config, self.controls = config, dict(config["controls"])

    def set_controls(self, controls):
        for name in controls:
            if name not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.controls.update(controls)

    def start(self):
        self.started = True

    def capture_arrays(self, names, wait=None):
        if self.rig.loose or self.jobs or not self.started:
            if wait in (None, True):
                raise Hang
            self.jobs += 1
            raise TimeoutError
        if self.controls.get("AeEnable", True):
            self.exposure += (6e6 / self.rig.lux - self.exposure) / 2
        metadata = {"ExposureTime": self.exposure, "AnalogueGain": 1.0, "ColourGains": (2.0, 1.7)}
        metadata |= {"Lux": self.rig.lux} | ({"AfState": 2, "LensPosition": 1.4} if self.rig.focus else {})
        self.streams_read += names
        return [self._array(**self.config[name]) for name in names], metadata

    def _array(self, size, format):
        width, height = size
        if format == "YUV420":
            planes = np.zeros((height * 3 // 2, (width // 64 + 1) * 64), np.uint8)
            planes[:height, :width] = sum(self.rig.rgb) // 3
            return planes
        pixel = {"RGB888": self.rig.rgb[::-1], "BGR888": self.rig.rgb, "XBGR8888": (*self.rig.rgb, 255)}[
            format
        ]
        return np.tile(np.array(pixel, np.uint8), (height, width, 1))

    def cancel_all_and_flush(self):
        self.jobs = 0

    def close(self):
        if not self.is_open:
            return
        if self.jobs:
            raise Hang
        self.started = self.rig.taken = False
