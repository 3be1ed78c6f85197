"""Our own gpiozero pin factories. gpiozero is imported only when one is made."""

import contextlib
import os
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from hardware.wiring import GROUND, SUPPLY, Contact

PLAIN_PINS = (4, 5, 6, 12, 13, 16, 17, 22, 23, 24, 25, 26, 27)
"""Safe to probe: claiming an I2C, SPI, serial or I2S pin would take it from a display or an amplifier."""
_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # Pi 5, Pi 4, and all before


@cache
def _pipe_folder() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix="companion-gpio-", ignore_cleanup_errors=True)


def real_factory(devices: Path = Path("/dev")) -> Any:
    """lgpio or an exception, never gpiozero's silent fall through other drivers."""
    # On import lgpio makes a pipe in LG_WD, or else in a working directory that may be read-only.
    folder = os.environ.get("LG_WD") or _pipe_folder().name
    os.environ["LG_WD"] = folder
    with contextlib.chdir(folder):
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

    class HeaderFactory(LGPIOFactory):  # type: ignore[misc]
        def __init__(self) -> None:
            # Skips LGPIOFactory's own, which in gpiozero 2.0.1 opens chip 0 or 4 whatever it is told.
            super(LGPIOFactory, self).__init__()
            self._chip, self._handle = _open_header(lgpio, devices)
            self.pin_class = LGPIOPin

    return HeaderFactory()


def _open_header(lgpio: Any, devices: Path) -> tuple[int, int]:
    """The number and handle of the 40-pin header's chip. On a Pi 5 the number changes with the kernel."""
    others = []
    names = (file.name.removeprefix("gpiochip") for file in devices.glob("gpiochip*"))
    for number in sorted(map(int, filter(str.isdigit, names))):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error as error:
            others.append(f"gpiochip{number}: {error}")
            continue
        _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
        if label in _HEADER_LABELS:
            return number, handle
        lgpio.gpiochip_close(handle)
        others.append(f"gpiochip{number}: {label}")
    raise OSError("; ".join(["no GPIO chip of a Pi's header", *others]))


def mock_factory() -> Any:
    """gpiozero's mock pins, with a switch on each: `pin.join(GROUND | SUPPLY | None)`."""
    from gpiozero.pins.mock import MockFactory, MockPin

    class SwitchedPin(MockPin):  # type: ignore[misc]
        joined: str | None = None

        def join(self, to: str | None) -> None:
            self.joined = to
            self._set_pull(self.pull)

        def _set_pull(self, value: str) -> None:
            self._pull = value
            if self.joined == SUPPLY or (self.joined is None and value == "up"):
                self.drive_high()
            else:
                self.drive_low()

        def _change_state(self, value: bool) -> bool:
            del self.states[:-1]  # the mock would remember every edge for ever
            return bool(super()._change_state(value))

    return MockFactory(pin_class=SwitchedPin)


def closed_contacts(factory: Any, pins: Iterable[int]) -> set[Contact]:
    """The pins that are joined to ground or to 3.3 V now: those that do not follow their pull resistor."""
    found = set()
    for number in pins:
        with contextlib.suppress(Exception):  # in use elsewhere; each driver has its own error class
            pin = factory.pin(number)
            for pull, to in (("up", GROUND), ("down", SUPPLY)):
                pin.pull = pull
                # The last of several readings, since a long wire takes microseconds to charge.
                if [bool(pin.state) for _ in range(5)][-1] == (to == SUPPLY):
                    found.add(Contact(number, to))
    return found
