import errno
import os
import threading

import pytest

from companion.camera_choice import camera_for
from companion.health.faults import Fault
from companion.storage import cache, folders, settings
from companion.storage.family import family_file
from companion.storage.upkeep import tidy_up
from hardware import cameras
from hardware.picamera import PiCamera
from hardware.webcam import Webcam
from tests.storage.loading import load_settings


@pytest.fixture
def machine(monkeypatch):
    def be(pi, module=False, usb=None):
        monkeypatch.setattr(cameras, "is_pi", lambda: pi)
        monkeypatch.setattr(cameras, "has_pi_camera", lambda: module)
        monkeypatch.setattr(cameras, "usb_camera", lambda: usb)

    return be


@pytest.mark.parametrize(
    ("parts", "practising", "has_camera", "kind"),
    [
        ({"pi": False, "usb": 0}, True, True, type(None)),
        ({"pi": True, "module": True, "usb": 0}, False, True, PiCamera),
        ({"pi": True, "usb": 8}, False, True, Webcam),
        ({"pi": True}, False, False, type(None)),
    ],
)
def test_the_default_camera_suits_the_machine(open_devices, machine, parts, practising, has_camera, kind):
    machine(**parts)
    devices = open_devices()
    assert (devices.camera.practising, devices.camera.is_there) == (practising, has_camera)
    assert isinstance(camera_for("auto"), kind)


def test_a_webcam_that_goes_is_missed(open_devices, machine):
    machine(pi=True, usb=0)
    devices = open_devices()
    assert devices.camera.is_there
    machine(pi=True)
    devices.camera.watch(lambda _frame: None)
    assert devices.camera.is_there and devices.faults() == [Fault("camera", "missing")]


def test_what_other_threads_post_runs_in_order_when_delivered(open_devices):
    devices, done = open_devices(), []
    for number in range(3):
        poster = threading.Thread(target=devices.post, args=(lambda number=number: done.append(number),))
        poster.start()
        poster.join()
    assert not done
    devices.deliver()
    assert done == [0, 1, 2] and devices.is_idle


def test_the_command_line_is_not_saved_and_two_copies_keep_each_others_changes(open_devices):
    one, other = open_devices(camera="none"), open_devices()
    one.change(real_die=True)
    other.change(idle_minutes=9)
    assert load_settings() == settings.Settings(real_die=True, idle_minutes=9)


def test_a_damaged_file_stays_while_no_copy_of_it_can_be_made(open_devices, home, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    home.mkdir()
    files = (settings.default_path(), family_file())
    for file in files:
        file.write_text("= damaged")
    devices = open_devices()
    assert len(devices.household.problems) == 2
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        devices.change(real_die=True)
        devices.remember_family()
        assert devices.faults() == [Fault("storage", "full")]
        assert {file.read_text() for file in files} == {"= damaged"}
    devices.household.retry_saving()
    assert not devices.faults() and load_settings().real_die
    assert [file.read_text() for file in home.glob("*.damaged-1.*")] == ["= damaged"] * 2


def test_old_pictures_and_drafts_are_swept_away(home, tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "cache", lambda: tmp_path)
    monkeypatch.setitem(cache.MEGABYTES, "pictures", 0.002)
    for folder in (home, tmp_path / "pictures"):
        folder.mkdir()
    for age, name in enumerate(["pictures/c", "pictures/b", "pictures/a", "home/.x.part", "home/notes.part"]):
        (tmp_path / name).write_bytes(bytes(1000))
        os.utime(tmp_path / name, (0, 100 - age))
    tidy_up()
    assert sorted(path.name for path in tmp_path.glob("*/*")) == ["b", "c", "notes.part"]
