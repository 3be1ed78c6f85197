"""Saving a report: the wait, and where the file went."""

from functools import partial
from pathlib import Path

from companion.health.faults import storage_fault
from companion.play.reporting import Saved, save
from companion.ui import routes
from companion.ui.game import routes as game_routes
from companion.ui.screen import Context
from companion.ui.screens.message import BusyScreen
from companion.words import _
from companion.workshop.jobs import Failure, Jobs


class SavingScreen(BusyScreen):
    def __init__(self, context: Context, route: game_routes.SaveReport) -> None:
        super().__init__(context, routes.Busy(self._start))
        self._report, self._jobs = route.running.report(), Jobs(self.devices.post)

    def close(self) -> None:
        self._jobs.close()

    def _start(self) -> None:
        if self._jobs.idle:
            self._jobs.run(partial(save, self._report), self._done, self._failed)

    def _done(self, saved: Saved) -> None:
        folder, name = saved.path.parent, saved.path.name
        if saved.on_stick:
            page = "floppy-disk", _("The report is on the USB stick."), f"{folder.name}\n{name}"
        elif saved.refusal:
            full = _is_full(saved.refusal)
            text = _("The USB stick is full.") if full else _("The USB stick was pulled out, or is locked.")
            page = "warning", text, f"{_('The report is in this folder instead:')}\n{_short(folder)}\n{name}"
        else:
            page = "house", _("The report is in this folder:"), f"{_short(folder)}\n{name}"
        self.navigator.swap(routes.Message(*page))

    def _failed(self, failure: Failure) -> None:
        cause = _("The disk is full.") if _is_full(failure) else _("The disk cannot be written to.")
        detail = f"{cause} {_('Plug in a USB stick with room on it, and try again.')}"
        self.navigator.swap(routes.Message("warning", _("The report could not be saved."), detail))


def _is_full(failure: Failure) -> bool:
    return isinstance(failure, OSError) and storage_fault(failure).code == "full"


def _short(folder: Path) -> str:
    return f"~/{folder.relative_to(Path.home())}" if folder.is_relative_to(Path.home()) else str(folder)
