"""An edition as one zip file, onto a USB stick or into the home folder, and back."""

from functools import partial
from pathlib import Path
from typing import Any

from companion.engine.edition import Edition
from companion.engine.errors import BadInput
from companion.games import GAME_IDS, find_game
from companion.storage import drives, edition_store
from companion.storage.drives import Place
from companion.ui.routes import Message
from companion.ui.screen import Screen
from companion.ui.theme import portrait
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import sized
from companion.ui.widgets.pages import Pages
from companion.ui.workshop import routes
from companion.ui.workshop.parts import notice
from companion.ui.workshop.screen import WorkshopScreen
from companion.words import _
from companion.workshop.jobs import Failure


def _picture(place: Place) -> str:
    return "floppy-disk" if place.is_drive else "house"


def _words(place: Place) -> str:
    return _("USB stick {name}").format(name=place.folder.name) if place.is_drive else _("Home folder")


def _cause(failure: Failure) -> str:
    if isinstance(failure, BadInput):
        return f"{failure.path.name}: {failure.cause}" if failure.path else failure.cause
    return failure.strerror or str(failure)


class ExportScreen(WorkshopScreen):
    name = "export"

    def build(self) -> list[Any]:
        places = drives.places()
        tiles = [
            partial(
                Button,
                f"place-{index}",
                partial(self._export, place),
                _picture(place),
                _words(place),
                vertical=True,
            )
            for index, place in enumerate(places)
        ]
        hint = None if places[0].is_drive else notice("electric-plug", _("No USB stick is plugged in."))
        return [
            self.heading("outbox-tray", _("Export to where?"), square("look-again", self.refresh, "again")),
            Pages(tiles, 6, shape=1.3, largest=170),
            hint and sized(hint, height=60),
        ]

    def _export(self, place: Place) -> None:
        def done(path: Path) -> None:
            self.navigator.swap(Message(_picture(place), _("Exported."), f"{_words(place)}\n{path.name}"))

        def failed(failure: Failure) -> None:
            self.navigator.open(Message("warning", _("The box could not be written there."), _cause(failure)))

        self.workshop.wait_for(lambda: edition_store.export_zip(self.own.edition, place.folder), done, failed)


class ImportScreen(Screen):
    name = "import"
    route: routes.Import

    def build(self) -> list[Any]:
        tiles = [
            partial(
                Button, f"zip-{index}", partial(self._import, path), _picture(place), path.name, points=18
            )
            for index, (place, path) in enumerate(drives.zips())
        ]
        hint = _("Zip files on USB sticks and in the home folder show here.")
        return [
            self.heading("inbox-tray", _("Import which box?"), square("look-again", self.refresh, "again")),
            Pages(tiles, 8, shape=6 if portrait() else 5.5, largest=70),
            sized(notice("electric-plug", hint), height=60),
        ]

    def _import(self, path: Path) -> None:
        def done(edition: Edition) -> None:
            where = _("It is with the boxes of {game}.").format(game=_(find_game(edition.game).title.text))
            self.navigator.swap(Message("package", _("Imported."), f"{edition.name}\n{where}"))

        def failed(failure: Failure) -> None:
            self.navigator.open(Message("warning", _("This file could not be imported."), _cause(failure)))

        self.route.workshop.wait_for(lambda: edition_store.import_zip(path, GAME_IDS), done, failed)
