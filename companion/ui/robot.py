"""A finger and an eye for the window, for the demo and the tests. Its touches are real touch events."""

from itertools import count
from pathlib import Path
from typing import Any

from kivy.base import EventLoop
from kivy.core.window import Window
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
from kivy.input.motionevent import MotionEvent

_touch_ids = count(1)


class Finger(MotionEvent):
    def __init__(self, x: float, y: float) -> None:
        """Comes down at a point of the window."""
        super().__init__("robot", next(_touch_ids), self._unit(x, y), is_touch=True, type_id="touch")
        EventLoop.post_dispatch_input("begin", self)

    def depack(self, args: tuple[float, float]) -> None:
        self.sx, self.sy = args
        self.profile = ["pos"]
        super().depack(args)

    def slide(self, x: float, y: float) -> None:
        self.move(self._unit(x, y))
        EventLoop.post_dispatch_input("update", self)

    def lift(self) -> None:
        EventLoop.post_dispatch_input("end", self)

    @staticmethod
    def _unit(x: float, y: float) -> tuple[float, float]:
        return x / (Window.width - 1), y / (Window.height - 1)


def find(name: str) -> Any:
    """The control of that name in the window, or None."""
    widgets = (widget for top in Window.children for widget in top.walk(restrict=True) if widget is not top)
    return next((widget for widget in widgets if getattr(widget, "name", None) == name), None)


def way_to_card(card: str) -> list[str]:
    """The touches that bring a card into view, where one is to be found by hand."""
    picker = find("picker")
    if picker is None or find(f"card-{card}"):
        return []
    return [f"pile-{place}" for place, pile in enumerate(picker.piles) if card in pile.cards]


def tap(x: float, y: float) -> None:
    Finger(x, y).lift()


def pixels() -> bytes:
    """The window as rows of R, G, B, A, from the bottom up."""
    Window.dispatch("on_draw")
    return bytes(glReadPixels(0, 0, *Window.system_size, GL_RGBA, GL_UNSIGNED_BYTE))


def screenshot(path: Path) -> None:
    from PIL import Image

    width, height = Window.system_size
    Image.frombytes("RGBA", (width, height), pixels(), "raw", "RGBA", 0, -1).convert("RGB").save(
        path, compress_level=2
    )
