"""Whether there is a screen to draw on, found out without opening a window."""

import ctypes
import os
import re
import sys
from pathlib import Path


def find_display(root: Path = Path("/")) -> str | None:
    """A name for the display that the window would open on, or None."""
    if sys.platform != "linux":
        return sys.platform
    wayland, x11 = os.environ.get("WAYLAND_DISPLAY"), os.environ.get("DISPLAY", "")
    if wayland and Path(os.environ.get("XDG_RUNTIME_DIR", "/"), wayland).exists():
        return f"Wayland {wayland}"
    local = re.fullmatch(r":(\d+)(?:\.\d+)?", x11)
    if x11 and (not local or (root / f"tmp/.X11-unix/X{local[1]}").exists()):
        return f"X11 {x11}"
    for status in sorted((root / "sys/class/drm").glob("card*-*/status")):
        if _first_line(status) == "connected":
            connector = status.parent.name.partition("-")[2]
            return f"{connector} {_first_line(status.with_name('modes'))}".strip()
    return None


def has_opengl() -> bool:
    """Kivy's window cannot open without this library."""
    try:
        return sys.platform != "linux" or bool(ctypes.CDLL("libGL.so.1"))
    except OSError:
        return False


def _first_line(path: Path) -> str:
    try:
        return path.read_text().partition("\n")[0]
    except OSError:
        return ""
