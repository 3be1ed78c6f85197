"""Screens reach each other by route, and are loaded when they are first opened."""

import inspect
import subprocess
import sys
from importlib import import_module
from pkgutil import resolve_name

from tests.ui.driver import routes


def kinds_of(kind):
    return [found for child in kind.__subclasses__() for found in (child, *kinds_of(child))]


def test_every_route_leads_to_a_screen():
    for module in ("game", "workshop"):
        import_module(f"companion.ui.{module}.routes")
    kinds = kinds_of(routes.Route)
    assert len(kinds) > 30
    for kind in kinds:
        inspect.signature(resolve_name(kind.screen)).bind("context", "route")


def test_a_screen_imports_another_only_to_extend_it():
    from companion.ui.screen import Screen

    for module in ("game", "workshop"):
        import_module(f"companion.ui.{module}.routes")
    for name in {resolve_name(kind.screen).__module__ for kind in kinds_of(routes.Route)}:
        known = vars(sys.modules[name]).values()
        screens = {found for found in known if inspect.isclass(found) and issubclass(found, Screen)}
        bases = {base for screen in screens if screen.__module__ == name for base in screen.__mro__}
        assert screens <= bases, name


def test_going_back_to_a_screen_closes_those_above_it(family):
    we, closed = family(), []
    we.tap("new-thieves", "seat-0", "name")
    for screen in we.navigator.stack:
        screen.close = lambda screen=screen: closed.append(screen.name)
    we.navigator.back_to(routes.Players)
    assert (we.screen.name, closed) == ("players", ["keyboard", "seat"])


def test_the_home_screen_loads_no_other_screen_and_nothing_slow():
    code = """
import sys
from companion.cli.main import main
from companion.ui import window

def open_and_watch(*size, open_window=window.open_window):
    open_window(*size)
    from kivy.base import stopTouchApp
    from kivy.core.window import Window
    Window.bind(on_flip=lambda _window: print(*sys.modules) or stopTouchApp())

window.open_window = open_and_watch
main(["play", "--size", "800x480", "--lang", "fr"])
"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    loaded = set(run.stdout.splitlines()[0].split())
    assert not loaded & {"cv2", "numpy"}
    pages = ("companion.ui.screens.", "companion.ui.game", "companion.ui.workshop")
    screens = {name.rpartition(".")[2] for name in loaded if name.startswith(pages)}
    assert screens == {"home", "welcome"}
