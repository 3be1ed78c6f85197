"""The parent's page. Every change takes effect at once, in mid-game too."""

from functools import partial
from typing import Any

from companion.ui.screen import Screen
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, Plate, along, column, row, weighted
from companion.ui.widgets.text import Text
from companion.words import _

_VOLUME_STEP = 10


def volume_row(screen: Screen) -> Box:
    devices = screen.app.devices

    def turn(step: int) -> None:
        devices.change(volume=min(100, max(0, devices.settings.volume + step)))
        devices.voice.effect("card")
        screen.refresh()

    volume = devices.settings.volume
    level = Plate(
        Art("speaker-high-volume" if volume else "muted-speaker"),
        Text(str(volume), 24, left=True),
        colour=DUSK,
    )
    return row(
        square("quieter", partial(turn, -_VOLUME_STEP), "minus"),
        level,
        square("louder", partial(turn, _VOLUME_STEP), "plus"),
    )


class SettingsScreen(Screen):
    name = "settings"

    def build(self) -> list[Any]:
        devices = self.app.devices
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
        tools = [
            Button("wizard", self._wizard, "video-camera", _("Aim the camera"), colour=DUSK, points=17),
            Button("doctor", self._doctor, "stethoscope", _("Check-up"), colour=DUSK, points=17),
        ]
        pairs = [
            (row(*languages, gap=3), volume_row(self)),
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
        chosen = getattr(self.app.devices.settings, key) == value
        return self._option(f"{key}-{value}".lower(), picture, words, chosen, **{key: value})

    def _option(self, name: str, picture: str | None, words: str, chosen: bool, **settings: object) -> Button:
        def choose() -> None:
            self.app.devices.change(**settings)
            self.refresh()

        return Button(name, choose, picture, words, chosen=chosen, points=18)

    def _wizard(self) -> None:
        from companion.ui.screens.wizard import WizardScreen

        self.app.open(WizardScreen(self.app))

    def _doctor(self) -> None:
        from companion.ui.screens.doctor import DoctorScreen

        self.app.open(DoctorScreen(self.app))
