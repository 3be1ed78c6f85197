"""What each child has played, won and found."""

import contextlib
from functools import partial
from typing import Any

from companion.art.files import picture_file
from companion.art.icons import badge, icon
from companion.art.palette import PAPER
from companion.engine.errors import BadInput
from companion.engine.events import TOKENS, Player
from companion.play.keepsakes import Page, pages
from companion.play.phrasebook import player_name
from companion.storage import album
from companion.ui import routes
from companion.ui.screen import Context, Screen
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Plate, row, sized, space
from companion.ui.widgets.pages import Pages
from companion.ui.widgets.text import Text
from companion.words import _

_MM = 20


class AlbumScreen(Screen):
    name = "album"

    def __init__(self, context: Context, route: routes.Album) -> None:
        super().__init__(context, route)
        self._empty = _("Play a game to the end, and your album begins!")
        try:
            self._pages = [page for page in pages(album.load().values()) if page.player.token in TOKENS]
        except BadInput as problem:
            self._pages, self._empty = [], str(problem)
        whose = route.whose or Player("")
        self._shown = next((n for n, page in enumerate(self._pages) if page.is_of(whose)), 0)

    def build(self) -> list[Any]:
        heading = self.heading("framed-picture", _("Our album"))
        if not self._pages:
            return [
                heading,
                Plate(space(), Art("framed-picture"), Text(self._empty, 26), space(), vertical=True),
            ]
        page = self._pages[self._shown]
        tabs = [
            partial(
                Button,
                f"child-{n}",
                partial(self._show, n),
                badge(one.player.token),
                colour=DUSK,
                chosen=one is page,
                pad=5,
            )
            for n, one in enumerate(self._pages)
        ]
        children = Pages(tabs, 6)
        children.turn_to(self._shown // 6)
        name = Text(player_name(page.player), 28, left=True)
        counts = (("game-die", page.played), ("trophy", page.won))
        tally = row(
            name, *(sized(row(Art(sign), Text(str(count), 30, left=True)), 110) for sign, count in counts)
        )
        found = Pages(
            [partial(_sticker, picture) for picture in page.found], 20 if portrait() else 16, largest=110
        )
        sheet = Plate(
            sized(tally, height=48), found if page.found else Art("sports-medal"), colour=PAPER, vertical=True
        )
        return [heading, sized(children, height=60 if len(tabs) <= 6 else 116), sheet]

    def enter(self) -> None:
        self.devices.say(*_told(self._pages[self._shown]) if self._pages else [self._empty])

    def _show(self, shown: int) -> None:
        self._shown = shown
        self.refresh()
        self.enter()


def _told(page: Page) -> list[str]:
    played = (
        _("{player} has played one game.") if page.played == 1 else _("{player} has played {count} games.")
    )
    won = (
        _("One win!")
        if page.won == 1
        else _("{count} wins!")
        if page.won
        else _("Your first win is on its way!")
    )
    return [played.format(player=player_name(page.player), count=page.played), won.format(count=page.won)]


def _sticker(name: str) -> Art:
    with contextlib.suppress(BadInput):
        return Art(picture_file(album.folder() / name, _MM))
    return Art(icon("star"))
