"""Builds the app's parts and connects them. The window must be open before this is imported."""

from pkgutil import resolve_name
from typing import Any

from companion.games import find_game
from companion.play.devices import Devices
from companion.storage.upkeep import tidy_up
from companion.ui import routes
from companion.ui.idle import Idle
from companion.ui.loop import Loop
from companion.ui.navigator import Navigator
from companion.ui.pace import after_drawing
from companion.ui.screen import Context, Launch
from companion.words import _
from hardware import memory


class App:
    def __init__(self, devices: Devices, launch: Launch) -> None:
        self.devices, self.navigator = devices, Navigator(self._screen_for, devices.light)
        self.context = Context(
            self.navigator, devices, launch, Idle(devices, self._mid_turn, self._switch_off)
        )
        self._loop = Loop(self.context)

    def greet(self) -> None:
        """Open the first screen. If one of the family's files could not be read, a message says so first."""
        self.navigator.home()
        if game_id := self.context.launch.game:
            seating = self.context.seating(find_game(game_id))
            seating.mission = self.context.launch.mission
            self.navigator.open(routes.Players(seating))
        elif self.context.launch.welcome:
            self.navigator.open(routes.Welcome())
        for problem in self.devices.household.problems:
            text = _("A file has a mistake. The rest works.")
            self.navigator.open(routes.Message("gear", text, str(problem)))

    def connect_buttons(self) -> None:
        self.devices.connect_buttons(self.context.launch.mock_pins)
        self.navigator.show_lights()

    def run(self) -> None:
        for job in (self.connect_buttons, tidy_up, _read_the_album, memory.give_back):
            after_drawing(job)
        try:
            self._loop.run()
        finally:
            self.close()

    def close(self) -> None:
        for part in (self._loop, self.navigator, self.context.idle, self.devices):
            part.close()

    def _mid_turn(self) -> bool:
        return bool(self.navigator.screen.needs_camera)

    def _switch_off(self) -> None:
        """Shut a Pi down, unless something is still unsaved. A laptop is never shut down."""
        if not self.context.launch.mock_pins and not any(
            screen.is_unsaved for screen in self.navigator.stack
        ):
            self.navigator.home(routes.GoodNight())

    def _screen_for(self, route: routes.Route) -> Any:
        return resolve_name(route.screen)(self.context, route)


def _read_the_album() -> None:
    from companion.play.results import catch_up_in_background  # only once the first screen shows

    catch_up_in_background()
