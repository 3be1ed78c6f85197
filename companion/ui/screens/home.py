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
        """The cover leads to the missions, and the button under it to the rulebook's game."""
        classic = partial(self._open, routes.Players, game)
        name, action = (
            (f"missions-{game.id}", partial(self._open, routes.Missions, game))
            if game.campaign
            else (f"new-{game.id}", classic)
        )
        cover = Button(name, action, colour=PAPER, vertical=True, pad=10)
        cover.hold(
            Art(game.cover() if game.cover else game.title.picture),
            sized(Text(_(game.title.text), 36), height=50),
        )
        below = (
            [Button(f"new-{game.id}", classic, "crown", _("Classic game"), points=18)]
            if game.campaign
            else []
        )
        if self.devices.family.has_played(game.id):
            again = Button(f"again-{game.id}", partial(self._again, game), colour=SUN, pad=6)
            badges = row(
                *(Art(badge(one.token)) for one in self.devices.family.lineup(game.id).players), gap=2
            )
            words = Text(_("Play again"), 20, left=bool(not below))
            again.hold(sized(Art("again"), 34), column(words, badges, gap=0) if below else row(words, badges))
            below.append(again)
        return column(cover, sized(row(*below), height=62)) if below else cover

    def _open(self, route: type[routes.Players], game: Game) -> None:
        self.navigator.open(route(self.context.seating(game)))

    def _again(self, game: Game) -> None:
        """After a mission that was won comes the next one."""
        from companion.play.album import album_if_ready

        seating = self.context.seating(game)
        if last := min(seating.lineup.mission, len(game.missions)):
            album = album_if_ready(self.devices.family)
            won = album is not None and last in album.missions_won(game.id)
            seating.mission = min(last + won, len(game.missions))
        start_lineup(self.context, seating)

    def _continue(self) -> Box | None:
        path = next(self.devices.family.unfinished(working_games()), None)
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
