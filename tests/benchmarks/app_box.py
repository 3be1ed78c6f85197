"""The app as a Pi runs it, with pictures from memory in place of the camera."""

import contextlib
import itertools
import os
import pickle
import subprocess
import sys
import tempfile
import time
from functools import lru_cache
from unittest import mock

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

import cv2

from companion import camera_choice
from companion.engine.events import ROLL
from companion.games.inputs import Signal
from hardware.frames import Frame
from tests.ui.driver import Driver


@lru_cache(1)
def _frames_of(game_id):
    """Drawn in another process, whose memory is not the app's."""
    command = [sys.executable, "-m", "tests.benchmarks.app_frames", game_id]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as painter:
        return pickle.load(painter.stdout)


class StillCamera:
    """A table that nobody touches. Each frame is a fresh copy, with other noise than the last."""

    def __init__(self, game_id, flicker=False):
        self._frames = itertools.cycle(zip(_frames_of(game_id), (1, 0.85 if flicker else 1), strict=True))

    def open(self):
        pass

    def read(self):
        frame, light = next(self._frames)
        return Frame(
            frame.copy() if light == 1 else cv2.convertScaleAbs(frame, alpha=light), time.monotonic()
        )

    def close(self):
        pass


@contextlib.contextmanager
def box(**arguments):
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMPANION_HOME"] = home
        we = Driver(**arguments)
        try:
            yield we
        finally:
            we.close()


def watch_from_above(we, flicker=False):
    with mock.patch.object(
        camera_choice, "camera_for", return_value=StillCamera(we.referee.game.id, flicker)
    ):
        we.devices.camera.close()
        we.devices.for_this_run(camera="usb:0")
        we.session.handle(Signal.RESUME)
    we.wait(lambda: we.referee.following)


def play_to_a_roll(we, random):
    """Whatever is legal, with no finger, until a player is asked to roll or the game is over."""
    referee = we.referee
    while (question := referee.question) and not (question.kind == ROLL and question.seat is not None):
        we.answer(random.choice(question.answers))
