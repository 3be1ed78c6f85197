"""Eyes and a finger for the guest's panel.

A twin of the app runs on the host, in an ordinary window. It says what the panel should show, and where
each button is. The twin is never rotated, so the turning of picture and touch is worked out here.
"""

import contextlib
import time

import numpy as np
from PIL import Image

from companion.health.faults import Fault
from companion.ui.gate import NUMBERS
from tests.ui.driver import Driver, robot, theme

PANEL = (800, 480)
_STRAY_PIXELS = 10
"""Fewer than one wrong letter makes."""


def alike(one, other):
    if one.shape != other.shape:
        return False
    return np.count_nonzero(np.abs(one.astype(int) - other).max(axis=2) > 64) <= _STRAY_PIXELS


def _twin(size, welcome=False):
    """Like the guest, it is a Pi with no camera and no pins."""
    twin = Driver(
        size=size, camera="auto", setup="none", idle_minutes=0, volume=70, alone=True, welcome=welcome
    )
    twin.passes.clear()
    twin.navigator.gate.clock = lambda: 0
    twin.devices.camera._on_pi = True
    twin.devices.faults = lambda: [Fault("buttons", "missing")]
    return twin


class Family:
    def __init__(self, shots):
        self.machine, self.quarters, self.twin = None, 0, _twin(PANEL, welcome=True)
        self._shots, self._count = shots, 0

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

    def see(self):
        """Wait until the whole panel is as the twin is."""
        self.machine.wait(f"the {self.twin.screen.name} screen", lambda: alike(self.seen(), self.expected()))
        self.keep_shot(self.twin.screen.name)

    def shows(self, name):
        """The button's whole row counts, since many screens have the same button in the same place."""
        button, height = self.twin.find(name), self.size[1]
        rows = slice(round(height - button.top), round(height - button.y))
        return alike(self.seen()[rows], self.expected()[rows])

    def touch(self, name, how="tap"):
        """On the panel alone, once the button is there."""
        self.machine.wait(f"the {name} button", lambda: self.shows(name))
        self.touch_at(*self.twin.find(name).center, how)

    def touch_at(self, x, y, how="tap"):
        time.sleep(theme.DOUBLE_TAP)  # the app ignores a quicker finger
        across, down = x / self.size[0], 1 - y / self.size[1]
        for _quarter in range(self.quarters):
            across, down = down, 1 - across
        self.machine.ask(how, across, down)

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
        """The number is read off the panel, as the one whose words the twin draws alike."""
        self.machine.wait("the gate", lambda: self.shows("digit-0"))
        gate = self.twin.navigator.gate

        def finds_number():
            seen, touched = self.seen(), time.monotonic()
            for gate.number in NUMBERS:
                if time.monotonic() - touched > 5:  # or the gate gives up during the search
                    self.touch_at(*self.twin.find("erase").center)
                    touched = time.monotonic()
                self.twin.screen.refresh()
                if alike(seen, self.expected()):
                    return True
            return False

        self.machine.wait("a number in words", finds_number)
        for digit in str(gate.number):
            self.touch_at(*self.twin.find(f"digit-{digit}").center)
        self.twin.pass_gate()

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
