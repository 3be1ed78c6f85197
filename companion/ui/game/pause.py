"""The pause: how to play, the settings, leaving a seat, and going home with the game kept."""

from functools import partial
from typing import TYPE_CHECKING, Any

from companion.art.icons import badge
from companion.art.palette import LEAF
from companion.engine.events import LEAVE, Event
from companion.play.phrasebook import player_name
from companion.ui import routes
from companion.ui.game import routes as game_routes
from companion.ui.screen import Context, Screen
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Tiles, sized
from companion.ui.widgets.volume import volume_row
from companion.words import _

if TYPE_CHECKING:
    from companion.ui.game.screen import GameScreen


class PauseScreen(Screen):
    name = "pause"

    def __init__(self, context: Context, route: game_routes.Pause) -> None:
        super().__init__(context, route)
        self._game: GameScreen = route.game

    def build(self) -> list[Any]:
        navigator, tile = self.navigator, partial(Button, vertical=True)
        tiles = [
            tile("resume", navigator.back, "play", _("Play on"), colour=LEAF),
            tile(
                "how-to",
                lambda: navigator.open(routes.HowTo(self._game.session.game)),
                "open-book",
                _("How to play"),
            ),
            tile(
                "settings",
                lambda: navigator.open(routes.Settings(self._game.table.setup.edition)),
                "gear",
                _("Settings"),
            ),
            tile("home", self._go_home, "house", _("Finish later")),
        ]
        if len(self._game.table.view.playing) > 2:
            tiles.append(
                tile(
                    "leave",
                    lambda: navigator.swap(game_routes.Leave(self._game)),
                    "waving-hand",
                    _("Someone is leaving"),
                )
            )
        report = Button("report", self._report, "video-camera", _("Save a report"), points=16)
        return [
            self.heading("hourglass-not-done", _("Pause"), sized(report, width=170)),
            Tiles(tiles, shape=1.3),
            sized(volume_row(self.devices, self.refresh), height=56),
        ]

    def enter(self) -> None:
        self.devices.voice.hush()
        self.devices.stop_watching()

    def _report(self) -> None:
        from companion.ui.game.report import ask_to_report  # it loads OpenCV

        ask_to_report(self.navigator, self._game.session, self._game.troubles)

    def _go_home(self) -> None:
        journal = self._game.session.journal
        journal.flush()
        if journal.trouble:
            warning = _("This game could not be saved. Leave it all the same?")
            self.navigator.open(routes.Confirm("floppy-disk", warning, self.navigator.home))
        else:
            self.navigator.home()


class LeaveScreen(Screen):
    name = "leave"

    def __init__(self, context: Context, route: game_routes.Leave) -> None:
        super().__init__(context, route)
        self._table = route.game.table

    def build(self) -> list[Any]:
        players = self._table.setup.players
        tiles = [
            Button(
                f"leave-{seat}",
                partial(self._ask, seat),
                badge(players[seat].token),
                player_name(players[seat]),
                vertical=True,
            )
            for seat in self._table.view.playing
        ]
        return [self.heading("waving-hand", _("Who is leaving?")), Tiles(tiles, largest=190)]

    def _ask(self, seat: int) -> None:
        player, leave = self._table.setup.players[seat], partial(self._table.tap, Event(LEAVE, seat))
        text = _("{player} leaves, and the others play on?").format(player=player_name(player))
        self.navigator.swap(routes.Confirm(badge(player.token), text, leave))
