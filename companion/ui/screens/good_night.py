"""Switching the Pi off. The system writes on after the app has gone, so the app never says "unplug me"."""

from dataclasses import replace

from kivy.clock import Clock
from kivy.core.window import Window

from companion.art.icons import tick
from companion.ui import robot, routes
from companion.ui.pace import after_drawing
from companion.ui.screen import Context
from companion.ui.screens.message import MessageScreen
from companion.words import _
from hardware import farewell, power

_SECONDS_TO_LISTEN = 4


def unplug() -> routes.Message:
    """The "you can unplug me" page.

    The app never opens it: the system shows its picture after the shutdown.
    """
    return routes.Message(tick(), _("You can unplug me now."), way_out=None)


def still_on() -> routes.Message:
    """The page for a shutdown that failed. It has no green tick, since that means "you can unplug me"."""
    remedy = _("On the Pi, run: {command}").format(command="sudo poweroff")
    return routes.Message("warning", _("I could not switch off. Leave me plugged in."), remedy, "back")


class GoodNightScreen(MessageScreen):
    name = "good-night"

    def __init__(self, context: Context, _route: routes.GoodNight) -> None:
        super().__init__(context, routes.Message("sleeping-face", _("Good night!"), way_out=None))
        self._last_page = MessageScreen(context, unplug())

    def enter(self) -> None:
        self._last_page.size = Window.size
        self._last_page.refresh()
        after_drawing(self._say_good_night)  # by then the last page is laid out

    def _say_good_night(self) -> None:
        Window.add_widget(self._last_page)
        pixels = robot.pixels()
        Window.remove_widget(self._last_page)
        if farewell.leave(pixels, Window.system_size):
            self.route = replace(self.route, text=_("Good night! Wait for the green tick."))
            self.refresh()
        super().enter()
        after_drawing(lambda: Clock.schedule_once(self._switch_off, _SECONDS_TO_LISTEN))

    def _switch_off(self, _elapsed: float) -> None:
        if self in self.navigator.stack and not power.shut_down():
            farewell.withdraw()
            self.navigator.swap(still_on())
