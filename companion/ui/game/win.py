"""The end of a game: the winner, the story, and a rematch."""

from functools import partial
from typing import TYPE_CHECKING, Any

from companion.art.palette import LEAF, PAPER, WHITE
from companion.art.scene import Mark, Scene, Sprite, Trail
from companion.engine.events import Note
from companion.engine.rules import Undo
from companion.play.phrasebook import Line, player_name
from companion.ui import routes
from companion.ui.game import routes as game_routes
from companion.ui.routes import Leaf
from companion.ui.screen import Context, Screen
from companion.ui.theme import portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Plate, Tiles, along, column, row, sized, weighted
from companion.ui.widgets.map import MapView
from companion.ui.widgets.text import Text
from companion.words import _

if TYPE_CHECKING:
    from companion.ui.game.screen import GameScreen


class WinScreen(Screen):
    name = "win"

    def __init__(self, context: Context, route: game_routes.Win) -> None:
        super().__init__(context, route)
        game: GameScreen = route.game
        self._game, self._table, self._presenter = game, game.table, game.presenter
        self._winner = self._table.view.winner or 0
        self._greeted = False

    def build(self) -> list[Any]:
        hero = weighted(column(Art("crown"), weighted(Art(self._presenter.badge(self._winner)), 2), gap=0), 2)
        prizes = Tiles([Art(picture) for picture in self._presenter.prizes()])
        cheers = weighted(row(Art("party-popper"), hero, Art("sparkles")), 1.1 if portrait() else 1)
        party = along(cheers, weighted(prizes, 0.6 if portrait() else 1), gap=16)
        edge = self._presenter.colour(self._winner)
        page = Plate(
            weighted(party, 3), Text(self._headline(), 48), colour=PAPER, edge=edge, vertical=True, pad=16
        )
        tools = [square("home", self.navigator.home, "house")]
        if self._table.undo_guard() is not Undo.NEVER:
            tools.append(square("undo", self._undo, "undo"))
        story = Button("story", self._tell_story, "open-book", _("Our story"), points=22)
        again = Button("rematch", self._rematch, "again", _("Play again"), colour=LEAF, points=22)
        return [page, sized(row(*tools, story.centred(), again.centred()), height=72)]

    def enter(self) -> None:
        devices, game_id = self.devices, self._table.game.id
        devices.stop_watching()
        if self._greeted:
            return
        self._greeted = True
        devices.voice.effect("win")
        devices.say(self._headline())
        if self._game.announcer.guided and (lineup := devices.family.lineups.get(game_id)):
            devices.family.lineups[game_id] = lineup._replace(guided=False)
            devices.remember_family()

    def _headline(self) -> str:
        return _("{player} wins!").format(player=player_name(self._table.setup.players[self._winner]))

    def _undo(self) -> None:
        self.navigator.back()
        self._game.undo()

    def _rematch(self) -> None:
        setup = self._table.setup
        still_here = tuple(setup.players[seat] for seat in self._table.view.playing)
        self.navigator.home(routes.Start(setup._replace(players=still_here)))

    def _tell_story(self) -> None:
        phrasebook = self._game.announcer.phrasebook
        told = [(note, phrasebook.line(note)) for note in self._table.game.story(self._table.history())]
        leaves = [Leaf(line.text, partial(self._illustration, note, line)) for note, line in told if line]
        self.navigator.open(routes.Book("story", _("Our story"), leaves))

    def _illustration(self, note: Note, line: Line) -> Any:
        presenter, art, board = self._presenter, self._game.session.art, self._table.setup.edition.board
        hideout = art.pieces.get(f"hideout-{note.details.get('hideout')}")
        picture = presenter.card(line.card) if line.card else hideout.picture if hideout else line.picture
        cast = [Art(picture), None if note.seat is None else Art(presenter.badge(note.seat))]
        route = str(note.details.get("route") or note.details.get("cell") or "").split(",")
        if not (board and art.board and route[0]):
            return row(*cast, pad=16)
        where = MapView(board, art.board)
        who = [] if note.seat is None else [Sprite(presenter.badge(note.seat), route[-1], 1.1)]
        where.show(Scene((), [Trail(route, WHITE)], [Mark(route[-1])], who, route, route))
        return along(weighted(where, 2), row(*cast) if portrait() else column(*cast))
