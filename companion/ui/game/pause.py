"""The pause: how to play, the settings, leaving a seat, and going home with the game kept."""

from functools import partial
from typing import Any

from companion.art.icons import badge
from companion.art.palette import LEAF
from companion.engine.events import LEAVE, Event
from companion.games.inputs import Answer
from companion.play.phrasebook import player_name
from companion.speech.spoken import fill
from companion.ui import routes
from companion.ui.game import routes as game_routes
from companion.ui.game.leaving import leave_game
from companion.ui.screen import Screen
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Tiles, sized
from companion.ui.widgets.volume import childrens_volume
from companion.words import _


class PauseScreen(Screen):
    name = "pause"
    route: game_routes.Pause

    def build(self) -> list[Any]:
        navigator, running, tile = self.navigator, self.route.running, partial(Button, vertical=True)
        edition, rules = running.setup.edition, [rule for rule, on in running.setup.options.items() if on]
        rules += [f"mission-{running.setup.mission}"] if running.setup.mission else []
        how_to, settings = routes.HowTo(running.game, edition, rules), routes.Settings(edition)
        call_bedtime = partial(navigator.as_parent, self._toggle_bedtime, _("One last game"))
        is_last = self.devices.bedtime.is_called
        tiles = [
            tile("resume", navigator.back, "play", _("Play on"), colour=LEAF),
            tile("how-to", partial(navigator.open, how_to), "open-book", _("How to play")),
            tile("settings", partial(navigator.open, settings), "gear", _("Settings")),
            tile(
                "seats",
                navigator.link(game_routes.Seats(running)),
                "busts-in-silhouette",
                _("Seats and help"),
            ),
            tile("recap", navigator.link(routes.Recap(running)), "world-map", _("Where were we?")),
            tile("last-game", call_bedtime, "sleeping-face", _("One last game"), chosen=is_last),
            tile("home", partial(leave_game, navigator, running), "house", _("Finish later")),
        ]
        if not running.game.phrases.how_to:
            del tiles[1]
        if len(running.snapshot.turn.view.playing) > 2:
            leave = partial(navigator.swap, game_routes.Leave(running))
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

    def _toggle_bedtime(self) -> None:
        if self.devices.bedtime.is_called:
            self.devices.bedtime.call_off()
        else:
            self.devices.bedtime.one_last_game()
            self.devices.say(_("This is our last game, and then it is time for bed."))
        self.refresh()

    def _report(self) -> None:
        detail = _(
            "It holds the last half minute of the board, without the room, and the moves so far. "
            "Plug in a USB stick first, if you have one."
        )
        save = partial(self.navigator.open, game_routes.SaveReport(self.route.running))
        self.navigator.open(routes.Confirm("video-camera", _("Save a report?"), save, detail))


class LeaveScreen(Screen):
    name = "leave"
    route: game_routes.Leave

    def build(self) -> list[Any]:
        players = self.route.running.setup.players
        tiles = [
            Button(
                f"leave-{seat}",
                partial(self._ask, seat),
                badge(players[seat].token),
                player_name(players[seat]),
                vertical=True,
            )
            for seat in self.route.running.snapshot.turn.view.playing
        ]
        return [self.heading("waving-hand", _("Who is leaving?")), Tiles(tiles, largest=190)]

    def _ask(self, seat: int) -> None:
        running = self.route.running
        player = running.setup.players[seat]

        def leave() -> None:
            running.send(Answer(Event(LEAVE, seat), running.snapshot.turn.revision))

        text = fill(_("{player}, are you leaving? The others will play on."), player=player_name(player))
        self.navigator.swap(routes.Confirm(badge(player.token), text, leave))
