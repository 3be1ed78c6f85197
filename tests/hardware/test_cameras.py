import math
import subprocess
import sys

import cv2
import numpy as np
import PIL.Image
import pytest

from companion.camera_choice import camera_for
from companion.health.remedies import REMEDIES
from companion.storage import recordings
from hardware import cameras
from hardware.cameras import has_pi_camera
from hardware.frames import CameraError
from hardware.picamera import PiCamera
from hardware.webcam import Webcam


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


def test_start_up_loads_nothing_heavy():
    code = (
        "import sys, companion.storage.settings, companion.health.checks\n"
        "import hardware.panel, companion.speech.voice, companion.camera_choice\n"
        "hardware.cameras.has_pi_camera(); companion.camera_choice.camera_for('none')\n"
        "print(*{'cv2', 'numpy', 'kivy', 'gpiozero', 'picamera2', 'PIL'} & sys.modules.keys())"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout == b"\n"


@pytest.mark.parametrize(
    ("model", "device", "found"),
    [
        ("Raspberry Pi 5 Model B Rev 1.0\0", "imx708_wide", True),
        ("Raspberry Pi 4 Model B Rev 1.4\0", "ov5647 10-0036", True),
        ("Raspberry Pi 5 Model B Rev 1.0\0", "csi2", False),
        ("A laptop", "ov2740 14-0036", False),
    ],
)
def test_the_kernel_says_whether_there_is_a_pi_camera(tmp_path, model, device, found):
    for name, text in {
        "proc/device-tree/model": model,
        "sys/class/video4linux/v4l-subdev2/name": device,
    }.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    assert has_pi_camera(tmp_path) == found


def test_names_choose_the_camera(monkeypatch):
    monkeypatch.setattr(cameras, "has_pi_camera", lambda: False)
    assert [camera_for(name) for name in ("auto", "None", "practice")] == [None] * 3
    assert isinstance(camera_for("USB: 2"), Webcam)
    assert isinstance(camera_for("pi"), PiCamera)
    monkeypatch.setattr(cameras, "has_pi_camera", lambda: True)
    assert isinstance(camera_for("auto"), PiCamera)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone", "no such file"),
        ("", "holds no pictures"),
        ("a.mp4", "as a video"),
        ("b/a.jpg", "not a JPEG, PNG, HEIC or AVIF picture"),
    ],
)
def test_a_path_with_nothing_to_play_is_refused_by_name(tmp_path, name, cause):
    (tmp_path / "b").mkdir()
    for file in ("a.mp4", "b/a.jpg"):
        (tmp_path / file).write_text("words")
    with pytest.raises(ValueError, match=cause) as caught:
        camera_for(str(tmp_path / name))
    assert str(tmp_path / name) in str(caught.value)


@pytest.mark.parametrize("name", ["usb:x", "usb:-1", "", "a\0b"])
def test_a_bad_name_is_refused(name):
    with pytest.raises(ValueError, match="usb:N"):
        camera_for(name)


def test_a_folder_plays_in_counting_order_past_bad_files_and_keeps_its_place(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.storage.photos.MAX_PIXELS", 5000)
    for number in (10, 2, 1):
        PIL.Image.fromarray(grey(number * 10)).save(tmp_path / f"é {number}.PNG")
    (tmp_path / "é 3.png").write_text("words")
    PIL.Image.new("RGB", (100, 100)).save(tmp_path / "é 4.png")
    camera, seen = camera_for(str(tmp_path)), []
    camera.open()
    while (frame := camera.read()) is not None:
        seen.append(frame.pixels[0, 0, 0])
        camera.close()
        camera.open()
    assert seen == [level for level in (10, 20, 100) for _ in range(recordings.READS_PER_PICTURE)]


def test_a_photograph_is_upright_and_in_opencvs_colours(tmp_path):
    tags = PIL.Image.Exif()
    tags[0x0112] = 6
    PIL.Image.new("RGB", (60, 40), "red").save(tmp_path / "a.jpg", exif=tags)
    frame = camera_for(str(tmp_path / "a.jpg")).read().pixels
    assert (frame.shape, frame[0, 0].argmax()) == ((60, 40, 3), 2)


def test_a_video_plays_at_its_own_speed_keeps_its_place_and_ends(tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 30, (64, 48))
    for number in range(9):
        writer.write(grey(number * 20))
    writer.release()
    video = recordings.Video(tmp_path / "a.avi", iter(np.arange(0, 9, 0.1)).__next__)
    seen = []
    for _ in range(2):
        video.open()
        seen += [round(video.read().pixels.mean() / 20) for _ in range(2)]
        video.close()
    assert seen == [0, 3, 4, 7]
    video.open()
    assert video.read().time == pytest.approx(8 / 30)
    video.held = True
    assert video.read().time == pytest.approx(8 / 30 + 0.1)
    video.held = False
    assert video.read() is None


def filmed(path, fps):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), fps, (64, 48))
    for number in range(6):
        writer.write(grey(number * 20))
    writer.release()
    return path


@pytest.mark.parametrize(("name", "fps"), [("a.mp4", 30), ("a.avi", 5), ("a.mkv", 25)])
def test_a_videos_frames_carry_its_own_times(tmp_path, name, fps):
    times = [frame.time for frame in recordings.every_frame(filmed(tmp_path / name, fps))]
    assert times == pytest.approx([number / fps for number in range(6)], abs=0.001)


def test_a_video_that_was_trimmed_cut_and_joined_keeps_its_gaps_and_never_goes_back(tmp_path, monkeypatch):
    stamps, real = iter([7000, 7040, 9000, 0, 0, 80]), cv2.VideoCapture

    class Spliced:
        def __init__(self, name):
            self.capture = real(name)

        def __getattr__(self, name):
            return getattr(self.capture, name)

        def get(self, key):
            return next(stamps) if key == cv2.CAP_PROP_POS_MSEC else self.capture.get(key)

    monkeypatch.setattr(cv2, "VideoCapture", Spliced)
    times = [frame.time for frame in recordings.every_frame(filmed(tmp_path / "a.mp4", 25))]
    assert times == pytest.approx([0, 0.04, 2, 2.04, 2.08, 2.16])


class FakeCapture:
    """As V4L2: a frame is kept only if a buffer was free when it began, and the oldest comes out first."""

    free = plugged = True

    def __init__(self, fps=30):
        self.now, self.period, self.buffers = 0.0, 1 / fps, 4
        self.free_since, self.last = None, 0

    def __call__(self, number, backend):
        return self

    def isOpened(self):
        return self.free

    def set(self, key, value):
        if key == cv2.CAP_PROP_BUFFERSIZE:
            self.buffers = value

    def release(self):
        pass

    def grab(self):
        self.free_since = self.free_since or []
        self.free_since += [self.now] * (self.buffers - len(self.free_since))
        self.last = max(self.last + 1, math.ceil(self.free_since.pop(0) / self.period))
        self.now = max(self.now, (self.last + 1) * self.period) + 0.0002
        return self.plugged

    def retrieve(self):
        self.now += 0.01
        self.free_since.append(self.now)
        return True, np.array(self.last * self.period)


@pytest.mark.parametrize(("fps", "asked", "least"), [(30, 10, 10), (15, 10, 10), (7.5, 10, 7.5), (30, 1, 1)])
def test_a_usb_camera_gives_fresh_frames_at_its_full_rate(tmp_path, monkeypatch, fps, asked, least):
    capture = FakeCapture(fps)
    monkeypatch.setattr(cv2, "VideoCapture", capture)
    (tmp_path / "video3").touch()
    camera, times = Webcam(3, tmp_path, lambda: capture.now), []
    camera.open()
    for _read in range(40):
        due = capture.now + 1 / asked
        exposed_at, time = camera.read()
        assert 0 < time - exposed_at < 1 / fps + 0.005
        times.append(time)
        capture.now = max(capture.now, due)
    assert 1 / np.diff(times).mean() > 0.95 * least


def test_a_usb_camera_names_its_fault(tmp_path, monkeypatch):
    capture, camera = FakeCapture(), Webcam(3, tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", capture)

    def reason(action):
        with pytest.raises(CameraError) as caught:
            action()
        return caught.value.reason

    assert reason(camera.open) == "missing"
    (tmp_path / "video3").touch()
    capture.free = False
    assert reason(camera.open) == "busy"
    capture.free = True
    camera.open()
    camera.read()
    capture.plugged = False
    assert reason(camera.read) == "stalled"
    (tmp_path / "video3").unlink()
    assert reason(camera.read) == "missing"


def test_a_mac_that_refuses_its_camera_is_not_told_to_check_a_cable(monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", FakeCapture())
    monkeypatch.setattr(FakeCapture, "free", False)
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(CameraError) as caught:
        Webcam(0).open()
    assert "Privacy & Security" in REMEDIES["camera", caught.value.reason][1]


def test_a_webcam_is_told_from_a_pis_other_video_devices(tmp_path):
    def plug_in(number, driver, index):
        device = tmp_path / f"sys/class/video4linux/video{number}"
        (device / "device").mkdir(parents=True)
        (device / "device/uevent").write_text(f"DRIVER={driver}\n")
        (device / "index").write_text(f"{index}\n")

    plug_in(0, "unicam", 0)
    assert cameras.usb_camera(tmp_path) is None
    plug_in(8, "uvcvideo", 1)
    plug_in(10, "uvcvideo", 0)
    assert cameras.usb_camera(tmp_path) == 10
