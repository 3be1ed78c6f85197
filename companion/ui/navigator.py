"""Which screen shows. Screens form a stack, of which the top one is in the window.

Every way to a screen goes through here, and so past the parent's gate.
"""

import time
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any

from kivy.base import stopTouchApp
from kivy.clock import Clock
from kivy.core.window import Window

from companion.ui.gate import Gate
from companion.ui.routes import AskParent, Confirm, Home, Route


class Navigator:
    def __init__(self, screen_for: Callable[[Route], Any], light: Callable[[set[str]], object]) -> None:
        self._screen_for, self._light = screen_for, light
        self.stack: list[Any] = []
        self.gate = Gate()
        self.shown_at = 0.0
        self._polls = Clock.create_trigger(lambda _elapsed: self.screen.poll(), interval=True)

    @property
    def screen(self) -> Any:
        return self.stack[-1]

    def open(self, route: Route) -> None:
        """Show a screen from which `back` returns here."""
        self._past_the_gate([route], lambda: self._restack([*self.stack, self._screen_for(route)]))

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
        self._past_the_gate([route], lambda: self._restack([*self.stack[:-1], self._screen_for(route)]))

    def home(self, *above: Route) -> None:
        self._past_the_gate(above, lambda: self._restack([*map(self._screen_for, (Home(), *above))]))

    def as_parent(self, action: Callable[[], object], reason: str = "") -> None:
        """Do something on a children's screen that only the parent may do. The gate shows `reason`."""
        if self.gate.is_open:
            action()
        else:
            self.open(AskParent(action, reason))

    def let_in(self, asked: AskParent) -> None:
        self.back()
        asked.action()

    def turn_away(self) -> None:
        """Back to the children's screens."""
        self._restack(list(takewhile(lambda screen: screen.route.children, self.stack[:-1])))

    def admits(self) -> bool:
        """Whether to let a touch, press or key through.

        Not on a parent's page that was left open for too long.
        """
        if all(screen.route.children for screen in self.stack):
            self.gate.close()
        elif self.gate.is_open:
            self.gate.keep_open()
        elif not isinstance(self.screen.route, AskParent):
            if self.screen.can_be_covered:
                self.open(AskParent(lambda: None, covers=True))
            return False
        return True

    def show_lights(self) -> None:
        self._light(self.screen.lit())

    def quit(self) -> None:
        stopTouchApp()

    def close(self) -> None:
        self._restack([])

    def _past_the_gate(self, routes: Sequence[Route], go: Callable[[], None]) -> None:
        # A parent's page may open another by itself. `admits` then checks whoever touches it next.
        inside = not all(screen.route.children for screen in self.stack)
        if inside or all(route.children for route in routes):
            go()
        else:
            self.as_parent(go, routes[-1].text if isinstance(routes[-1], Confirm) else "")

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
