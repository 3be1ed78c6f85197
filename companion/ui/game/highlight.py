"""A big moment, played over a part of the window. Any touch ends it, and nothing waits for it."""

from typing import Any

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics import Color, Line, RoundedRectangle

from companion.art.highlights import Highlight
from companion.ui.theme import rgba, u
from companion.ui.widgets.film import Film

_FADE = 0.15
"""Seconds."""
_FIRST_FRAME = 0.05
"""Seconds in which the news itself is drawn, before any picture of the film is made."""


class HighlightFilm(Film):
    name = "highlight"
    sharpest = 512

    def __init__(self, highlight: Highlight, place: Any, hides_choices: bool = False) -> None:
        super().__init__(highlight.actors)
        self.highlight, self.length, self.size_hint = highlight, highlight.seconds, (None, None)
        self._place, self._hides_choices = place, hides_choices
        self.fbind("seconds", self._follow)
        self._start = Clock.create_trigger(lambda _elapsed: self._begin())

    def start(self, after: float = 0) -> "HighlightFilm":
        self._start.timeout = after + _FIRST_FRAME
        self._start()
        return self

    def stop(self) -> None:
        self._start.cancel()
        super().stop()
        Window.remove_widget(self)

    def on_touch_down(self, touch: Any) -> bool:
        """The touch goes on to what lies beneath, unless it could choose something that was hidden."""
        self.stop()
        return self._hides_choices and self.highlight.has_backdrop and self.collide_point(*touch.pos)

    def paint(self) -> None:
        with self.canvas:
            Color(*rgba(self.highlight.colour))
            Line(rectangle=(0, 0, *Window.size), width=u(7))
            if self.highlight.has_backdrop:
                RoundedRectangle(pos=self.pos, size=self.size, radius=[u(self.corner)])
        super().paint()

    def _follow(self, _film: Any, seconds: float) -> None:
        self.pos, self.size = self._place.pos, self._place.size
        self.opacity = min(1, (self.length - seconds) / _FADE)

    def _begin(self) -> None:
        Window.add_widget(self)
        self.play().bind(on_complete=lambda *_done: self.stop())
