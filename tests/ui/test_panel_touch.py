"""With no desktop, as on a Pi, a finger arrives only as SDL's own finger events."""

import json
import os
import subprocess
import sys

import pytest

_SCRIPT = """
import ctypes, json, re, struct, sys
import companion.ui
from companion.ui.window import open_window
open_window((800, 480), int(sys.argv[1]))
from kivy.base import EventLoop, runTouchApp
from kivy.core.window import Window

sdl = ctypes.CDLL(re.search(r"/\\S*libSDL2-2\\S*", open("/proc/self/maps").read())[0])
DOWN, UP = 0x700, 0x701
seen = []
Window.bind(on_touch_down=lambda _window, touch: seen.append(["down", round(touch.x), round(touch.y)]))
Window.bind(on_touch_up=lambda _window, touch: seen.append(["up", round(touch.x), round(touch.y)]))
runTouchApp(embedded=True)
for kind, finger, x, y in ((DOWN, 1, 0, 0), (DOWN, 2, 1, 0), (UP, 1, 0, 0), (UP, 2, 1, 0)):
    sdl.SDL_PushEvent(struct.pack("IIqq5fI", kind, 0, 3, finger, x, y, 0, 0, 1, 0).ljust(56, b"\\0"))
    for _frame in range(3):
        Window.mainloop()
        EventLoop.idle()
print(json.dumps(seen))
"""


def without_desktop(script, *arguments):
    no_desktop = {key: value for key, value in os.environ.items() if not key.endswith("DISPLAY")}
    ran = subprocess.run(
        [sys.executable, "-c", script, *arguments],
        env={**no_desktop, "SDL_VIDEODRIVER": "offscreen"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has panels with no desktop")
@pytest.mark.parametrize(
    ("rotation", "left", "right"),
    [(0, [0, 479], [799, 479]), (90, [479, 799], [479, 0]), (180, [799, 0], [0, 0])],
)
def test_each_of_two_fingers_on_the_panels_top_corners_arrives_once(rotation, left, right):
    seen = without_desktop(_SCRIPT, str(rotation))
    assert json.loads(seen) == [["down", *left], ["down", *right], ["up", *left], ["up", *right]]


_MAC = """
import sys, companion.ui.window as window
from types import SimpleNamespace
from kivy.config import Config
window.display.sys = SimpleNamespace(platform="darwin")
window.open_window(None)
from kivy.core.window import Window
print(Window.size, Window.fullscreen, Window.show_cursor, "companion.ui.console" in sys.modules)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it uses Mesa's invisible window")
def test_macos_gets_an_ordinary_window_and_its_trackpad_is_only_a_mouse():
    assert without_desktop(_MAC) == "(1280, 720) False True False\n"
