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

from hardware import display, memory, terminal

DESKTOP_SIZE = (1280, 720)
_ON_DISPLAY = 0x1FFF0000  # SDL's position for "anywhere on display N", less N


def open_window(size: tuple[int, int] | None, rotation: int = 0) -> None:
    """With no size, a panel with no desktop is filled."""
    memory.be_thrifty()  # before the graphics driver starts its threads
    desktop = display.has_desktop()
    fill = size is None and (not desktop or os.environ.get("COMPANION_FULLSCREEN") == "1")
    width, height = size or DESKTOP_SIZE
    graphics: dict[str, object] = {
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
    if not desktop:
        graphics |= _claim_panel(fill)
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
    if not desktop:
        from companion.ui import console

        console.take_over()
    if display.find_display() is None:
        print("companion: there is no display, so the window is invisible", file=sys.stderr)


def _claim_panel(fill: bool) -> dict[str, object]:
    """Kivy's settings for a display with no desktop."""
    terminal.share_keyboard()
    graphics: dict[str, object] = {"vsync": 1}  # without it SDL flips in mid-frame, which garbles the panel
    # Left alone, SDL takes the first display that it finds, which is a monitor if there is one.
    output = display.find_output()
    if output and os.environ.setdefault("SDL_KMSDRM_DEVICE_INDEX", str(output.card)) == str(output.card):
        position = _ON_DISPLAY + output.place
        graphics |= {"position": "custom", "left": position, "top": position}
        if fill:
            graphics["width"], graphics["height"] = output.size
    return graphics


def _skip_stock_styles() -> None:
    """Skip Kivy's own styles. They match by class name, so they would apply to our `Button` and `Screen`.

    They are also slow to parse.
    """
    stock, kivy.kivy_data_dir = kivy.kivy_data_dir, str(Path(__file__).parent)
    try:
        from kivy.lang import Builder
    finally:
        kivy.kivy_data_dir = stock
    Builder.unload_file(str(Path(stock, "style.kv")))  # in case Kivy's language was imported earlier
