import threading
import time
from pathlib import Path

import numpy as np
import pytest

import hardware
from hardware.feed import Feed, Patience
from hardware.frames import CameraError, Frame
from hardware.motion import Motion, thumbnail
from tests.hardware.waiting import eventually

QUICK = Patience(retry=0.01, black=0.02, reopen_black=0.1, hung=60, abandon=60, heartbeat=60)


class Scene:
    def __init__(self):
        self.level, self.fault, self.reads, self.opens, self.is_open = 100, None, 0, 0, False
        self.hang = None

    def open(self):
        self.opens += 1
        if self.fault:
            raise self.fault
        self.is_open = True

    def read(self):
        self.reads += 1
        hang, self.hang = self.hang, None
        if hang:
            hang.wait()
        if self.fault:
            raise self.fault
        return Frame(np.full((48, 64, 3), self.level, np.uint8), self.reads)

    def close(self):
        self.is_open = False

    def pass_frames(self, count):
        target = self.reads + count
        eventually(lambda: self.reads >= target)


@pytest.fixture
def scene():
    return Scene()


@pytest.fixture
def seen():
    return []


@pytest.fixture
def start(scene, seen):
    feeds = []

    def start(on_frame=lambda frame: seen.append(frame.pixels[0, 0, 0]), fps=300, **patience):
        feeds.append(Feed(scene, on_frame, fps, fps, linger=3, patience=QUICK._replace(**patience)))
        feeds[-1].start()
        return feeds[-1]

    yield start
    for feed in feeds:
        feed.close()


def test_a_still_scene_is_handed_on_a_few_times_after_each_change_or_wake(start, scene, seen):
    feed, before = start(), 0
    for level, nudge in ((100, int), (200, int), (200, feed.wake)):
        scene.level = level
        nudge()
        eventually(lambda: len(seen) >= before + 3 and seen[-1] == level)  # noqa: B023
        scene.pass_frames(20)
        assert len(seen) <= before + 7
        before = len(seen)


def test_a_still_scene_is_looked_at_now_and_then(start, seen):
    start(heartbeat=0.01)
    eventually(lambda: len(seen) > 10)


def test_a_slow_reader_still_gets_each_scene_that_was_held_on_its_own_thread(start, scene, seen):
    gate = threading.Event()
    start(lambda frame: (seen.append((frame.pixels[0, 0, 0], threading.current_thread().name)), gate.wait()))
    eventually(lambda: seen)
    for scene.level in (100, 130, 160, 190):  # a repeat of the first scene waits too, and has to give way
        scene.pass_frames(3)
    gate.set()
    eventually(lambda: len(seen) > 3)
    assert seen[:4] == [(level, "vision") for level in (100, 130, 160, 190)]


def test_the_frame_rate_is_capped(start, scene):
    began = time.monotonic()
    start(fps=20)
    scene.pass_frames(5)
    assert scene.reads <= (time.monotonic() - began) * 20 + 1


def test_resting_switches_the_camera_off(start, scene, seen):
    feed = start()
    eventually(lambda: seen)
    feed.rest()
    eventually(lambda: not scene.is_open)
    reads, scene.level = scene.reads, 200
    time.sleep(0.05)
    assert scene.reads == reads
    feed.wake()
    eventually(lambda: seen[-1] == 200)


@pytest.mark.parametrize(
    ("error", "fault"),
    [
        (CameraError("missing", "gone"), "missing"),
        (CameraError("busy", "gone"), "busy"),
        (KeyError(), "stalled"),
    ],
)
def test_a_failed_camera_is_reported_and_taken_back(start, scene, seen, error, fault):
    feed = start()
    eventually(lambda: seen)
    scene.fault = error
    eventually(lambda: feed.fault == fault and scene.opens > 2)
    scene.level, scene.fault = 200, None
    eventually(lambda: seen[-1] == 200)
    assert feed.fault is None


def test_black_frames_are_reported_never_handed_on_and_the_camera_restarted(start, scene, seen):
    scene.level = 16
    feed = start()
    eventually(lambda: scene.opens > 1)
    assert (feed.fault, seen, feed.latest) == ("black", [], None)
    scene.level = 100
    eventually(lambda: seen)
    assert feed.fault is None


def test_a_driver_that_never_returns_is_left_behind(start, scene, seen):
    scene.hang = hang = threading.Event()
    feed = start(hung=0.05, abandon=0.5)
    eventually(lambda: feed.fault == "stalled")
    eventually(lambda: seen)
    hang.set()
    scene.pass_frames(10)
    assert scene.is_open
    eventually(lambda: feed.fault is None)


def test_a_failing_reader_is_logged_once_and_called_again(start, seen, caplog):
    start(lambda frame: (seen.append(1), 1 / 0))
    eventually(lambda: len(seen) >= 3)
    assert len(caplog.records) == 1


def test_closing_frees_the_camera(start, scene, seen):
    feed = start()
    eventually(lambda: seen)
    feed.close()
    eventually(lambda: not scene.is_open)


def test_a_toy_car_is_a_change_and_noise_is_not():
    rng, motion = np.random.default_rng(0), Motion()
    noise = rng.normal(128, 4, (1306, 2304, 3)).astype(np.uint8)
    assert motion.changed(thumbnail(noise[:1296]))
    assert not any(motion.changed(thumbnail(noise[shift : shift + 1296])) for shift in range(1, 10))
    for x, y in rng.integers(0, 1200, (20, 2)):
        frame = noise[:1296].copy()
        motion.changed(thumbnail(frame))
        frame[y : y + 28, x : x + 46] = (128, 128, 170)  # 13 x 21 mm, seen from above the whole board
        assert motion.changed(thumbnail(frame))


def test_nothing_reads_the_clock_that_jumps():
    for file in Path(hardware.__file__).parent.glob("*.py"):
        assert not any(word in file.read_text() for word in ("time.time", "datetime")), file
