"""What the workshop's screens share: the game, the slow thread and the practice table."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from companion.engine.errors import BadInput
from companion.games.spec import Game
from companion.health.remedies import explain
from companion.play.devices import storage_trouble
from companion.practice.practice_box_table import ForeignTable
from companion.ui.screen import Screen
from companion.ui.screens.message import BusyScreen, MessageScreen
from companion.words import _
from companion.workshop.box import OwnBox
from companion.workshop.jobs import Failure, Jobs

if TYPE_CHECKING:
    from companion.ui.app import App

Result = TypeVar("Result")


class Bench:
    def __init__(self, app: "App", game: Game) -> None:
        self.app, self.game = app, game
        self.jobs = Jobs(app.devices.post)

    @cached_property
    def practice(self) -> ForeignTable | None:
        launch = self.app.launch
        if not self.app.devices.practising:
            return None
        return ForeignTable(self.game, launch.seed or 0, 1000 if launch.fast else 15)

    def run(self, work: Callable[[], Result], done: Callable[[Result], object]) -> None:
        """In the background. The screen stays as it is."""
        self.jobs.run(work, done, self.complain)

    def wait_for(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object] = lambda _result: None,
        failed: Callable[[Failure], object] | None = None,
    ) -> None:
        """In the background, behind an hourglass."""

        hourglass = BusyScreen(self.app, lambda: None)

        def take_down() -> None:
            while hourglass in self.app.stack:
                self.app.back()

        def finish(result: Result) -> None:
            take_down()
            done(result)

        def fail(failure: Failure) -> None:
            take_down()
            (failed or self.complain)(failure)

        self.app.open(hourglass)
        self.jobs.run(work, finish, fail)

    def now(self, change: Callable[[], object]) -> None:
        """For a change that is quick to save."""
        try:
            change()
        except (BadInput, OSError) as failure:
            self.complain(failure)

    def complain(self, failure: Failure) -> None:
        detail = str(failure)
        if isinstance(failure, OSError):
            detail = " ".join(explain("storage", storage_trouble(failure).code))
        if self.app.screen.name != "message":
            self.app.open(MessageScreen(self.app, "floppy-disk", _("That could not be saved."), detail))

    def close(self) -> None:
        self.jobs.close()
        if self.app.devices.practising:
            self.app.devices.close_camera()


class BenchScreen(Screen):
    """A page about one box."""

    def __init__(self, bench: Bench, box: OwnBox) -> None:
        super().__init__(bench.app)
        self.bench, self.box, self.game = bench, box, bench.game

    @property
    def in_view(self) -> bool:
        return bool(self.app.stack) and self.app.screen is self

    def refresh_if_in_view(self, _result: object = None) -> None:
        if self.in_view:
            self.refresh()
