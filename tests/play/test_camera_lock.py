"""From the board in the picture to the controls of the camera behind the real picamera2."""

from contextlib import closing
from functools import partial

import cv2
import pytest

from companion.engine.events import TOKENS, Player
from companion.engine.rules import Setup
from companion.games import find_game
from companion.games.editions import open_edition
from companion.games.inputs import Signal
from companion.play.camera_setup import Aimer, practice_stand
from companion.play.opening import begin
from companion.play.session import Session
from hardware import feed
from tests.hardware.pi_camera.libcamera import Mode
from tests.hardware.waiting import eventually

SIZE = (1120, 630)


@pytest.fixture(scope="module")
def edition():
    return open_edition(find_game("thieves"))


@pytest.fixture(scope="module")
def picture(edition):
    return cv2.resize(practice_stand(edition).frame(), SIZE, interpolation=cv2.INTER_AREA)


@pytest.fixture
def rig(pi_camera, picture, monkeypatch):
    monkeypatch.setattr(feed, "Feed", partial(feed.Feed, fps=100, still_fps=100))
    pi_camera.fit([Mode(SIZE, (0, 0, 4608, 2592), 56.03, 10)])
    pi_camera.room.table = picture
    pi_camera.run()
    return pi_camera


def held(rig):
    """Whether exposure, white balance and focus are."""
    controls = getattr(rig.sensor.algorithms, "controls", None)
    return controls and {
        bool(controls["ExposureTimeMode"]),
        all(controls["ColourGains"]),
        not controls["AfMode"],
    }


@pytest.mark.slow
def test_a_game_in_the_default_set_up_locks_on_its_board_and_the_next_watcher_is_free(
    rig, open_devices, edition
):
    devices = open_devices(camera="pi")
    assert devices.settings.setup == "auto"
    with closing(Session(devices, begin(Setup(edition, tuple(map(Player, TOKENS[:2])), {})))) as session:
        session.handle(Signal.RESUME)
        eventually(lambda: held(rig) == {True}, 120)
    frames = []
    devices.camera.watch(lambda _frame: (frames.append(1), devices.camera.wake()))
    eventually(lambda: len(frames) > 25, 120)
    assert held(rig) == {False}
    devices.camera.close()


def test_the_wizard_locks_on_the_board(rig, open_devices, edition):
    devices = open_devices(camera="pi")
    devices.camera.watch(Aimer(devices, lambda _aim: None, edition).see)
    eventually(lambda: held(rig) == {True}, 120)
    devices.camera.close()
