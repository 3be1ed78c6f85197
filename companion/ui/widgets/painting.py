"""Widgets paint once, just before the frame is drawn, when every layout has settled."""

from typing import Any
from weakref import WeakSet

from kivy.core.window import Window
from kivy.uix.widget import Widget

_stale: "WeakSet[Painted]" = WeakSet()


class Painted(Widget):
    def __init__(self, **layout: Any) -> None:
        super().__init__(**layout)
        self.fbind("pos", self.repaint)
        self.fbind("size", self.repaint)
        _stale.add(self)

    def repaint(self, *_changed: Any) -> None:
        _stale.add(self)
        self.canvas.ask_update()

    def paint_afresh(self) -> None:
        raise NotImplementedError


def _paint_what_changed(_window: Any) -> None:
    for widget in [widget for widget in _stale if widget.get_root_window()]:
        _stale.discard(widget)
        widget.paint_afresh()


Window.bind(on_draw=_paint_what_changed)
