"""The hourglass while a game is begun or read back."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.engine.errors import BadInput
from companion.storage.journal import InUse
from companion.ui import routes
from companion.ui.screen import Context
from companion.ui.screens.message import BusyScreen
from companion.words import _

if TYPE_CHECKING:
    from companion.play.running import RunningGame


class StartScreen(BusyScreen):
    def __init__(self, context: Context, route: routes.Start) -> None:
        super().__init__(context, routes.Busy(self._sit_down))
        self._game, self._before = route.game, route.before
        self._start = route

    def _sit_down(self) -> None:
        if self.devices.bedtime.has_come:
            wake = partial(self.navigator.as_parent, self._play_all_the_same)
            self.navigator.swap(routes.Offer("sleeping-face", _("It is bedtime. Play all the same?"), wake))
            return
        from companion.play.running import RunningGame  # slow to load, so after the hourglass shows

        failure, launch = _("This box cannot be played yet."), self.launch
        try:
            if isinstance(self._game, Path):
                failure = _("This saved game is damaged. It has been left as it is.")
                running = RunningGame.resume(self.devices, self._game, self._before, launch.fast)
            else:
                running = RunningGame.begin(self.devices, self._game, launch.seed, launch.fast)
        except InUse:
            self.navigator.swap(routes.Message("locked", _("This game is open in another copy of the app.")))
        except BadInput as problem:
            if problem.path == self._game and (problem.line or 1) > 1 and not self._before:
                offer = _("Part of this saved game is damaged. Go on from just before it, in a copy?")
                go_on = partial(self.navigator.home, routes.Start(self._game, problem.line))
                self.navigator.swap(routes.Offer("floppy-disk", offer, go_on, str(problem)))
            else:
                self.navigator.swap(routes.Message("floppy-disk", failure, str(problem)))
        else:
            self.navigator.home(routes.Play(running), *self._before_play(running))

    def _before_play(self, running: "RunningGame") -> list[routes.Route]:
        """The screens that come before play begins, in reverse order."""
        turn, start = running.snapshot.turn, self._start
        if turn.begun:
            return [routes.Recap(running)] if turn.question else []
        set_table = [routes.SetTable(running)] if start.set_table and running.setup_steps() else []
        has_opening = running.setup.mission and running.game.mission(running.setup.mission).opening
        return [*set_table, *([routes.Opening(running)] if start.opening and has_opening else [])]

    def _play_all_the_same(self) -> None:
        self.devices.bedtime.call_off()
        self.navigator.home(self._start)
