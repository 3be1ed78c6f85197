"""The first screen: the games, and the way back into one."""

from functools import partial
from typing import Any

from companion.art.icons import badge
from companion.art.palette import LEAF, PAPER, SUN
from companion.games import GAME_IDS, find_game
from companion.games.spec import Game
from companion.storage import saves
from companion.ui import covers
from companion.ui.screen import Screen
from companion.ui.screens.message import ConfirmScreen
from companion.ui.screens.starting import lineup_for, resume_game, start_lineup
from companion.ui.theme import TOUCH
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, along, column, row, sized, space
from companion.ui.widgets.text import Text
from companion.words import _


class HomeScreen(Screen):
    name = "home"

    def build(self) -> list[Any]:
        top = row(
            sized(Art("crescent-moon"), 44),
            Text(_("What shall we play?"), 30, left=True),
            square("settings", self._settings, "gear"),
            square("switch-off", self._ask_to_switch_off, "electric-plug"),
        )
        games = [self._game(find_game(game_id)) for game_id in GAME_IDS]
        return [sized(top, height=TOUCH), along(*games), self._continue()]

    def _game(self, game: Game) -> Box:
        cover = Button(f"new-{game.id}", partial(self._set_up, game), colour=PAPER, vertical=True, pad=10)
        cover.hold(
            Art(covers.cover(game.id, game.title.picture)), sized(Text(_(game.title.text), 36), height=56)
        )
        if game.id not in self.app.devices.family.lineups:
            return cover
        lineup = lineup_for(self.app, game)
        again = Button(f"again-{game.id}", partial(start_lineup, self.app, game, lineup), colour=SUN)
        badges = row(*(Art(badge(player.token)) for player in lineup.players), gap=2)
        again.hold(sized(Art("again"), 34), Text(_("Play again"), 22, left=True), badges)
        return column(cover, sized(again, height=60))

    def _continue(self) -> Box | None:
        paths = [path for path in saves.unfinished() if saves.game_of(path) in GAME_IDS]
        if not paths:
            return None
        title = find_game(saves.game_of(paths[0])).title
        latest = Button("continue", partial(resume_game, self.app, paths[0]), "play", colour=LEAF)
        latest.hold(
            space(),
            sized(latest.children[0], 40),
            sized(Text(_("Continue"), 30), 170),
            sized(Art(title.picture), 52),
            space(),
        )
        return sized(row(latest, square("saved-games", self._saved_games, "floppy-disk")), height=68)

    def _set_up(self, game: Game) -> None:
        from companion.ui.screens.players import PlayersScreen

        self.app.open(PlayersScreen(self.app, game))

    def _saved_games(self) -> None:
        from companion.ui.screens.saved import SavedGamesScreen

        self.app.open(SavedGamesScreen(self.app))

    def _settings(self) -> None:
        from companion.ui.screens.settings import SettingsScreen

        self.app.open(SettingsScreen(self.app))

    def _ask_to_switch_off(self) -> None:
        self.app.open(
            ConfirmScreen(
                self.app, "electric-plug", _("Switch off?"), self._switch_off, _("Every game is saved.")
            )
        )

    def _switch_off(self) -> None:
        if self.app.launch.mock_pins:  # a laptop is not ours to shut down
            self.app.stop()
        else:
            from companion.ui.screens.good_night import GoodNightScreen

            self.app.open(GoodNightScreen(self.app))
