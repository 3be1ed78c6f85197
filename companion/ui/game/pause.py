"""The pause: how to play, the settings, leaving a seat, and going home with the game kept."""

from functools import partial
from typing import Any

from companion.art.icons import badge
from companion.art.palette import LEAF
from companion.engine.events import LEAVE, Event
from companion.games.inputs import Answer, Signal
from companion.play.phrasebook import player_name
from companion.ui import routes
from companion.ui.game import routes as game_routes
from companion.ui.screen import Screen
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Tiles, sized
from companion.ui.widgets.volume import childrens_volume
from companion.words import _


class PauseScreen(Screen):
    name = "pause"
    route: game_routes.Pause

    def build(self) -> list[Any]:
        navigator, session, tile = self.navigator, self.route.session, partial(Button, vertical=True)
        edition, rules = session.setup.edition, [rule for rule, on in session.setup.options.items() if on]
        how_to, settings = routes.HowTo(session.game, edition, rules), routes.Settings(edition)
        tiles = [
            tile("resume", navigator.back, "play", _("Play on"), colour=LEAF),
            tile("how-to", partial(navigator.open, how_to), "open-book", _("How to play")),
            tile("settings", partial(navigator.open, settings), "gear", _("Settings")),
            tile(
                "seats",
                navigator.link(game_routes.Seats(session)),
                "busts-in-silhouette",
                _("Seats and help"),
            ),
            tile("home", self._go_home, "house", _("Finish later")),
        ]
        if not session.game.phrases.how_to:
            del tiles[1]
        if len(session.snapshot.turn.view.playing) > 2:
            leave = partial(navigator.swap, game_routes.Leave(session))
            tiles.append(tile("leave", leave, "waving-hand", _("Someone is leaving")))
        report = Button("report", self._report, "video-camera", _("Save a report"), points=16)
        return [
            self.heading("hourglass-not-done", _("Pause"), sized(report, width=170)),
            Tiles(tiles, shape=1.3),
            sized(childrens_volume(self.devices, self.refresh), 260, 56),
        ]

    def enter(self) -> None:
        self.devices.voice.hush()
        self.devices.camera.stop_watching()

    def _report(self) -> None:
        detail = _(
            "It holds the last half minute of the board, without the room, and the moves so far. "
            "Plug in a USB stick first, if you have one."
        )
        save = partial(self.navigator.open, game_routes.SaveReport(self.route.session))
        self.navigator.open(routes.Confirm("video-camera", _("Save a report?"), save, detail))

    def _go_home(self) -> None:
        self.route.session.handle(Signal.SAVE)
        if self.route.session.journal.fault:
            warning = _("This game could not be saved. Leave it all the same?")
            self.navigator.open(routes.Confirm("floppy-disk", warning, self.navigator.home))
        else:
            self.navigator.home()


class LeaveScreen(Screen):
    name = "leave"
    route: game_routes.Leave

    def build(self) -> list[Any]:
        players = self.route.session.setup.players
        tiles = [
            Button(
                f"leave-{seat}",
                partial(self._ask, seat),
                badge(players[seat].token),
                player_name(players[seat]),
                vertical=True,
            )
            for seat in self.route.session.snapshot.turn.view.playing
        ]
        return [self.heading("waving-hand", _("Who is leaving?")), Tiles(tiles, largest=190)]

    def _ask(self, seat: int) -> None:
        session = self.route.session
        player = session.setup.players[seat]

        def leave() -> None:
            session.handle(Answer(Event(LEAVE, seat), session.snapshot.turn.moment))

        text = _("{player} leaves, and the others play on?").format(player=player_name(player))
        self.navigator.swap(routes.Confirm(badge(player.token), text, leave))
