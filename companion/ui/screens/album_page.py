"""What every screen that shows the album has in common."""

from typing import Any

from companion.play.album import Album, album_if_ready
from companion.ui.screen import Screen
from companion.ui.widgets.art import Art
from companion.ui.widgets.layout import Plate, sized, space
from companion.words import _


class AlbumPage(Screen):
    """It shows an hourglass while many games are replayed, which happens once, after an upgrade."""

    poll_every = 0.3
    title = ""
    """The screen's name, once it shows the album."""
    album: Album

    def build(self) -> list[Any]:
        if album := album_if_ready(self.devices.family):
            self.album, self.name = album, self.title
            return self.build_page()
        self.name = "busy"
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
        if self.name == "busy" and album_if_ready(self.devices.family):
            self.refresh()
            self.enter()
            self.navigator.show_lights()
