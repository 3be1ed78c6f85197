"""The window on a Linux console, with no desktop: what SDL and Kivy leave undone there."""

import ctypes
from typing import Any

from kivy.core.window import Window
from kivy.core.window.window_sdl2 import SDL2MotionEventProvider

_FINGERS = ("fingerdown", "fingermotion", "fingerup")
_PRESSES = ("keydown", "textinput", "fingerdown", "mousebuttondown")
_EGL_DRAW = 0x3059


class _Surface:
    """SDL destroys it when another console comes to the front, makes a new one later, and tells nobody."""

    def __init__(self) -> None:
        self._egl = egl = ctypes.CDLL("libEGL.so.1")
        for getter in (egl.eglGetCurrentDisplay, egl.eglGetCurrentContext, egl.eglGetCurrentSurface):
            getter.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(egl.eglGetCurrentDisplay())
        self._context = ctypes.c_void_p(egl.eglGetCurrentContext())
        self.gone = False

    def follow(self) -> None:
        gone = not self._egl.eglGetCurrentSurface(_EGL_DRAW)
        if gone and not self.gone:
            # The context is dropped too, and a picture made without it would stay black for good.
            self._egl.eglMakeCurrent(self._display, None, None, self._context)
        elif self.gone and not gone:
            Window.canvas.ask_update()
        self.gone = gone


class _Relay:
    """Stands in for the window's link to SDL, to see each event first."""

    def __init__(self, link: Any) -> None:
        self._link = link
        self.surface = _Surface()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._link, name)

    def poll(self) -> Any:
        event = self._link.poll()
        self.surface.follow()
        if event and event[0] in _PRESSES and self.surface.gone:
            return None  # SDL goes on reading the keyboard, and a password must not play the game
        if event and event[0] in _FINGERS:
            # SDL makes no mouse click of a finger here, and Kivy drops fingers except on phones.
            SDL2MotionEventProvider.q.appendleft(event)
        return event


def take_over() -> None:
    Window._win = _Relay(Window._win)
    # SDL makes a new surface at the first swap and loses that frame. A still screen draws no second one.
    Window.flip()


def is_away() -> bool:
    """Whether another console, such as a login prompt, has the display."""
    return isinstance(Window._win, _Relay) and Window._win.surface.gone
