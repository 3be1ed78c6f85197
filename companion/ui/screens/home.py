"""The first screen: the games, and the way back into one."""

from functools import partial
from typing import Any

from companion.art.icons import badge
from companion.art.palette import LEAF, PAPER, SUN
from companion.games import find_game, working_games
from companion.games.spec import Game
from companion.storage import saves
from companion.ui import routes
from companion.ui.pace import after_drawing
from companion.ui.screen import Screen
from companion.ui.starting import start_lineup
from companion.ui.theme import TOUCH
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, along, column, row, sized, space
from companion.ui.widgets.text import Text
from companion.words import _


class HomeScreen(Screen):
    name = "home"

    def build(self) -> list[Any]:
        off = routes.SwitchOff("electric-plug", _("Switch off?"), self._switch_off, _("Every game is saved."))
        top = row(
            sized(Art("crescent-moon"), 44),
            Text(_("What shall we play?"), 30, left=True),
            square("album", self.navigator.link(routes.Album()), "framed-picture"),
            square("settings", self.navigator.link(routes.Settings()), "gear"),
            square("switch-off", self.navigator.link(off), "electric-plug"),
        )
        games = [self._game(game) for game in working_games().values()]
        return [sized(top, height=TOUCH), along(*games), self._continue()]

    def enter(self) -> None:
        after_drawing(lambda: self.devices.say(_("What shall we play?")) if self.in_view else None)

    def _game(self, game: Game) -> Box:
        seating = self.context.seating(game)
        choose = self.navigator.link(routes.Players(seating))
        cover = Button(f"new-{game.id}", choose, colour=PAPER, vertical=True, pad=10)
        cover.hold(
            Art(game.cover() if game.cover else game.title.picture),
            sized(Text(_(game.title.text), 36), height=56),
        )
        if game.id not in self.devices.family.lineups:
            return cover
        again = Button(f"again-{game.id}", partial(start_lineup, self.context, seating), colour=SUN)
        badges = row(*(Art(badge(player.token)) for player in seating.lineup.players), gap=2)
        again.hold(sized(Art("again"), 34), Text(_("Play again"), 22, left=True), badges)
        return column(cover, sized(again, height=60))

    def _continue(self) -> Box | None:
        path = next(saves.unfinished(working_games()), None)
        if path is None:
            return None
        title = find_game(saves.game_of(path, working_games())).title
        latest = Button("continue", partial(self.navigator.home, routes.Start(path)), "play", colour=LEAF)
        latest.hold(
            space(),
            sized(latest.children[0], 40),
            sized(Text(_("Continue"), 30), 170),
            sized(Art(title.picture), 52),
            space(),
        )
        others = square("saved-games", self.navigator.link(routes.SavedGames()), "floppy-disk")
        return sized(row(latest, others), height=68)

    def _switch_off(self) -> None:
        if self.launch.mock_pins:  # a laptop is not ours to shut down
            self.navigator.quit()
        else:
            self.navigator.open(routes.GoodNight())
