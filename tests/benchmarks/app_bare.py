"""The yardstick: an empty Kivy window, with the app's size and drivers. It imports nothing of the app."""

import os
import sys
import time


def report_first_frame():
    from kivy.core.window import Window

    def report(_window):
        print(time.monotonic(), time.process_time(), flush=True)
        os._exit(0)

    Window.bind(on_flip=report)


def cpu_share(seconds):
    """Of one core, in every thread, while Kivy's loop runs."""
    from kivy.base import EventLoop

    began, used = time.monotonic(), time.process_time()
    while time.monotonic() < began + seconds:
        EventLoop.idle()
    return (time.process_time() - used) / (time.monotonic() - began)


def main(seconds):
    os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
    os.environ.update(KIVY_IMAGE="sdl2", KIVY_TEXT="sdl2", KIVY_WINDOW="sdl2")
    from kivy.config import Config

    for key, value in {"width": 800, "height": 480, "multisamples": 0}.items():
        Config.set("graphics", key, str(value))
    for provider in set(Config.options("input")) - {"mouse"}:
        Config.remove_option("input", provider)
    from kivy.base import runTouchApp
    from kivy.uix.widget import Widget

    if not seconds:
        report_first_frame()
    runTouchApp(Widget(), embedded=True)
    cpu_share(1)
    print(cpu_share(seconds))


if __name__ == "__main__":
    main(float(sys.argv[1]))
