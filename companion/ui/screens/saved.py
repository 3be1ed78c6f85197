"""Every unfinished game, to go on with or to throw away."""

from functools import partial
from pathlib import Path
from typing import Any

from companion.art.icons import badge
from companion.art.palette import PAPER
from companion.engine.errors import BadInput
from companion.engine.events import ROLL
from companion.engine.match import Entry
from companion.games import find_game, working_games
from companion.storage import saves
from companion.storage.logformat import read_log
from companion.ui import routes
from companion.ui.screen import Screen
from companion.ui.theme import portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, column, row, sized
from companion.ui.widgets.pages import Pages
from companion.ui.widgets.text import Text
from companion.words import _


class SavedGamesScreen(Screen):
    name = "saved-games"

    def build(self) -> list[Any]:
        paths = self.devices.family.unfinished(working_games())
        tiles = [partial(self._tile, path) for path in paths]
        return [
            self.heading("floppy-disk", _("Unfinished games")),
            Pages(tiles, 6, shape=5 if portrait() else 4, largest=90),
        ]

    def _tile(self, path: Path) -> Box:
        try:
            log = read_log(path)
        except BadInput:
            faces: list[Any] = [Art("warning")]
        else:
            # How far a game has got tells it from another between the same players.
            rolls = sum(isinstance(line, Entry) and line.event.kind == ROLL for _number, line in log.lines)
            faces = [Art(badge(player.token)) for player in log.setup.players]
            faces.append(sized(column(Art("game-die"), Text(str(rolls), 18), gap=0), 40))
        game = Button(f"open-{path.stem}", partial(self.navigator.home, routes.Start(path)), colour=PAPER)
        title = find_game(saves.game_of(path, working_games())).title
        game.hold(sized(Art(title.picture), 64), row(*faces, gap=2))
        return row(game, square(f"discard-{path.stem}", partial(self._ask, path), "wastebasket"))

    def _ask(self, path: Path) -> None:
        def discard() -> None:
            self.devices.family.discard(path)
            self.devices.remember_family()
            self.refresh()

        way_back = _("You can take this back later, under Our children.")
        self.navigator.open(routes.Confirm("wastebasket", _("Throw this game away?"), discard, way_back))
