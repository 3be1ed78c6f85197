import os
import sys
from contextlib import closing

import pytest

from hardware.feed import Feed, Patience
from hardware.frames import CameraError
from hardware.picamera import PiCamera
from tests.hardware.fake_picamera2 import HIGH_QUALITY, MODULE_2, MODULE_3, RIBBON, USB, Rig
from tests.hardware.waiting import eventually


@pytest.fixture
def rig(monkeypatch):
    rig = Rig()
    monkeypatch.setitem(sys.modules, "picamera2", rig.module())
    return rig


def opened(**options):
    camera = PiCamera(**options)
    camera.open()
    return camera


def reason(action):
    with pytest.raises(CameraError) as caught:
        action()
    return caught.value.reason


@pytest.mark.parametrize(
    ("modes", "size"), [(MODULE_3, (2304, 1296)), (MODULE_2, (1640, 1232)), (HIGH_QUALITY, (2028, 1520))]
)
def test_it_sees_the_whole_field_in_opencvs_colours(rig, modes, size):
    rig.modes, rig.focus = modes, modes is MODULE_3
    frame = opened().read()
    assert rig.opened[0].mode["size"] == size
    assert frame.shape[1] / frame.shape[0] == pytest.approx(size[0] / size[1], abs=0.01)
    assert list(frame[0, 0]) == [40, 120, 200]


def test_a_glance_has_no_padding_and_no_colour_planes(rig):
    small = opened().glance()
    assert small.shape == (180, 320)
    assert (small == 120).all()


def test_a_usb_camera_is_not_taken_for_the_module(rig):
    rig.ids = [USB]
    assert reason(opened) == "missing"
    rig.ids = [USB, RIBBON]
    opened()
    assert rig.opened[0].id == RIBBON


def test_a_busy_camera(rig):
    rig.taken = True
    assert reason(opened) == "busy"


def test_trying_a_busy_camera_again_and_again_leaves_no_file_open(rig):
    rig.taken = True
    before = len(os.listdir("/dev/fd"))  # noqa: PTH208
    assert {reason(opened) for _try in range(50)} == {"busy"}
    assert len(os.listdir("/dev/fd")) <= before  # noqa: PTH208


@pytest.mark.parametrize("error", ["ValueError('numpy.dtype size changed')", "ImportError('libcamera')"])
def test_a_broken_install_is_not_called_no_camera(monkeypatch, tmp_path, error):
    (tmp_path / "picamera2.py").write_text(f"raise {error}")
    monkeypatch.syspath_prepend(tmp_path)
    assert reason(opened) == "broken-install"


def test_a_loose_cable_times_out_and_the_camera_opens_again(rig):
    camera = opened()
    rig.loose = True
    assert reason(camera.read) == "stalled"
    camera.close()
    rig.loose = False
    camera.open()
    assert camera.read().any()
    assert len(rig.opened) == 2


def test_the_light_locks_once_settled_and_is_measured_again_when_the_room_changes(rig):
    camera = opened()
    device = rig.opened[0]

    def after(frames, lux):
        rig.lux = lux
        for _ in range(frames):
            camera.glance()
        return device.controls["AeEnable"], device.controls["AwbEnable"]

    assert after(3, lux=300) == (True, True)
    assert after(15, lux=300) == (False, False)
    assert device.exposure == pytest.approx(20_000, rel=0.01)
    assert after(2, lux=150) == after(1, lux=300) == (False, False)  # a hand passes
    assert after(25, lux=100) == (False, False)
    assert device.exposure == pytest.approx(60_000, rel=0.01)
    assert not camera.settling
    camera.measure_again()
    assert camera.settling and after(2, lux=110) == (True, True)
    assert after(25, lux=110) == (False, False) and not camera.settling


@pytest.mark.parametrize(("lock_focus", "mode", "lens"), [(True, 0, 1.4), (False, 2, None)])
def test_focus_is_held_only_when_asked(rig, lock_focus, mode, lens):
    camera = opened(lock_focus=lock_focus)
    for _ in range(20):
        camera.glance()
    controls = rig.opened[0].controls
    assert (controls["AfMode"], controls.get("LensPosition")) == (mode, lens)


def test_a_feed_watches_a_still_table_through_the_small_stream(rig):
    colours = []
    feed = Feed(PiCamera(), lambda frame: colours.append(frame[0, 0, 0]), 200, 200, 2, Patience(heartbeat=99))
    with closing(feed):
        feed.start()
        eventually(lambda: rig.opened and rig.opened[0].streams_read[-10:] == ["lores"] * 10)
        rig.rgb = (250, 250, 250)
        eventually(lambda: colours[-1] == 250)
