"""Touches on a panel with no desktop.

There SDL reports a finger and never makes a mouse click of it, and Kivy drops fingers except on phones.
"""

from typing import Any

from kivy.core.window import Window
from kivy.core.window.window_sdl2 import SDL2MotionEventProvider


class _Relay:
    """Stands in for the window's link to SDL, and hands fingers to the provider that phones use."""

    def __init__(self, link: Any) -> None:
        self._link = link

    def __getattr__(self, name: str) -> Any:
        return getattr(self._link, name)

    def poll(self) -> Any:
        event = self._link.poll()
        if event and event[0] in ("fingerdown", "fingermotion", "fingerup"):
            SDL2MotionEventProvider.q.appendleft(event)
        return event


def take_fingers() -> None:
    Window._win = _Relay(Window._win)
