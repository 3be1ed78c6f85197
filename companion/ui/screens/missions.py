"""Choosing a mission. Each win opens the next."""

from typing import Any

from companion.art.palette import PAPER
from companion.ui import routes
from companion.ui.screens.album_page import AlbumPage
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Plate, row, sized
from companion.ui.widgets.mission_map import MissionMap
from companion.words import _


class MissionsScreen(AlbumPage):
    title = "missions"
    route: routes.Missions
    _all_open = False

    @property
    def _next(self) -> int:
        game = self.route.seating.game
        return self.album.next_mission(game.id, len(game.missions))

    @property
    def _last_open(self) -> int:
        return len(self.route.seating.game.missions) if self._all_open else self._next

    def build_page(self) -> list[Any]:
        game = self.route.seating.game
        assert game.campaign
        sealed = self._last_open < len(game.missions)
        key = square("open-all", self._ask_to_open, "key") if sealed else None
        path = MissionMap(game.missions, self.album.missions_won(game.id), self._last_open, self._pick)
        classic = Button("classic", lambda: self._pick(0), "crown", _("Classic game: one winner"))
        return [
            self.heading(game.campaign.title.picture, _(game.campaign.title.text), key),
            Plate(path, colour=PAPER, pad=4),
            sized(row(classic.centred()), height=54),
        ]

    def introduce(self) -> None:
        self.devices.say(_("You all play together. Choose a mission!"))

    def lit(self) -> set[str]:
        return set() if self.name == "busy" else {"end"}

    def pressed(self, button: str) -> None:
        if button in self.lit():
            self._pick(self._next)

    def _pick(self, number: int) -> None:
        seating = self.route.seating
        if number > self._last_open:
            self.devices.say(_("This envelope is sealed. Win the mission before it to open it."))
        else:
            seating.mission, seating.more_time = number, False
            self.navigator.open(routes.Players(seating))

    def _ask_to_open(self) -> None:
        self.navigator.as_parent(self._open_all, _("Open every envelope for now?"))

    def _open_all(self) -> None:
        self._all_open = True
        self.refresh()
