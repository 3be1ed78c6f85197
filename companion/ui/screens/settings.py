"""The parent's page. Every change takes effect at once, in mid-game too."""

from typing import Any

from companion.ui import routes
from companion.ui.screen import Screen
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import along, column, row, weighted
from companion.ui.widgets.volume import volume_row
from companion.words import _


class SettingsScreen(Screen):
    name = "settings"
    route: routes.Settings

    def build(self) -> list[Any]:
        devices = self.devices
        camera = devices.settings.camera
        sources = [
            self._option(
                "camera-real",
                "camera",
                _("Real camera"),
                not devices.practising and camera != "none",
                camera=devices.real_camera,
            ),
            self._option(
                "camera-practice", "laptop", _("Practice table"), devices.practising, camera="practice"
            ),
        ]
        setups = [
            self._setting("setup", "auto", "sparkles", _("Camera: automatic")),
            self._setting("setup", "overhead", "world-map", _("Above the board")),
            self._setting("setup", "scanner", "own-cards", _("We show it the cards")),
            self._setting("setup", "none", "backhand-index-pointing-up", _("No camera")),
        ]
        languages = [
            self._setting("language", "fr", None, "Français"),
            self._setting("language", "en", None, "English"),
        ]
        die = [
            self._setting("real_die", False, "game-die", _("The app rolls")),
            self._setting("real_die", True, "raised-hand", _("Our own die")),
        ]
        deck = [
            self._setting("real_deck", False, "own-cards", _("The app draws")),
            self._setting("real_deck", True, "raised-hand", _("We draw real cards")),
        ]
        wizard = self.navigator.link(routes.Wizard(self.route.playing))
        doctor = self.navigator.link(routes.Doctor())
        tools = [
            Button("wizard", wizard, "video-camera", _("Aim the camera"), colour=DUSK, points=17),
            Button("doctor", doctor, "stethoscope", _("Check-up"), colour=DUSK, points=17),
        ]
        pairs = [
            (row(*languages, gap=3), volume_row(self.devices, self.refresh)),
            (row(*die, gap=3), row(*deck, gap=3)),
            (row(*setups[:2], gap=3), row(*setups[2:], gap=3)),
            (row(*sources, gap=3), row(*tools)),
        ]
        gaps = (24, 24, 3, 24)
        rows = [
            along(*pair, gap=min(gap, 14) if portrait() else gap)
            for pair, gap in zip(pairs, gaps, strict=True)
        ]
        return [self.heading("gear", _("Settings")), weighted(column(*rows, gap=14), 1)]

    def _setting(self, key: str, value: object, picture: str | None, words: str) -> Button:
        chosen = getattr(self.devices.settings, key) == value
        return self._option(f"{key}-{value}".lower(), picture, words, chosen, **{key: value})

    def _option(self, name: str, picture: str | None, words: str, chosen: bool, **settings: object) -> Button:
        def choose() -> None:
            self.devices.change(**settings)
            self.refresh()

        return Button(name, choose, picture, words, chosen=chosen, points=18)
