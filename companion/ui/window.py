"""Opening the window. Kivy creates it on first import, so this runs before any widget is imported."""

import contextlib
import io
import os
import re
import sys
from pathlib import Path

import kivy
import kivy.resources
from kivy.config import Config

from hardware import memory
from hardware.display import find_display

DESKTOP_SIZE = (1280, 720)


def open_window(size: tuple[int, int] | None, rotation: int = 0) -> None:
    """With no size, a panel with no desktop is filled."""
    memory.be_thrifty()  # before the graphics driver starts its threads
    desktop = bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    fill = size is None and (not desktop or os.environ.get("COMPANION_FULLSCREEN") == "1")
    width, height = size or DESKTOP_SIZE
    graphics = {
        "width": width,
        "height": height,
        "fullscreen": "auto" if fill else 0,
        "show_cursor": int(not fill),
        "rotation": rotation,
        "multisamples": 0,
        "maxfps": 240,  # only a ceiling: pace.py makes the pause between frames
        "minimum_width": 320,
        "minimum_height": 320,
    }
    for key, value in graphics.items():
        Config.set("graphics", key, str(value))
    Config.set("kivy", "exit_on_escape", "0")
    # SDL already reports every touch. Kivy's own readers of /dev/input would report each one again.
    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    Config.set("input", "mouse", "mouse,disable_multitouch")

    _skip_stock_styles()
    with contextlib.redirect_stderr(io.StringIO()) as complaints:  # Kivy's come with a stack trace
        from kivy.core.window import Window

    if Window is None:
        cause = re.search(r"sdl2 - \w+: (?:b')?([^'\n]*)", complaints.getvalue())
        because = f" ({cause[1]})" if cause else ""
        raise OSError(f"no window can be opened{because}: `companion doctor` says what the screen needs")
    sys.stderr.write(complaints.getvalue())
    if not desktop or os.environ.get("SDL_VIDEODRIVER", "").lower() == "kmsdrm":
        from companion.ui.fingers import take_fingers

        take_fingers()
    if find_display() is None:
        print("companion: there is no display, so the window is invisible", file=sys.stderr)


def _skip_stock_styles() -> None:
    """They go by class name, so they would dress our own Button and Screen. They are also slow to parse."""
    stock, kivy.kivy_data_dir = kivy.kivy_data_dir, str(Path(__file__).parent)
    try:
        from kivy.lang import Builder
    finally:
        kivy.kivy_data_dir = stock
    Builder.unload_file(str(Path(stock, "style.kv")))  # in case Kivy's language was imported earlier
