"""The Linux console that the app was started on."""

import atexit
import contextlib
import fcntl
import os
import re
import termios
from typing import Any

_VT_WAITACTIVE = 0x5607  # from linux/vt.h
_LOCAL_MODES = 3


def share_keyboard() -> None:
    """Keep Ctrl+Alt+F2 working, and wait until our console is in front. Call it before SDL starts."""
    with contextlib.suppress(OSError, termios.error):
        if not (console := re.fullmatch(r"/dev/tty(\d+)", os.ttyname(0))):
            return
        # SDL would draw over a login prompt that still takes the keys.
        fcntl.ioctl(0, _VT_WAITACTIVE, int(console[1]))
        # The console now hears every key too: none may show, stop the app or be left for a shell.
        atexit.register(_restore, termios.tcgetattr(0))
        modes = termios.tcgetattr(0)
        modes[_LOCAL_MODES] &= ~(termios.ECHO | termios.ISIG)
        termios.tcsetattr(0, termios.TCSANOW, modes)
        os.environ["SDL_INPUT_LINUX_KEEP_KBD"] = "1"


def _restore(modes: list[Any]) -> None:
    with contextlib.suppress(termios.error):
        termios.tcsetattr(0, termios.TCSAFLUSH, modes)
