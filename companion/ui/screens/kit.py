"""A game's kit as a PDF, saved to a stick or a folder."""

import webbrowser
from functools import partial
from pathlib import Path
from typing import Any

from companion.games.editions import BIG_BOX, FIRST_BOX, open_edition
from companion.games.spec import FIRST
from companion.printing.paper import PAPERS
from companion.storage import drives, files
from companion.storage.drives import Place
from companion.ui import routes
from companion.ui.screen import Context, Screen
from companion.ui.waiting import wait_for
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Box, row, sized
from companion.ui.widgets.pages import Pages
from companion.ui.widgets.places import cause_of, place_picture, place_tiles, place_words
from companion.ui.widgets.text import Text
from companion.words import _, language
from companion.workshop.jobs import Failure, Jobs
from hardware import display


class KitScreen(Screen):
    name = "kit"
    route: routes.Kit

    def __init__(self, context: Context, route: routes.Kit) -> None:
        super().__init__(context, route)
        self._jobs = Jobs(self.devices.post)
        self._chosen = {"size": "first" if route.seating.game.first else "full", "ink": "low", "paper": "a4"}
        self._places = drives.places()

    poll_every = 1.0

    def build(self) -> list[Any]:
        game = self.route.seating.game
        sizes = {
            "first": ("hatching-chick", _(FIRST_BOX)),
            "full": (game.title.picture, _(BIG_BOX)),
        }
        inks = {"low": ("pencil", _("Little ink")), "full": ("artist-palette", _("Full colour"))}
        return [
            self.heading("printer", _("Print the game")),
            self._choice("size", sizes) if game.first else None,
            self._choice("ink", inks),
            self._choice("paper", {name: ("scroll", name.capitalize()) for name in PAPERS}),
            sized(Text(_("Save it to"), 22), height=36),
            Pages(place_tiles(self._save), 4, shape=1.3, largest=130),
        ]

    def enter(self) -> None:
        self.devices.say(_("Plug in a USB stick, and touch it to save the pages."))

    def poll(self) -> None:
        if self._places != (places := drives.places()):
            self._places = places
            self.refresh()

    def close(self) -> None:
        self._jobs.close()

    def _choice(self, key: str, looks: dict[str, tuple[str, str]]) -> Box:
        buttons = (
            Button(
                f"{key}-{value}", partial(self._choose, key, value), *look, chosen=value == self._chosen[key]
            )
            for value, look in looks.items()
        )
        return sized(row(*buttons), height=60)

    def _choose(self, key: str, value: str) -> None:
        self._chosen[key] = value
        self.refresh()

    def _write(self, folder: Path) -> Path:
        from companion.printing.kit import kit_pdf

        game, first, low_ink = (
            self.route.seating.game,
            self._chosen["size"] == "first",
            self._chosen["ink"] == "low",
        )
        edition = open_edition(game, game.first if first else None)
        name = "-".join([game.id, *["first"] * first, *["low-ink"] * low_ink])
        path = next(path for path in files.numbered(folder / f"{name}.pdf") if not path.exists())
        files.write_atomically(
            path, kit_pdf(game, edition, PAPERS[self._chosen["paper"]], language(), low_ink)
        )
        return path

    def _save(self, place: Place) -> None:
        def done(path: Path) -> None:
            words, where = _("Print it on one side, at 100%."), f"{place_words(place)}\n{path.name}"
            self.route.seating.keep_box(FIRST if self._chosen["size"] == "first" else "")
            self.devices.remember_family()
            (self.route.saved or self.navigator.swap)(routes.Message(place_picture(place), words, where))
            if display.has_desktop() and not place.is_drive:
                webbrowser.open(path.as_uri())

        def failed(failure: Failure) -> None:
            self.navigator.open(routes.Message("warning", _("That could not be saved."), cause_of(failure)))

        wait_for(self.navigator, self._jobs, partial(drives.write_to, place, self._write), done, failed)
