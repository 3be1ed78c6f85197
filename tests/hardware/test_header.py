"""The real gpiozero driver, over a stand-in for lgpio."""

import sys
import types
from contextlib import closing

import pytest

from hardware.panel import Panel
from hardware.pins import real_factory
from hardware.wiring import Wiring
from tests.hardware.waiting import eventually

PI_4, PI_5 = 0xC03115, 0xD04170
INNER = "gpio-brcmstb@107d508500"


class Lgpio(types.ModuleType):
    """As in lgpio, a handle holds its chip's number in its upper half."""

    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    OUTPUT = 2

    class error(Exception):
        pass

    def __init__(self, labels):
        super().__init__("lgpio")
        self.labels, self.opened = labels, []
        self.modes, self.levels, self.callbacks = {}, {}, {}

    def gpiochip_open(self, chip):
        if not self.labels.get(chip):
            raise self.error("can not open gpiochip")
        self.opened.append(chip)
        return chip << 16

    def gpiochip_close(self, handle):
        self.opened.remove(handle >> 16)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle >> 16}", self.labels[handle >> 16]]

    def gpio_claim_input(self, handle, gpio, flags=0):
        self.modes[handle >> 16, gpio] = flags
        self.levels[handle >> 16, gpio] = int(flags == self.SET_PULL_UP)

    def gpio_claim_output(self, handle, gpio):
        self.modes[handle >> 16, gpio] = self.OUTPUT

    def gpio_claim_alert(self, handle, gpio, _edges, flags):
        self.gpio_claim_input(handle, gpio, flags)

    def gpio_free(self, handle, gpio):
        del self.modes[handle >> 16, gpio]

    def gpio_get_mode(self, handle, gpio):
        return self.modes[handle >> 16, gpio]

    def gpio_read(self, handle, gpio):
        return self.levels[handle >> 16, gpio]

    def gpio_write(self, handle, gpio, level):
        self.levels[handle >> 16, gpio] = level

    def callback(self, handle, gpio, _edges, function):
        self.callbacks[handle >> 16, gpio] = function
        return types.SimpleNamespace(cancel=lambda: self.callbacks.pop((handle >> 16, gpio)))

    def drive(self, chip, gpio, level):
        self.levels[chip, gpio] = level
        self.callbacks[chip, gpio](chip, gpio, level, 0)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    def pi(revision, labels):
        for number in labels:
            (tmp_path / f"gpiochip{number}").touch()
        monkeypatch.setenv("LG_WD", str(tmp_path))
        monkeypatch.setitem(sys.modules, "lgpio", Lgpio(labels))
        monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: revision)
        return sys.modules["lgpio"]

    yield pi
    sys.modules.pop("gpiozero.pins.lgpio", None)  # it holds the stand-in


@pytest.mark.parametrize(
    ("revision", "labels", "header"),
    [
        (PI_4, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        (PI_5, {0: INNER, 1: INNER, 2: INNER, 3: INNER, 4: "pinctrl-rp1"}, 4),
        (PI_5, {0: "pinctrl-rp1", 10: INNER, 11: INNER}, 0),
        (PI_5, {11: INNER, 12: None, 13: INNER, 14: INNER, 15: "pinctrl-rp1"}, 15),
    ],
)
def test_buttons_and_lights_are_on_the_headers_chip_whatever_its_number(
    pi, tmp_path, revision, labels, header
):
    lgpio, presses, now = pi(revision, labels), [], [0.0]
    with closing(Panel(Wiring(), presses.append, lambda: real_factory(tmp_path), lambda: now[0])) as panel:
        assert (panel.fault, panel.detail, lgpio.opened) == (None, "", [header])
        panel.light("end", True)
        assert (lgpio.levels[header, 22], lgpio.levels[header, 24]) == (0, 1)
        for level in (0, 1):
            now[0] += 1
            lgpio.drive(header, 17, level)
        eventually(lambda: presses == ["roll"])
    assert lgpio.opened == []


def test_no_other_chip_is_ever_driven(pi, tmp_path):
    lgpio = pi(PI_5, {0: INNER, 4: None})
    with closing(Panel(Wiring(), print, lambda: real_factory(tmp_path))) as panel:
        assert (panel.fault, lgpio.opened, lgpio.modes) == ("no-gpio", [], {})
        assert "gpiochip4: can not open" in panel.detail
