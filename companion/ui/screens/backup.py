"""All the family's data onto a stick, and back."""

from functools import partial
from pathlib import Path
from typing import Any

from companion.play.results import catch_up_in_background
from companion.storage import backup, drives
from companion.storage.drives import Place
from companion.storage.merging import Added
from companion.ui import routes
from companion.ui.screen import Context, Screen
from companion.ui.waiting import wait_for
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import along, column, sized
from companion.ui.widgets.pages import Pages
from companion.ui.widgets.places import cause_of, place_picture, place_tiles, place_words
from companion.ui.widgets.text import Text
from companion.words import _
from companion.workshop.jobs import Failure, Jobs


class BackupScreen(Screen):
    name = "backup"

    def __init__(self, context: Context, route: routes.Backup) -> None:
        super().__init__(context, route)
        self._jobs = Jobs(self.devices.post)
        self._new_box = isinstance(route, routes.FirstRestore)

    def build(self) -> list[Any]:
        found = [
            partial(Button, f"restore-{index}", partial(self._restore, path), place_picture(place), path.name)
            for index, (place, path) in enumerate(reversed(drives.zips(backup.SUFFIX)))
        ]
        none = Text(_("Plug in a stick that holds a backup."), 18, bold=False)
        again = square("look-again", self.refresh, "again")
        saving = column(
            sized(Text(_("Save everything to"), 22), height=40),
            Pages(place_tiles(self._save), 4, shape=1.3, largest=130),
        )
        restoring = column(
            sized(Text(_("Add from a backup"), 22), height=40),
            Pages(found, 3, shape=6, largest=60) if found else none,
        )
        halves = [restoring] if self._new_box else [saving, restoring]
        return [self.heading("floppy-disk", _("Backup"), again), along(*halves, gap=24)]

    def close(self) -> None:
        self._jobs.close()

    def _save(self, place: Place) -> None:
        def done(path: Path) -> None:
            where = f"{place_words(place)}\n{path.name}"
            self.navigator.open(routes.Message(place_picture(place), _("Everything is saved."), where))

        self.devices.household.retry_saving()
        work = partial(drives.write_to, place, backup.write)
        wait_for(self.navigator, self._jobs, work, done, partial(self._failed, _("That could not be saved.")))

    def _restore(self, path: Path) -> None:
        def done(added: Added) -> None:
            self.devices.read_again()
            counts = _("Games added: {games}. Boxes added: {editions}.").format(**added._asdict())
            catch_up_in_background()
            show = self.navigator.home if self._new_box else self.navigator.open
            show(routes.Message("inbox-tray", _("Everything is back."), counts))

        failed = partial(self._failed, _("This backup could not be added. Nothing has changed."))
        self.devices.household.retry_saving()
        wait_for(self.navigator, self._jobs, partial(backup.restore, path, self._new_box), done, failed)

    def _failed(self, text: str, failure: Failure) -> None:
        self.navigator.open(routes.Message("warning", text, cause_of(failure)))
