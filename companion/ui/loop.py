"""The window's loop, and where presses, keys and touches go."""

import time
from typing import Any

from kivy.base import runTouchApp
from kivy.clock import Clock
from kivy.core.window import Window

from companion.art.palette import NIGHT
from companion.ui.pace import FRAME, Pace
from companion.ui.screen import Context
from companion.ui.theme import DOUBLE_TAP, rgba
from companion.words import _

_KEYS = {32: "roll", ord("r"): "roll", 13: "end", 271: "end", ord("e"): "end"}


class Loop:
    def __init__(self, context: Context) -> None:
        self._navigator, devices, launch, self._idle = context
        self._devices, self._fast = devices, launch.fast
        self._pace = Pace(0 if launch.fast else FRAME)
        self._deliver = Clock.create_trigger(lambda _elapsed: devices.deliver(), -1)
        devices.on_post, devices.on_press = self._posted, self._pressed
        self._resized = Clock.create_trigger(lambda _elapsed: self._navigator.screen.refresh(), -1)
        self._handlers = {
            "size": self._resized,
            "on_key_down": self._key_down,
            "on_key_up": self._key_up,
            "on_touch_down": self._touched,
        }
        Window.set_title(_("Board game companion"))
        Window.clearcolor = rgba(NIGHT)
        Window.bind(**self._handlers)

    def run(self) -> None:
        runTouchApp()

    def close(self) -> None:
        Window.unbind(**self._handlers)
        self._resized.cancel()
        self._pace.close()
        self._devices.on_post = lambda: None

    def _touched(self, _window: Any, _touch: Any) -> bool:
        """Returns True to ignore a touch that woke the screen, doubled a tap, or was stopped by the gate."""
        too_soon = not self._fast and time.monotonic() - self._navigator.shown_at < DOUBLE_TAP
        return self._idle.stir() or too_soon or not self._navigator.admits()

    def _posted(self) -> None:
        self._deliver()
        self._pace.hurry()

    def _pressed(self, button: str) -> None:
        # A lit button is pressed on purpose, so the press that wakes the screen counts too.
        self._idle.stir()
        if self._navigator.stack and self._navigator.admits():
            self._navigator.screen.pressed(button)

    def _key_down(self, _window: Any, key: int, *_more: Any) -> None:
        self._idle.stir()
        if self._navigator.admits() and not self._navigator.screen.key_down(key):
            self._hold(key, True)

    def _key_up(self, _window: Any, key: int, *_more: Any) -> None:
        self._hold(key, False)

    def _hold(self, key: int, down: bool) -> None:
        if key in _KEYS and self._devices.panel:
            self._devices.panel.hold(_KEYS[key], down)
