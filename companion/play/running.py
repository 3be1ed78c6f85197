"""A game in progress, as a screen may know it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from companion.engine.rules import Setup, Undo, View
from companion.games.inputs import BoardSeen, Input, Signal
from companion.games.parts import SetupStep
from companion.games.presenter import Presenter
from companion.games.snapshot import Snapshot
from companion.play.devices import Devices
from companion.play.known_boxes import is_unfamiliar
from companion.play.opening import begin, copy_up_to, resume
from companion.play.phrasebook import Phrasebook
from companion.play.session import Session

if TYPE_CHECKING:
    from companion.report.file import Report
    from hardware.frames import Image


class RunningGame:
    """A screen's handle on a session. Screens read snapshots from it, and send inputs through `send`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.game, self.id, self.clock = session.game, session.id, session.clock

    @classmethod
    def begin(cls, devices: Devices, setup: Setup, seed: int | None, fast: bool) -> "RunningGame":
        guided = devices.family.lineup(setup.edition.game).guided or bool(
            setup.mission and is_unfamiliar(setup)
        )
        return cls(Session(devices, begin(setup, seed), guided=guided, fast=fast))

    @classmethod
    def resume(cls, devices: Devices, path: Path, before: int | None, fast: bool) -> "RunningGame":
        """Continue a saved game. `before` is the number of a damaged line: a copy is then played up to it."""
        opened = resume(copy_up_to(path, before) if before else path)
        guided = devices.family.lineup(opened.setup.edition.game).guided
        running = cls(Session(devices, opened, guided=guided, fast=fast))
        running.send(Signal.RENAME)
        return running

    def send(self, given: Input) -> View | None:
        """Hand an input to the session. For `ShowSecret` it returns that seat's view."""
        return self._session.handle(given)

    def listen(self, listener: Callable[[Snapshot], object]) -> None:
        self._session.listeners.append(listener)

    def preview(self, show: "Callable[[Image], None] | None") -> None:
        """Hand small frames of the camera to `show`, or to nobody."""
        self._session.camera.on_frame = show

    def close(self) -> None:
        self._session.close()

    @property
    def snapshot(self) -> Snapshot:
        return self._session.snapshot

    @property
    def setup(self) -> Setup:
        return self.snapshot.setup

    @property
    def presenter(self) -> Presenter:
        return self._session.presenter

    @property
    def phrasebook(self) -> Phrasebook:
        return self._session.phrasebook

    @property
    def board(self) -> BoardSeen:
        """What the camera last saw."""
        return self._session.referee.board

    @property
    def gone(self) -> set[int]:
        """The seats of those who have left."""
        return self._session.referee.gone

    def history(self) -> list[View]:
        """The public view at the start, and after each event."""
        return self._session.referee.history()

    def correction_guard(self, index: int) -> Undo:
        return self._session.referee.undo_guard(index)

    def setup_steps(self) -> Sequence[SetupStep]:
        return self.game.chores(self.setup, self.snapshot.art, self.snapshot.turn.view)

    def put_back(self) -> Sequence[SetupStep]:
        return self.game.put_back(self.setup, self.snapshot.art, self.history()) if self.game.put_back else ()

    def report(self) -> "Report":
        from companion.play.reporting import gather  # it loads OpenCV

        return gather(self._session)
