"""An edition as one zip file, onto a USB stick or into the home folder, and back."""

from functools import partial
from pathlib import Path
from typing import Any

from companion.engine.edition import Edition
from companion.games import GAME_IDS, find_game
from companion.storage import drives, edition_store
from companion.storage.drives import Place
from companion.ui.routes import Message
from companion.ui.screen import Screen
from companion.ui.theme import portrait
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import sized
from companion.ui.widgets.pages import Pages
from companion.ui.widgets.places import cause_of, place_picture, place_tiles, place_words
from companion.ui.workshop import routes
from companion.ui.workshop.parts import notice
from companion.ui.workshop.screen import WorkshopScreen
from companion.words import _
from companion.workshop.jobs import Failure


class ExportScreen(WorkshopScreen):
    name = "export"

    def build(self) -> list[Any]:
        tiles = place_tiles(self._export)
        hint = None if len(tiles) > 1 else notice("electric-plug", _("No USB stick is plugged in."))
        return [
            self.heading("outbox-tray", _("Export to where?"), square("look-again", self.refresh, "again")),
            Pages(tiles, 6, shape=1.3, largest=170),
            hint and sized(hint, height=60),
        ]

    def _export(self, place: Place) -> None:
        def done(path: Path) -> None:
            self.navigator.swap(
                Message(place_picture(place), _("Exported."), f"{place_words(place)}\n{path.name}")
            )

        def failed(failure: Failure) -> None:
            self.navigator.open(
                Message("warning", _("The box could not be written there."), cause_of(failure))
            )

        self.workshop.wait_for(lambda: edition_store.export_zip(self.own.edition, place.folder), done, failed)


class ImportScreen(Screen):
    name = "import"
    route: routes.Import

    def build(self) -> list[Any]:
        tiles = [
            partial(
                Button,
                f"zip-{index}",
                partial(self._import, path),
                place_picture(place),
                path.name,
                points=18,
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
            self.navigator.open(Message("warning", _("This file could not be imported."), cause_of(failure)))

        self.route.workshop.wait_for(lambda: edition_store.import_zip(path, GAME_IDS), done, failed)
