"""The parent's page, in groups. Every change takes effect at once, in mid-game too."""

from functools import partial
from typing import Any

from companion.ui import routes
from companion.ui.screen import Screen
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Box, column, row, sized, space, weighted
from companion.ui.widgets.text import Text
from companion.ui.widgets.volume import parents_volume
from companion.words import N_, _

GROUPS = {
    "playing": ("game-die", N_("Playing")),
    "camera": ("camera", N_("Camera")),
    "sound": ("speaker-high-volume", N_("Sound")),
    "care": ("wrench", N_("Upkeep")),
}


class SettingsScreen(Screen):
    name = "settings"
    route: routes.Settings
    _group = "playing"

    def build(self) -> list[Any]:
        tab = partial(Button, colour=DUSK, vertical=portrait(), points=18)
        tabs = [
            tab(f"group-{group}", partial(self._show, group), picture, _(words), chosen=group == self._group)
            for group, (picture, words) in GROUPS.items()
        ]
        groups = {"playing": self._playing, "camera": self._camera, "sound": self._sound, "care": self._care}
        page = column(*groups[self._group](), space(), gap=6)
        if portrait():
            body = column(sized(row(*tabs, gap=4), height=96), page, gap=16)
        else:
            body = row(sized(column(*tabs), 190), page, gap=24)
        return [self.heading("gear", _("Settings")), weighted(body, 1)]

    def _show(self, group: str) -> None:
        self._group = group
        self.refresh()

    def _playing(self) -> list[Box]:
        return [
            _titled(
                _("Language"),
                self._setting("language", "fr", None, "Français"),
                self._setting("language", "en", None, "English"),
            ),
            _titled(
                _("The die"),
                self._setting("real_die", False, "game-die", _("The app rolls")),
                self._setting("real_die", True, "raised-hand", _("Our own die")),
            ),
            _titled(
                _("The cards to draw"),
                self._setting("real_deck", False, "own-cards", _("The app draws")),
                self._setting("real_deck", True, "raised-hand", _("We draw real cards")),
            ),
        ]

    def _camera(self) -> list[Box]:
        devices = self.devices
        is_real = not devices.camera.practising and devices.settings.camera != "none"
        return [
            _titled(
                _("Where it is"),
                self._setting("setup", "auto", "sparkles", _("Camera: automatic")),
                self._setting("setup", "overhead", "world-map", _("Above the board")),
            ),
            _titled(
                "",
                self._setting("setup", "scanner", "own-cards", _("We show it the cards")),
                self._setting("setup", "none", "backhand-index-pointing-up", _("No camera")),
            ),
            _titled(
                _("What it sees"),
                self._option(
                    "camera-real", "camera", _("Real camera"), is_real, camera=devices.camera.real_one
                ),
                self._option(
                    "camera-practice",
                    "laptop",
                    _("Practice table"),
                    devices.camera.practising,
                    camera="practice",
                ),
            ),
            _titled(
                "",
                self._link("wizard", routes.Wizard(self.route.playing), "video-camera", _("Aim the camera")),
            ),
        ]

    def _sound(self) -> list[Box]:
        def dial(key: str, words: str) -> Box:
            return parents_volume(self.devices, key, words, self.refresh)

        return [
            _titled(_("Volume"), dial("volume", _("Now"))),
            _titled(
                "",
                self._setting("music", True, "musical-notes", _("With music")),
                self._setting("music", False, "shushing-face", _("No music")),
            ),
            _titled(_("How far the children can turn it"), dial("quietest", _("Quietest"))),
            _titled("", dial("loudest", _("Loudest"))),
        ]

    def _care(self) -> list[Box]:
        minutes = _("{count} min")
        return [
            _titled(
                "",
                self._link("doctor", routes.Doctor(), "stethoscope", _("Check-up")),
                self._link("children", routes.Children(), "child", _("Our children")),
                self._link("backup", routes.Backup(), "floppy-disk", _("Backup")),
            ),
            _titled("", self._link("parent-code", routes.ParentCode(), "key", _("Parent's code"))),
            _titled(
                _("A forgotten box switches off after"),
                *(
                    self._setting("off_minutes", count, None, minutes.format(count=count))
                    for count in (30, 60, 180)
                ),
                self._setting("off_minutes", 0, None, _("Never")),
            ),
        ]

    def _link(self, name: str, route: routes.Route, picture: str, words: str) -> Button:
        return Button(name, self.navigator.link(route), picture, words, colour=DUSK, points=18)

    def _setting(self, key: str, value: object, picture: str | None, words: str) -> Button:
        chosen = getattr(self.devices.settings, key) == value
        return self._option(f"{key}-{value}".lower(), picture, words, chosen, **{key: value})

    def _option(self, name: str, picture: str | None, words: str, chosen: bool, **settings: object) -> Button:
        def choose() -> None:
            self.devices.change(**settings)
            self.refresh()

        return Button(name, choose, picture, words, chosen=chosen, points=18)


def _titled(title: str, *controls: Any) -> Box:
    heading = sized(Text(title, 20, left=True), height=36) if title else None
    return sized(column(heading, row(*controls, gap=4), gap=2), height=70 + 38 * bool(title))
