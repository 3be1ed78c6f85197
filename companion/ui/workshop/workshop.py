"""What the workshop's screens share: the game, the slow thread and the practice table."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from companion.engine.errors import BadInput
from companion.health.faults import storage_fault
from companion.health.remedies import explain
from companion.play.seating import Seating
from companion.practice.practice_box_table import PracticeBoxTable
from companion.ui.routes import Message
from companion.ui.screen import Context
from companion.ui.waiting import wait_for
from companion.words import _
from companion.workshop.jobs import Failure, Jobs

Result = TypeVar("Result")


class Workshop:
    def __init__(self, context: Context, seating: Seating) -> None:
        self.seating, self.game = seating, seating.game
        self.navigator, self.devices, self.launch, _idle = context
        self.jobs = Jobs(self.devices.post)

    @cached_property
    def practice(self) -> PracticeBoxTable | None:
        launch = self.launch
        if not self.devices.camera.practising:
            return None
        return PracticeBoxTable(self.game, launch.seed or 0, 1000 if launch.fast else 15)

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
        wait_for(self.navigator, self.jobs, work, done, failed or self.complain)

    def now(self, change: Callable[[], object]) -> None:
        """For a change that is quick to save."""
        try:
            change()
        except (BadInput, OSError) as failure:
            self.complain(failure)

    def complain(self, failure: Failure) -> None:
        detail = str(failure)
        if isinstance(failure, OSError):
            detail = " ".join(explain("storage", storage_fault(failure).code))
        if self.navigator.screen.name != "message":
            self.navigator.open(Message("floppy-disk", _("That could not be saved."), detail))

    def close(self) -> None:
        self.jobs.close()
        if self.devices.camera.practising:
            self.devices.camera.close()
