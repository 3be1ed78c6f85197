"""The real picamera2, over stand-ins for libcamera and for the kernel's buffers.

`tools/set_up.sh test` puts it in a folder that is on no path, so only these tests can import it.
"""

import importlib
import os
import selectors
import sys
import threading
import warnings
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

from hardware import picamera
from tests.hardware.pi_camera import libcamera
from tests.hardware.pi_camera.libcamera import Mode
from tests.hardware.pi_camera.room import Room

MODULE_3 = [
    Mode((1536, 864), (768, 432, 3072, 1728), 120.13, 10),
    Mode((2304, 1296), (0, 0, 4608, 2592), 56.03, 10),
    Mode((4608, 2592), (0, 0, 4608, 2592), 14.35, 10),
]
MODULE_2 = [
    Mode((640, 480), (1000, 752, 1280, 960), 206.65, 10),
    Mode((1640, 1232), (0, 0, 3280, 2464), 41.85, 10),
    Mode((1920, 1080), (680, 692, 1920, 1080), 47.57, 10),
    Mode((3280, 2464), (0, 0, 3280, 2464), 21.19, 10),
]
HIGH_QUALITY = [
    Mode((1332, 990), (696, 528, 2664, 1980), 120.05, 10),
    Mode((2028, 1080), (0, 440, 4056, 2160), 50.03, 12),
    Mode((2028, 1520), (0, 0, 4056, 3040), 40.01, 12),
    Mode((4056, 3040), (0, 0, 4056, 3040), 10.0, 12),
]
SMALL = [Mode((320, 180), (0, 0, 4608, 2592), 56.03, 10)]
"""For tests that take many frames."""
RIBBON = "/base/soc/i2c0mux/i2c@1/imx708@1a"
USB = "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.3:1.0-046d:0825"

_FOLDER = Path(sys.prefix) / "picamera2-for-tests"
_UNUSED = ("av", "kms", "pidng", "pidng.camdefs", "pidng.core", "piexif", "prctl", "simplejpeg")
"""picamera2 imports them to write files and show previews. Some need a compiler to install."""


@cache
def _import_picamera2():
    if sys.platform != "linux":
        pytest.skip("picamera2 runs only on Linux")
    assert (_FOLDER / "picamera2").is_dir(), f"picamera2 is not in {_FOLDER}: run ./test.sh"
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(_FOLDER)
        for name, module in {"libcamera": libcamera, **{name: mock.Mock() for name in _UNUSED}}.items():
            patch.setitem(sys.modules, name, module)
        package = importlib.import_module("picamera2")
    for name in [name for name in sys.modules if name.partition(".")[0] == "picamera2"]:
        del sys.modules[name]

    def alloc(_name, size):
        descriptor = os.memfd_create("frame")
        os.ftruncate(descriptor, size)
        return package.dma_heap.UniqueFD(descriptor)

    allocator = package.allocators.dmaallocator
    allocator.DmaHeap = lambda: SimpleNamespace(alloc=alloc, close=lambda: None)
    allocator.fcntl = SimpleNamespace(ioctl=lambda *_arguments: 0)
    return package


class _BriskSelector(selectors.DefaultSelector):
    """Each of picamera2's two threads would take a fifth of a second to notice that it must end."""

    def select(self, timeout=None):
        return super().select(0.01 if timeout == 0.2 else timeout)


class Rig:
    """The sensor has its own clock, and takes a frame only in `shoot`, or all the time after `run`."""

    def __init__(self, package):
        self.picamera2, self.room, self.loose = package, Room(), False
        self.seconds, self.metadata = 1000.0, {}
        self.manager = libcamera.CameraManager()
        self.fit(SMALL)
        self._over = threading.Event()
        self._runner = threading.Thread(target=self._run)

    def fit(self, modes, **traits):
        self.sensor = libcamera.Camera(self.manager, RIBBON, modes, **traits)
        self.manager.cameras = [self.sensor]

    def shoot(self):
        """One good frame, which picamera2 keeps for the next capture."""
        sensor, metadata = self.sensor, None
        with sensor.changed:
            while metadata is None:
                assert sensor.changed.wait_for(self._is_ready, 20), "picamera2 hands no buffer back"
                metadata = self._take_frame()
            assert sensor.changed.wait_for(self._is_ready, 20)

    def film(self, camera, seconds, every=1):
        """Look at each `every`th frame for that long, and give their metadata."""
        end, seen = self.seconds + seconds, []
        while self.seconds < end:
            for _frame in range(every):
                self.shoot()
            camera.glance()
            seen.append(self.metadata)
        return seen

    def run(self):
        self._runner.start()

    def close(self):
        self._over.set()
        if self._runner.is_alive():
            self._runner.join()
        owner = self.picamera2.Picamera2._cm
        for number, camera in list(owner.cameras.items()):
            camera.cancel_all_and_flush()
            camera.close()
            if number in owner.cameras:  # 0.3.31 lists a camera that it failed to get
                owner.cleanup(number)
        os.close(self.manager.event_fd)

    def _is_ready(self):
        return self.sensor.algorithms and len(self.sensor.queue) >= self.sensor.buffer_count - 1

    def _take_frame(self):
        self.seconds += self.sensor.algorithms.controls["FrameDurationLimits"][0] / 1e6
        metadata = self.sensor.complete_request(self.room, self.seconds)
        self.metadata = metadata or self.metadata
        return metadata

    def _run(self):
        while not self._over.wait(0.004):
            with self.sensor.changed:
                if self._is_ready() and not self.loose:
                    self._take_frame()


@contextmanager
def plugged_in():
    package = _import_picamera2()
    rig = Rig(package)
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        warnings.filterwarnings("ignore", category=DeprecationWarning, module="picamera2")
        patch.setitem(sys.modules, "picamera2", package)
        patch.setattr(libcamera.CameraManager, "current", rig.manager)
        patch.setattr(package.Picamera2, "_cm", package.picamera2.CameraManager())
        patch.setattr(selectors, "DefaultSelector", _BriskSelector)
        patch.setattr(picamera, "_module_in_use", threading.Lock())
        patch.setattr(picamera, "TIMEOUT", 20.0)  # the machine may be busy
        try:
            yield rig
        finally:
            rig.close()
