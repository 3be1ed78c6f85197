import gc
import os
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from hardware import picamera
from hardware.feed import Feed, Patience
from hardware.frames import CameraError
from hardware.picamera import PiCamera
from tests.hardware.pi_camera import libcamera
from tests.hardware.pi_camera.rig import HIGH_QUALITY, MODULE_2, MODULE_3, SMALL, USB
from tests.hardware.pi_camera.room import MID_GREY, Intruder, plain
from tests.hardware.waiting import eventually


def opened():
    camera = PiCamera()
    camera.open()
    return camera


def reason(action):
    with pytest.raises(CameraError) as caught:
        action()
    return caught.value.reason


def open_files():
    gc.collect()  # picamera2 leaves its selectors to the collector
    return len(os.listdir("/dev/fd"))  # noqa: PTH208


@pytest.mark.parametrize(
    ("modes", "size"), [(MODULE_3, (2304, 1296)), (MODULE_2, (1640, 1232)), (HIGH_QUALITY, (2028, 1520))]
)
def test_it_sees_the_whole_field_in_opencvs_colours(pi_camera, modes, size):
    pi_camera.fit(modes, has_lens=modes is MODULE_3)
    pi_camera.room.table = plain()
    pi_camera.room.table[:8, :8] = (40, 120, 200)
    camera = opened()
    pi_camera.film(camera, 0.7)
    pi_camera.shoot()
    frame, time = camera.read()
    assert time == pytest.approx(pi_camera.metadata["SensorTimestamp"] / 1e9)
    assert pi_camera.sensor.mode.size == size
    assert frame.shape[1] / frame.shape[0] == pytest.approx(size[0] / size[1], abs=0.01)
    assert frame[:60, :60].mean((0, 1)) == pytest.approx([40, 120, 200], abs=3)


def test_a_glance_has_no_padding_and_no_colour_planes(pi_camera):
    pi_camera.fit(MODULE_3)
    pi_camera.room.table = plain()
    camera = opened()
    pi_camera.shoot()
    small = camera.glance()
    assert small.shape == (180, 320)
    assert abs(small.astype(int) - MID_GREY).max() < 10


def test_a_usb_camera_is_not_taken_for_the_module(pi_camera):
    webcam = libcamera.Camera(pi_camera.manager, USB, SMALL)
    pi_camera.manager.cameras = [webcam]
    assert reason(opened) == "missing"
    pi_camera.manager.cameras = [webcam, pi_camera.sensor]
    opened()
    assert pi_camera.sensor.taken and not webcam.times_opened


def test_a_busy_camera_says_why_and_is_taken_once_it_is_free(pi_camera, caplog):
    pi_camera.sensor.taken = True
    with pytest.raises(CameraError, match="resource busy") as caught:
        opened()
    assert caught.value.reason == "busy" and not caplog.records
    pi_camera.sensor.taken = False
    assert pi_camera.film(opened(), 0.2)


def test_trying_a_busy_camera_again_and_again_leaves_no_file_open(pi_camera):
    pi_camera.sensor.taken = True
    before = open_files()
    assert {reason(opened) for _try in range(50)} == {"busy"}
    assert open_files() <= before + 1  # 0.3.31 starts its one listener all the same


def test_resting_again_and_again_leaves_no_file_open(pi_camera):
    camera, before = PiCamera(), open_files()
    for _rest in range(5):
        camera.open()
        pi_camera.film(camera, 0.1)
        camera.close()
        assert "/memfd:frame" not in Path("/proc/self/maps").read_text()  # a Pi has little such memory
    assert open_files() <= before


def test_a_second_try_for_the_camera_does_not_stop_its_frames(pi_camera):
    camera = opened()
    assert reason(opened) == "busy"
    assert pi_camera.film(camera, 0.2)
    camera.close()
    assert pi_camera.film(opened(), 0.2)


@pytest.mark.parametrize("error", ["ValueError('numpy.dtype size changed')", "ImportError('libcamera')"])
def test_a_broken_install_is_not_called_no_camera(monkeypatch, tmp_path, error):
    (tmp_path / "picamera2.py").write_text(f"raise {error}")
    monkeypatch.syspath_prepend(tmp_path)
    assert reason(opened) == "broken-install"


def test_only_the_tests_can_import_their_picamera2(pi_camera):
    code = "import importlib.util; print(importlib.util.find_spec('picamera2'))"
    found = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, text=True).stdout
    assert pi_camera.picamera2.__file__ not in found


def test_a_loose_cable_times_out_and_the_camera_opens_again(pi_camera, monkeypatch):
    camera = opened()
    with monkeypatch.context() as patch:
        patch.setattr(picamera, "TIMEOUT", 0.05)
        assert reason(camera.read) == "stalled"
    closer = threading.Thread(target=camera.close, daemon=True)
    closer.start()
    eventually(lambda: not closer.is_alive())
    camera.open()
    pi_camera.shoot()
    assert camera.read().pixels.any()
    assert pi_camera.sensor.times_opened == 2


def test_no_control_is_set_while_picamera2_might_drop_it(pi_camera, monkeypatch):
    kind, guarded = pi_camera.picamera2.Picamera2, []
    monkeypatch.setattr(kind, "set_controls", lambda self, _new: guarded.append(self.request_lock.locked()))
    opened()
    assert guarded == [True]


def test_a_feed_watches_a_still_table_through_the_small_stream(pi_camera, monkeypatch):
    kind, streams, colours = pi_camera.picamera2.CompletedRequest, [], []
    make_array = kind.make_array
    monkeypatch.setattr(kind, "make_array", lambda self, name: streams.append(name) or make_array(self, name))
    pi_camera.run()
    feed = Feed(
        PiCamera(), lambda frame: colours.append(frame.pixels[0, 0, 0]), 200, 200, 2, Patience(heartbeat=99)
    )
    with closing(feed):
        feed.start()
        eventually(lambda: colours and streams[-10:] == ["lores"] * 10)
        pi_camera.room.intruder = Intruder(0.05, (250, 250, 250), 1.4)
        eventually(lambda: colours[-1] > 200)
