"""Which screen shows. Screens form a stack, of which the top one is in the window."""

import time
from collections.abc import Callable
from typing import Any

from kivy.base import stopTouchApp
from kivy.clock import Clock
from kivy.core.window import Window

from companion.ui.routes import Home, Route


class Navigator:
    def __init__(self, screen_for: Callable[[Route], Any], light: Callable[[set[str]], object]) -> None:
        self._screen_for, self._light = screen_for, light
        self.stack: list[Any] = []
        self.shown_at = 0.0
        self._polls = Clock.create_trigger(lambda _elapsed: self.screen.poll(), interval=True)

    @property
    def screen(self) -> Any:
        return self.stack[-1]

    def open(self, route: Route) -> None:
        """Show a screen from which `back` returns here."""
        self._restack([*self.stack, self._screen_for(route)])

    def link(self, route: Route) -> Callable[[], None]:
        """A button's action."""
        return lambda: self.open(route)

    def back(self) -> None:
        self._restack(self.stack[:-1] or self.stack)

    def back_to(self, kind: type[Route]) -> None:
        """Close every screen above the one of this kind."""
        self._restack(self.stack[: [type(screen.route) for screen in self.stack].index(kind) + 1])

    def swap(self, route: Route) -> None:
        """Show a screen in place of this one."""
        self._restack([*self.stack[:-1], self._screen_for(route)])

    def home(self, *above: Route) -> None:
        self._restack([self._screen_for(route) for route in (Home(), *above)])

    def show_lights(self) -> None:
        self._light(self.screen.lit())

    def quit(self) -> None:
        stopTouchApp()

    def close(self) -> None:
        self._restack([])

    def _restack(self, stack: list[Any]) -> None:
        before, self.stack = self.stack, stack
        self._polls.cancel()
        if before:
            before[-1].leave()
            Window.remove_widget(before[-1])
        for screen in reversed(before):
            if screen not in stack:
                screen.close()
        if stack:
            self.shown_at = time.monotonic()
            screen = self.screen
            Window.add_widget(screen)
            if screen.poll_every:
                self._polls.timeout = screen.poll_every
                self._polls()
            screen.refresh()
            screen.enter()
            self.show_lights()
