"""Opening the window. Kivy creates it on first import, so this runs before any widget is imported."""

import os
import sys
from pathlib import Path

from kivy import kivy_data_dir
from kivy.config import Config

from hardware.display import find_display

DESKTOP_SIZE = (1280, 720)


def open_window(size: tuple[int, int] | None, rotation: int = 0, unpaced: bool = False) -> None:
    """With no size, a panel with no desktop is filled. `unpaced` drops the pause between frames."""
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
        "maxfps": 240 if unpaced else 60,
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

    from kivy.core.window import Window
    from kivy.lang import Builder

    if Window is None:
        raise OSError("no window can be opened: `companion doctor` says what the screen needs")
    if find_display() is None:
        print("companion: there is no display, so the window is invisible", file=sys.stderr)
    # Stock styles go by class name, and would dress our own Button and Screen.
    Builder.unload_file(str(Path(kivy_data_dir, "style.kv")))
