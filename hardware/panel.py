"""The Roll and End turn buttons and their lights."""

import contextlib
import logging
import math
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from hardware.debounce import REPEAT, Debouncer
from hardware.pins import PLAIN_PINS, closed_contacts, mock_factory, real_factory
from hardware.wiring import BUTTONS, GROUND, Contact, Wiring

_RETRY = 5.0
_PROBE_EVERY = 0.03
_KEY_STROKE = 0.2
_log = logging.getLogger(__name__)


def open_panel(wiring: Wiring, on_press: Callable[[str], None], mock: bool = False) -> "Panel":
    """Never raises: see `fault`. `on_press` gets "roll" or "end" on any thread, and only queues it."""
    return Panel(wiring, on_press, mock_factory if mock else real_factory)


class Panel:
    def __init__(
        self,
        wiring: Wiring,
        on_press: Callable[[str], None],
        make_factory: Callable[[], Any],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.wiring = wiring
        self.detail = ""
        """The driver's own words, when the pins could not be had."""
        self.lit = dict.fromkeys(BUTTONS, False)
        self._on_press = on_press
        self._make_factory = make_factory
        self._clock = clock
        self._skipped = 0.0
        self._keys: dict[str, bool] = {}
        self._factory: Any = None
        self._inputs: dict[str, Any] = {}
        self._lights: dict[str, Any] = {}
        self._fault: str | None = None
        self._retry_at = math.inf
        self._deaf_until = -math.inf
        self._closed = False
        self._assigning: threading.Thread | None = None
        self._cancelled = threading.Event()
        self._changed = threading.Condition()
        self._buttons = {name: Debouncer(False, self._now()) for name in BUTTONS}
        # gpiozero holds its callbacks weakly.
        self._callbacks = {name: partial(self._on_edge, name) for name in BUTTONS}
        with self._changed:
            self._connect()
        self._timer = threading.Thread(target=self._keep_time, name="panel", daemon=True)
        self._timer.start()

    @property
    def fault(self) -> str | None:
        """`no-gpio`, `gpio-busy`, `stuck`, `chattering`, or None when all is well."""
        return self._fault or next(iter(self.faulty.values()), None)

    @property
    def faulty(self) -> dict[str, str]:
        """`stuck` or `chattering`, for each button that is."""
        return {name: fault for name, button in self._buttons.items() if (fault := button.fault)}

    @property
    def is_mock(self) -> bool:
        return hasattr(getattr(self._factory, "pin_class", None), "join")

    def light(self, name: str, on: bool) -> None:
        with self._changed:
            if self.lit[name] != on and name in self._lights:
                self._lights[name].value = on
            self.lit[name] = on

    def hold(self, name: str, down: bool) -> None:
        """A key or the demo works a button, through the pin where that is a mock.

        The panel's clock then skips ahead, so the press arrives before this returns, and no pause is needed.
        """
        with self._changed:
            repeated, self._keys[name] = down and self._keys.get(name), down
            if self._closed or repeated:
                return
            contact = self.wiring.buttons[name]
            if self.is_mock:
                self._factory.pin(contact.pin).join(contact.to if down else None)
            else:
                self._count(name, self._buttons[name].edge(down, self._now()))
            self._skipped += _KEY_STROKE
            self._advance()
            self._changed.notify()

    def assign(self, name: str, on_done: Callable[[Wiring | None], None], seconds: float = 20.0) -> None:
        """Make the next button to be pressed, on whichever pin, the one called `name`.

        Returns at once. `on_done` gets the new wiring to save, or None if nothing came, on another thread.
        """
        self.cancel_assign()
        self._cancelled.clear()
        with self._changed:
            self._disconnect()
            self._retry_at = math.inf
            pins = {*PLAIN_PINS, self.wiring.roll.pin, self.wiring.end.pin} - {*self.wiring.lights.values()}
            idle = closed_contacts(self._factory, pins)
        self._assigning = threading.Thread(
            target=self._assign, args=(name, pins, idle, on_done, seconds), name="assign", daemon=True
        )
        self._assigning.start()

    def cancel_assign(self) -> None:
        self._cancelled.set()
        if self._assigning and self._assigning is not threading.current_thread():
            self._assigning.join()

    def close(self) -> None:
        self.cancel_assign()
        with self._changed:
            self._closed = True
            self._disconnect()
            if self._factory is not None:
                with contextlib.suppress(Exception):
                    self._factory.close()
                self._factory = None
            self._changed.notify()
        self._timer.join()

    def _assign(
        self,
        name: str,
        pins: set[int],
        idle: set[Contact],
        on_done: Callable[[Wiring | None], None],
        seconds: float,
    ) -> None:
        found: set[Contact] = set()
        before: set[Contact] = set()
        end = time.monotonic() + seconds
        while self._factory and len(found) != 1 and time.monotonic() < end:
            if self._cancelled.wait(_PROBE_EVERY):
                break
            with self._changed:
                closed = closed_contacts(self._factory, pins)
            idle &= closed | before  # a button that was held at the start counts once let go and pressed
            found, before = (closed & before) - idle, closed
        wiring = self.wiring.with_button(name, found.pop()) if len(found) == 1 else None
        with self._changed:
            self.wiring = wiring or self.wiring
            self._connect(held=wiring is not None)
            self._changed.notify()
        on_done(wiring)

    def _connect(self, held: bool = False) -> None:
        try:
            self._factory = self._factory or self._make_factory()
            from gpiozero import InputDevice, OutputDevice

            for name, pin in self.wiring.lights.items():
                self._lights[name] = OutputDevice(
                    pin, initial_value=self.lit[name], pin_factory=self._factory
                )
            for name, (pin, to) in self.wiring.buttons.items():
                device = self._inputs[name] = InputDevice(
                    pin, pull_up=to == GROUND, pin_factory=self._factory
                )
                device.pin.edges = "both"
                device.pin.when_changed = self._callbacks[name]
                self._buttons[name] = Debouncer(device.is_active, self._now(), excused=held)
        except Exception as error:  # each driver has its own error class
            self._disconnect()
            self._fault = "no-gpio" if self._factory is None else "gpio-busy"
            self.detail = str(error) or type(error).__name__
            self._retry_at = math.inf if isinstance(error, ImportError) else self._now() + _RETRY
        else:
            self._fault, self.detail, self._retry_at = None, "", math.inf

    def _disconnect(self) -> None:
        inputs, lights, self._inputs, self._lights = self._inputs, self._lights, {}, {}
        for device in inputs.values():
            with contextlib.suppress(Exception):
                device.pin.when_changed = None
                device.close()
        for device in lights.values():
            with contextlib.suppress(Exception):
                device.off()
                device.close()
        self._buttons = {name: Debouncer(False, self._now()) for name in BUTTONS}

    def _now(self) -> float:
        return self._clock() + self._skipped

    def _on_edge(self, name: str, ticks: float, level: int) -> None:
        with self._changed:
            if name not in self._inputs:
                return
            # The driver's stamp tells bounce from a press even when a busy Python delivers edges in a bunch.
            now = self._clock()
            when = (ticks if 0 <= now - ticks < 2 else now) + self._skipped
            down = bool(level) != (self.wiring.buttons[name].to == GROUND)
            self._advance(when)
            self._count(name, self._buttons[name].edge(down, when))
            self._changed.notify()

    def _keep_time(self) -> None:
        with self._changed:
            while not self._closed:
                if self._now() >= self._retry_at:
                    self._connect()
                self._advance()
                deadline = min(self._retry_at, *(button.deadline for button in self._buttons.values()))
                self._changed.wait(None if deadline == math.inf else max(deadline - self._now(), 0.001))

    def _advance(self, now: float | None = None) -> None:
        now = self._now() if now is None else now
        for name, button in sorted(self._buttons.items(), key=lambda item: item[1].deadline):
            self._count(name, button.advance(now))

    def _count(self, name: str, began: float | None) -> None:
        if began is None or began < self._deaf_until:
            return
        if self.lit[name]:  # a fist on both buttons must not roll and then end the turn
            self._deaf_until = began + REPEAT
        try:
            self._on_press(name)
        except Exception:
            _log.exception("A button's handler failed")
