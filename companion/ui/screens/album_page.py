"""What every screen that shows the album has in common."""

import threading
from typing import Any

from companion.play.album import Album, album_if_ready
from companion.play.results import catch_up
from companion.storage import saves
from companion.ui.routes import Route
from companion.ui.screen import Context, Screen
from companion.ui.widgets.art import Art
from companion.ui.widgets.layout import Plate, sized, space
from companion.words import _


class AlbumPage(Screen):
    """It shows an hourglass while many games are replayed, which happens once, after an upgrade."""

    poll_every = 0.3
    title = ""
    """The screen's name, once it shows the album."""
    album: Album

    def __init__(self, context: Context, route: Route) -> None:
        super().__init__(context, route)
        self._reader: threading.Thread | None = None

    def build(self) -> list[Any]:
        if album := album_if_ready(self.devices.family):
            self.album, self.name = album, self.title
            return self.build_page()
        self.name = "busy"
        if not (self._reader and self._reader.is_alive()):
            self._reader = threading.Thread(target=catch_up, args=[saves.folder()], name="album", daemon=True)
            self._reader.start()
        hourglass = Plate(space(), sized(Art("hourglass-not-done"), height=170), space(), vertical=True)
        return [self.heading("framed-picture", _("One moment…")), hourglass]

    def build_page(self) -> list[Any]:
        raise NotImplementedError

    def introduce(self) -> None:
        """The page has come into view, with its album."""

    def enter(self) -> None:
        if self.name != "busy":
            self.introduce()

    def poll(self) -> None:
        if self.name == "busy" and self._reader and not self._reader.is_alive():
            self.refresh()
            self.enter()
            self.navigator.show_lights()
