"""Whether there is a screen to draw on, found out without opening a window."""

import ctypes
import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

from hardware.kernel import read

_PANELS = ("DSI", "DPI")


class Output(NamedTuple):
    """A display that is plugged in."""

    name: str
    size: tuple[int, int]
    card: int
    place: int
    """Among its card's displays, as SDL counts them."""


def has_desktop() -> bool:
    """Only Linux can be without one, and only there does a variable name it."""
    if sys.platform != "linux":
        return True
    named = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(named) and os.environ.get("SDL_VIDEODRIVER", "").lower() != "kmsdrm"


def find_output(root: Path = Path("/")) -> Output | None:
    """The display to use with no desktop: the touch panel, or else the first monitor."""
    outputs: list[Output] = []
    for connector in sorted((root / "sys/class/drm").glob("card*-*"), key=_kernel_order):
        card, _dash, name = connector.name.removeprefix("card").partition("-")
        mode = re.match(r"(\d+)x(\d+)", read(connector / "modes"))
        if mode and read(connector / "status") == "connected" and not name.startswith("Writeback"):
            place = sum(output.card == int(card) for output in outputs)
            outputs.append(Output(name, (int(mode[1]), int(mode[2])), int(card), place))
    return min(outputs, key=lambda output: not output.name.startswith(_PANELS), default=None)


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
    output = find_output(root)
    return f"{output.name} {output.size[0]}x{output.size[1]}" if output else None


def has_opengl() -> bool:
    """Kivy's window cannot open without this library."""
    try:
        return sys.platform != "linux" or bool(ctypes.CDLL("libGL.so.1"))
    except OSError:
        return False


def _kernel_order(connector: Path) -> int:
    """Older kernels do not show a connector's number, but they make the folders in the same order."""
    return int(read(connector / "connector_id") or connector.stat().st_ino)
