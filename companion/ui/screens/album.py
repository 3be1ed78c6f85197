"""Each child's album: stickers, what they have found, badges, and the missions."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import Any

from companion.art import album as art
from companion.art.palette import PAPER
from companion.games import working_games
from companion.games.spec import Game
from companion.play import rewards
from companion.play.album import Page
from companion.play.collection import Slot, sheets
from companion.play.names import child_name
from companion.speech.spoken import fill
from companion.ui import routes
from companion.ui.screen import Context
from companion.ui.screens.album_page import AlbumPage
from companion.ui.theme import DUSK, TOUCH, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.children import child_picture
from companion.ui.widgets.layout import Box, Plate, Tiles, row, sized, space
from companion.ui.widgets.mission_map import MissionMap
from companion.ui.widgets.pages import Pages
from companion.ui.widgets.text import Text
from companion.words import _

_STICKERS, _SLOTS = 24, 48
"""On one page."""


class AlbumScreen(AlbumPage):
    title = "album"

    def __init__(self, context: Context, route: routes.Album) -> None:
        super().__init__(context, route)
        family, whose = self.devices.family, route.whose
        self._child = family.resolve(family.children_of([whose])[0]) if whose else None
        self._part = "stickers"

    @property
    def _page(self) -> Page:
        return self.album.page_of(self._child) or self.album.pages[0]

    def build_page(self) -> list[Any]:
        edit = square("children", self.navigator.link(routes.Children()), "pencil")
        if not self.album.pages:
            note = Plate(space(), Art("framed-picture"), Text(self._empty(), 26), space(), vertical=True)
            return [self.heading("framed-picture", _("Our album"), edit), note]
        parts = self._parts()
        tabs = [
            Button(
                f"part-{name}",
                partial(self._turn_to, name),
                picture,
                colour=DUSK,
                chosen=name == self._part,
                pad=6,
            )
            for name, (picture, _build) in parts.items()
        ]
        return [
            sized(row(square("back", self.navigator.back, "back"), self._children(), edit), height=TOUCH + 2),
            Plate(*parts[self._part][1](), colour=PAPER, vertical=True, gap=4),
            sized(Tiles(tabs, 1.3 if portrait() else 2, gap=6), height=TOUCH + 2),
        ]

    def introduce(self) -> None:
        if not self.album.pages:
            self.devices.say(self._empty())
            return
        told = fill(_("{player}, here is your album!"), player=child_name(self._page.child))
        self.devices.say(told if self._page.played else _("Every game gives you a sticker."))

    def _empty(self) -> str:
        return _("Play a game to the end, and your album begins!")

    def _parts(self) -> dict[str, tuple[Any, Callable[[], list[Any]]]]:
        """The picture on each tab, and what builds its page."""
        parts: dict[str, tuple[Any, Callable[[], list[Any]]]] = {
            "stickers": ("unicorn", self._stickers),
            "badges": (art.medal("star", True), self._badges),
        }
        for game in working_games().values():
            parts[f"finds-{game.id}"] = game.title.picture, partial(self._finds, game)
            if game.campaign:
                parts[f"missions-{game.id}"] = (
                    art.on_envelope(game.title.picture),
                    partial(self._missions, game),
                )
        return parts

    def _children(self) -> Box:
        """As many as fit, and an arrow to the next few."""
        pages, most = self.album.pages, 5 if portrait() else 10
        room = most if len(pages) <= most else most - 1
        first = pages.index(self._page) // room * room
        named = len(pages) <= (3 if portrait() else 7)
        roomy = len(pages) <= (2 if portrait() else 4)
        tabs = [
            Button(
                f"child-{n}",
                partial(self._show, page.child.id),
                child_picture(page.child),
                (child_name(page.child) if roomy else page.child.name) if named else "",
                colour=DUSK,
                chosen=page is self._page,
                points=20 if roomy else 14,
                pad=5,
            )
            for n, page in list(enumerate(pages))[first : first + room]
        ]
        later = pages[first + room if first + room < len(pages) else 0].child.id
        more = square("more-children", partial(self._show, later), "next") if len(pages) > room else None
        return row(*tabs, more, gap=6)

    def _headline(self, *counts: tuple[str, object]) -> Box:
        signs = (
            sized(row(sized(Art(sign), 34), Text(str(count), 24, left=True)), 125) for sign, count in counts
        )
        return sized(row(Text(child_name(self._page.child), 26, left=True), *signs), height=38)

    def _stickers(self) -> list[Any]:
        page = self._page

        def tile(play: int) -> Art:
            return Art(art.sticker(rewards.sticker(page, play)) if play < page.played else art.no_sticker())

        places = ceil(max(page.played, 1) / _STICKERS) * _STICKERS
        stickers = Pages([partial(tile, play) for play in range(places)], _STICKERS, first=-1, gap=4)
        return [self._headline(("game-die", page.played), *[("trophy", page.won)] * bool(page.won)), stickers]

    def _badges(self) -> list[Any]:
        earned = rewards.badges(self._page.plays)
        tiles = [
            Button(
                f"badge-{n}",
                partial(self._explain, badge, badge in earned),
                art.medal(badge.picture, badge in earned),
                colour=PAPER,
                pad=0,
            )
            for n, badge in enumerate(rewards.BADGES)
        ]
        self._caption = Text(_("Touch a badge to hear how to earn it."), 20, bold=False)
        count = ("sports-medal", f"{len(earned)} / {len(tiles)}")
        return [self._headline(count), Tiles(tiles, gap=4), sized(self._caption, height=52)]

    def _explain(self, badge: rewards.Badge, earned: bool) -> None:
        self._caption.show(f"{_(badge.title)}\n{_(badge.how)}")
        self.devices.say(_(badge.title), _("You have this one!") if earned else "", _(badge.how))

    def _finds(self, game: Game) -> list[Any]:
        slots = sheets(self.album, self._page, game)
        pages = [sheet[start : start + _SLOTS] for sheet in slots for start in range(0, len(sheet), _SLOTS)]
        every = [slot for sheet in slots for slot in sheet]
        count = ("magnifying-glass-tilted-left", f"{sum(slot.is_found for slot in every)} / {len(every)}")
        return [self._headline(count), Pages([partial(_slots, page) for page in pages], 1, shape=None)]

    def _missions(self, game: Game) -> list[Any]:
        won, last_open = (
            self.album.missions_won(game.id),
            self.album.next_mission(game.id, len(game.missions)),
        )

        def pick(number: int) -> None:
            sealed = _("This envelope is sealed. Win the mission before it to open it.")
            self.devices.say(sealed if number > last_open else _(game.mission(number).title.text))

        return [MissionMap(game.missions, won, last_open, pick)]

    def _show(self, child: str) -> None:
        self._child = child
        self.refresh()
        self.enter()

    def _turn_to(self, part: str) -> None:
        self._part = part
        self.refresh()
        self.devices.say(
            {
                "stickers": _("Every game gives you a sticker."),
                "badges": _("Touch a badge to hear how to earn it."),
                "finds": _("Here is what you have found."),
                "missions": _("Here are the missions that you play together."),
            }[part.partition("-")[0]]
        )


def _slots(slots: Sequence[Slot]) -> Tiles:
    pictures = (art.filled_slot(slot.picture) if slot.is_found else art.slot(slot.picture) for slot in slots)
    return Tiles([Art(picture) for picture in pictures], largest=110, gap=5)
