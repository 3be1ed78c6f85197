"""A child's finished games, to move to another child or to remove."""

from functools import partial
from typing import Any

from companion.art.icons import badge
from companion.art.palette import PAPER
from companion.games import working_games
from companion.play.album import Play
from companion.play.names import child_name
from companion.play.results import Result
from companion.storage.family import GUEST, Child
from companion.ui import routes
from companion.ui.screens.album_page import AlbumPage
from companion.ui.theme import portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import square
from companion.ui.widgets.layout import Box, Plate, row, sized, space
from companion.ui.widgets.pages import Pages
from companion.ui.widgets.text import Text
from companion.words import _


def game_words(result: Result) -> str:
    game = working_games().get(result.game)
    title = _(game.title.text) if game else result.game
    return (
        _("{game}, mission {number}").format(game=title, number=result.mission) if result.mission else title
    )


class ChildGamesScreen(AlbumPage):
    title = "child-games"
    route: routes.ChildGames
    _list: Pages | None = None

    def build_page(self) -> list[Any]:
        page = self.album.page_of(self.route.child.id)
        plays = list(enumerate(page.plays if page else (), 1))
        rows, per_page = [partial(self._row, *play) for play in reversed(plays)], 8 if portrait() else 5
        shown = min(self._list.page if self._list else 0, max(len(rows) - 1, 0) // per_page)
        self._list = Pages(
            rows, per_page, first=shown, shape=7.7 if portrait() else 13, largest=60, at_top=True
        )
        heading = self.heading("game-die", child_name(self.route.child))
        return [heading, self._list if rows else Text(_("No game has been played to its end."), 24)]

    def _row(self, number: int, play: Play) -> Box:
        result = play.result
        others = ", ".join(part.name for part in result.parts if part.name and part.token != play.token)
        words = f"{number}. {game_words(result)}" + (f"\n{others}" if others else "")
        signs = sized(Art(badge(play.token)), 36), sized(Art("trophy") if play.won else space(), 30)
        move = routes.PickChild(_("Who played it?"), self.route.child.id, partial(self._move, play), True)
        remove = routes.Confirm(
            "wastebasket",
            _("Remove this game from everyone's album?"),
            partial(self._remove, result),
            _("You can take this back later, under Our children."),
        )
        return row(
            Plate(signs[0], Text(words, 18, left=True), signs[1], colour=PAPER, pad=6),
            square(f"move-{number}", self.navigator.link(move), "shuffle-tracks-button"),
            square(f"remove-{number}", self.navigator.link(remove), "wastebasket"),
            gap=5,
        )

    def _move(self, play: Play, child: Child) -> None:
        self.devices.family.meet([child] if child.id != GUEST else [])
        self.devices.family.move_game(play.result.id, play.token, child.id)
        self._save()

    def _remove(self, result: Result) -> None:
        self.devices.family.remove_game(result.id)
        self._save()

    def _save(self) -> None:
        self.devices.remember_family()
        self.refresh()
