"""Eyes and a finger for the guest's panel.

A twin of the app runs on the host, in an ordinary window. It says what the panel should show, and where
each button is. The twin is never rotated, so the turning of picture and touch is worked out here.
"""

import contextlib
import time

import numpy as np
from PIL import Image

from companion.games.inputs import DOUBLE_PRESS
from companion.health.faults import Fault
from tests.guest.image import PARENT_CODE
from tests.ui.driver import Driver, robot, theme

PANEL = (800, 480)
_STRAY_PIXELS = 10
"""Fewer than one wrong letter makes."""
_FIDGET_AFTER = 10
"""Seconds."""


def alike(one, other):
    if one.shape != other.shape:
        return False
    return np.count_nonzero(np.abs(one.astype(int) - other).max(axis=2) > 64) <= _STRAY_PIXELS


def _twin(size, welcome=False):
    """Like the guest, it is a Pi with no camera and no pins."""
    settings = {"camera": "auto", "setup": "none", "idle_minutes": 0, "volume": 70}
    twin = Driver(size=size, alone=True, welcome=welcome, parent_code=PARENT_CODE, **settings)
    twin.passes.clear()
    twin.navigator.gate.clock = lambda: 0
    twin.devices.camera._on_pi = True
    twin.devices.faults = lambda: [Fault("buttons", "missing")]
    return twin


class Family:
    def __init__(self, shots):
        self.machine, self.quarters, self.twin = None, 0, _twin(PANEL, welcome=True)
        self._shots, self._count, self._touched_at = shots, 0, time.monotonic()

    @property
    def size(self):
        return PANEL[::-1] if self.quarters % 2 else PANEL

    def restart_twin(self):
        self.twin.close()
        self.twin = _twin(self.size)

    def turn_head(self):
        self.quarters += 1
        self.twin.resize(self.size)

    def seen(self):
        return np.rot90(self.machine.pixels(), -self.quarters)

    def expected(self):
        self.twin.pump()
        return np.frombuffer(robot.pixels(), np.uint8).reshape(*self.size[::-1], 4)[::-1, :, :3]

    def wait(self, what, done):
        """A parent's page locks when left alone, so a finger taps its margin while the guest is slow."""

        def is_done():
            is_parents = not all(screen.route.children for screen in self.twin.navigator.stack)
            if is_parents and time.monotonic() - self._touched_at > _FIDGET_AFTER:
                self.touch_at(1, 1)
            return done()

        self.machine.wait(what, is_done)

    def see(self):
        """Wait until the whole panel is as the twin is."""
        self.wait(f"the {self.twin.screen.name} screen", lambda: alike(self.seen(), self.expected()))
        self.keep_shot(self.twin.screen.name)

    def shows(self, name):
        """The button's whole row counts, since many screens have the same button in the same place."""
        button, height = self.twin.find(name), self.size[1]
        rows = slice(round(height - button.top), round(height - button.y))
        return alike(self.seen()[rows], self.expected()[rows])

    def touch(self, name, how="tap"):
        """On the panel alone, once the button is there."""
        self.wait(f"the {name} button", lambda: self.shows(name))
        if name == "roll":
            time.sleep(DOUBLE_PRESS)
        self.touch_at(*self.twin.find(name).center, how)

    def touch_at(self, x, y, how="tap"):
        time.sleep(theme.DOUBLE_TAP)  # the app ignores a quicker finger
        across, down = x / self.size[0], 1 - y / self.size[1]
        for _quarter in range(self.quarters):
            across, down = down, 1 - across
        self.machine.ask(how, across, down)
        self._touched_at = time.monotonic()

    def tap(self, *names):
        """On the panel and on the twin."""
        for name in names:
            self.tap(*self.twin.way_to(name))
            self.twin.wait(lambda name=name: self.twin.find(name))
            self.touch(name)
            self.twin.tap(name)
            if self.twin.screen.name == "gate":
                self._pass_gate()

    def _pass_gate(self):
        for digit in PARENT_CODE:
            self.see()
            self.touch_at(*self.twin.find(f"digit-{digit}").center)
            self.twin.tap(f"digit-{digit}")

    def keep_shot(self, name, pixels=None):
        if self._shots:
            self._count += 1
            picture = Image.fromarray(self.machine.pixels() if pixels is None else pixels)
            picture.save(self._shots / f"{self._count:02}-{name}.png")

    def report(self):
        """After a failure."""
        if self.machine:
            with contextlib.suppress(OSError, ValueError):  # it may be off
                print(f"{self.seen().any(axis=2).mean():.1%} of the panel is not black.")
                self.keep_shot("seen")
                self.keep_shot("expected", self.expected())
            print(self.machine.journal(), flush=True)

    def close(self):
        if self.machine:
            self.machine.cut_power()
        self.twin.close()
