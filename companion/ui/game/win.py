"""The end of a game: the winner, the story, and a rematch."""

from functools import partial
from typing import Any

from companion.art.palette import LEAF, PAPER, WHITE
from companion.art.scene import Mark, Scene, Sprite, Trail
from companion.engine.events import Note
from companion.engine.rules import Undo
from companion.games.inputs import GoBack
from companion.games.snapshot import Line
from companion.play.seats import from_the_start
from companion.ui import routes
from companion.ui.game import routes as game_routes
from companion.ui.game.correct import take_back
from companion.ui.game.leaving import leave_game
from companion.ui.routes import Leaf
from companion.ui.screen import Context, Screen
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.film import Film
from companion.ui.widgets.layout import Plate, along, column, row, sized, weighted
from companion.ui.widgets.map import MapView
from companion.ui.widgets.text import Text
from companion.words import _


class WinScreen(Screen):
    name = "win"

    def __init__(self, context: Context, route: game_routes.Win) -> None:
        super().__init__(context, route)
        self._running, self._presenter = route.running, route.running.presenter
        self._turn = self._presenter.turn
        assert self._presenter.outcome
        self._outcome = self._presenter.outcome

    def build(self) -> list[Any]:
        self._film = Film(self._presenter.finale())
        headline = sized(Text(self._running.phrasebook.cheer(self._outcome), 40), height=56)
        edge = self._presenter.colour(self._outcome.winner)
        page = Plate(self._film, headline, colour=PAPER, edge=edge, vertical=True, gap=0, pad=10)
        if praise := [self._kind_word(seat, line) for seat, line in self._running.snapshot.praise]:
            page = along(weighted(page, 1.25), column(*praise, gap=4))
        album = self.navigator.link(routes.Album(self._running.setup.players[self._outcome.winner or 0]))
        tools = [
            square("home", partial(leave_game, self.navigator, self._running), "house"),
            square("album", album, "framed-picture"),
        ]
        if self._turn.undo is not Undo.NEVER:
            tools.append(square("undo", self._undo, "undo"))
        story = Button("story", self._tell_story, "open-book", _("Our story"), points=22)
        again = Button("rematch", self._rematch, "again", _("Play again"), colour=LEAF, points=22)
        ways = [story.centred() if self._running.game.story else None, again.centred()]
        if portrait():
            return [page, sized(row(*tools, ways[0]), height=60), sized(again, height=68)]
        return [page, sized(row(*tools, *ways), height=72)]

    def enter(self) -> None:
        if not self.launch.fast:
            self._film.play()

    def _kind_word(self, seat: int, line: Line) -> Plate:
        who, words = sized(Art(self._presenter.badge(seat)), 44), Text(line.text, 20, left=True)
        return Plate(who, words, colour=DUSK, pad=5)

    def _undo(self) -> None:
        self.navigator.back()
        take_back(self.navigator, self._running, GoBack(self._turn.moment))

    def _rematch(self) -> None:
        setup = self._running.setup
        still_here = tuple(from_the_start(setup.players[seat]) for seat in self._turn.view.playing)
        leave_game(self.navigator, self._running, routes.Start(setup._replace(players=still_here)))

    def _tell_story(self) -> None:
        running = self._running
        assert running.game.story
        notes = running.game.story(running.history())
        told = running.phrasebook.told(notes)
        leaves = [Leaf(line.text, partial(self._illustration, note, line)) for note, line in told]
        self.navigator.open(routes.Book("story", _("Our story"), leaves))

    def _illustration(self, note: Note, line: Line) -> Any:
        presenter, art, board = self._presenter, self._presenter.art, self._running.setup.edition.board
        picture = Art(presenter.line_picture(line, note))
        cast = [picture, None if note.seat is None else Art(presenter.badge(note.seat))]
        route = str(note.details.get("route") or note.details.get("cell") or "").split(",")
        if not (board and art.board and route[0]):
            return row(*cast, pad=16)
        where = MapView(board, art.board)
        who = [] if note.seat is None else [Sprite(presenter.badge(note.seat), route[-1], 1.1)]
        where.show(Scene((), [Trail(route, WHITE)], [Mark(route[-1])], who, route, route))
        return along(weighted(where, 2), row(*cast) if portrait() else column(*cast))
