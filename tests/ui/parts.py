"""A camera that a test can unplug, hang or cover, behind the real feed."""

import threading
import time
from functools import cache, partial

import numpy as np

from companion import camera_choice
from companion.games import find_game
from companion.games.editions import open_edition
from companion.play.camera_setup import practice_stand
from hardware import feed
from hardware.frames import CameraError, Frame

QUICK = feed.Patience(retry=0.02, black=0.05, reopen_black=5, hung=0.5, abandon=30, heartbeat=0.1)


@cache
def board_picture(game_id, mistake="good"):
    return _stand(game_id).frame(mistake)


@cache
def _stand(game_id):
    return practice_stand(open_edition(find_game(game_id)))


class Rig:
    """Choose it with `camera="usb:0"`."""

    def __init__(self, monkeypatch, picture):
        self.picture, self.is_open, self.fault = picture, False, None
        self._mended = threading.Event()
        monkeypatch.setattr(camera_choice, "camera_for", lambda *_chosen: self)
        monkeypatch.setattr(feed, "Feed", partial(feed.Feed, fps=30, still_fps=30, linger=4, patience=QUICK))

    def fail(self, fault):
        self._mended.clear()
        self.fault = fault

    def mend(self):
        self.fault = None
        self._mended.set()

    def open(self):
        self.read()
        self.is_open = True

    def read(self):
        if self.fault == "unplugged":
            raise CameraError("missing", "unplugged")
        if self.fault == "hung":
            self._mended.wait(60)
        return Frame(np.zeros_like(self.picture) if self.fault == "black" else self.picture, time.monotonic())

    def close(self):
        self.is_open = False
