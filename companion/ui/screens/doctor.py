"""The check-up: what the app can tell by itself, each fault with its remedy, and the way to the trials."""

import threading
from dataclasses import replace
from functools import partial
from typing import Any

from companion.art.icons import tick
from companion.art.palette import BERRY, LEAF, PAPER
from companion.health.checks import TRIALS, Check, run_checks
from companion.health.remedies import explain
from companion.ui import routes
from companion.ui.screen import Context, Screen
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Plate, Tiles, along, column, row, sized, space
from companion.ui.widgets.text import Text
from companion.words import _

_PICTURES = {
    "screen": "desktop-computer",
    "camera": "camera",
    "buttons": "yellow-circle",
    "sound": "speaker-high-volume",
    "storage": "floppy-disk",
    "settings": "gear",
    "power": "electric-plug",
}


class DoctorScreen(Screen):
    name = "doctor"
    poll_every = 2

    def __init__(self, context: Context, route: routes.Doctor) -> None:
        super().__init__(context, route)
        self.checks: list[Check] = []
        self.verdicts: dict[str, Check] = {}
        """By the name of each trial that was done."""
        self._chosen: str | None = None
        self._checking = False

    def build(self) -> list[Any]:
        parts = [
            self._tile(check.check, _PICTURES[check.check], _(check.check).capitalize(), check)
            for check in self.checks
        ]
        trials = [
            self._tile(f"try-{part}", picture, _(label), self.verdicts.get(f"try-{part}"), part)
            for part, (picture, label) in TRIALS.items()
        ]
        turn = square("rotation", self.navigator.link(routes.Rotation()), "counterclockwise-arrows-button")
        found = Tiles(parts, shape=1.2, gap=6)
        return [
            self.heading("stethoscope", _("Check-up"), turn),
            along(
                sized(found, height=190 if len(parts) > 6 else 230) if portrait() else sized(found, 400),
                self._report(),
            ),
            sized(Text(_("Now try each part yourself:"), 18, left=True), height=24),
            sized(Tiles(trials, shape=1.5, gap=6), height=206 if portrait() else 100),
        ]

    def enter(self) -> None:
        devices = self.devices
        if devices.camera.is_there and not devices.camera.practising:
            devices.camera.watch(lambda _frame: None)
        self.poll()

    def leave(self) -> None:
        self.devices.camera.stop_watching()

    def _tile(self, key: str, picture: str, words: str, check: Check | None, trial: str = "") -> Button:
        action = (
            self.navigator.link(routes.Trial(trial, self._tried)) if trial else partial(self._choose, key)
        )
        failed = check is not None and not check.ok
        tile = Button(
            key if trial else f"check-{key}",
            action,
            colour=BERRY if failed else PAPER if trial else DUSK,
            vertical=True,
            pad=6,
        )
        mark = check and sized(Art("warning" if failed else tick()), 30, 30)
        tile.hold(row(Art(picture), mark, gap=0), sized(Text(words, 16), height=24))
        return tile

    def _report(self) -> Plate:
        """The chosen part, or else the first that has a fault."""
        known = {check.check: check for check in self.checks} | self.verdicts
        check = known.get(self._chosen or "") or next(
            (check for check in known.values() if not check.ok), None
        )
        if check is None:
            picture, words = (
                ("thumbs-up", _("I find nothing wrong."))
                if known
                else ("hourglass-not-done", _("One moment…"))
            )
            return Plate(space(), sized(Art(picture), height=90), Text(words, 26), vertical=True, pad=12)
        remedy = Text(check.fix, 19, bold=False) if check.fix else None
        return Plate(column(Text(check.detail, 22), remedy, gap=2), edge=LEAF if check.ok else BERRY, pad=14)

    def _choose(self, key: str) -> None:
        self._chosen = key
        self.refresh()

    def _tried(self, part: str, fault: tuple[str, str] | None) -> None:
        """One trial leads to the next, until one fails."""
        name, words = f"try-{part}", explain(*fault) if fault else ("",)
        self.verdicts[name] = Check(name, fault is None, *words)
        self._chosen = name if fault else None
        later = list(TRIALS)[list(TRIALS).index(part) + 1 :]
        if fault or not later:
            self.navigator.back()
        else:
            self.navigator.swap(routes.Trial(later[0], self._tried))

    def poll(self) -> None:
        devices = self.devices
        if self._checking or self.idle.dozing:
            return
        self._checking = True
        settings = (
            replace(devices.settings, camera="practice") if devices.camera.practising else devices.settings
        )
        feed = devices.camera.feed if devices.camera.is_there and not devices.camera.practising else None

        def work() -> None:  # a worn memory card can take seconds over one write
            checks = run_checks(settings, panel=devices.panel, feed=feed, voice=devices.voice, screen=True)
            devices.post(partial(self._checked, checks))

        threading.Thread(target=work, name="doctor", daemon=True).start()

    def _checked(self, checks: list[Check]) -> None:
        def gist(checks: list[Check]) -> list[Check]:
            """The checks without their changing figures, so that the page is not rebuilt under a finger."""
            return [check._replace(detail="") if check.check == "storage" else check for check in checks]

        self._checking, before, self.checks = False, self.checks, checks
        if gist(before) != gist(checks) and self.in_view:
            self.refresh()
