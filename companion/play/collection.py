"""The slots in a child's album: everything that can be found in a game, and whether they have found it."""

import contextlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from companion.art.files import picture_file
from companion.art.icons import icon
from companion.art.picture import Picture
from companion.engine.errors import BadInput
from companion.games import find_game
from companion.games.editions import open_edition
from companion.games.saved import saved_setup
from companion.games.spec import Game
from companion.play.album import Album, Find, Page
from companion.storage import album as old_album
from companion.storage.logformat import read_log
from companion.words import language

_MM = 20


class Slot(NamedTuple):
    source: Picture | str
    """A picture, or the name of its file in an earlier release's album."""
    is_found: bool

    @property
    def picture(self) -> Picture:
        return _kept_picture(self.source) if isinstance(self.source, str) else self.source


def sheets(album: Album, page: Page, game: Game) -> list[list[Slot]]:
    """A sheet for each box that the child has played with, and one for finds that have no slot."""
    left = dict.fromkeys(find for find in page.found if find.game == game.id)
    boxes = dict.fromkeys(play.result.box for play in reversed(page.plays) if play.result.game == game.id)
    made = []
    for box in boxes or [""]:
        things = _things(game.id, album.logs.get((game.id, box)), language())
        finds = {Find(game.id, box, thing): picture for thing, picture in things.items()}
        made.append([Slot(picture, find in left) for find, picture in finds.items()])
        left = {find: None for find in left if find not in finds}
    made.append([Slot(find.picture or album.pictures.get(find, ""), True) for find in left])
    return [sheet for sheet in made if sheet]


@lru_cache(4)
def _things(game_id: str, log: Path | None, words: str) -> Mapping[str, Picture]:
    """The pictures of the edition that a log was played with, or of our own. Empty if they are gone."""
    game = find_game(game_id)
    with contextlib.suppress(BadInput):
        edition = saved_setup(read_log(log), log).edition if log else open_edition(game)
        if edition.folder.is_dir():
            art = game.art(edition, words)
            things = {**art.cards, **art.pieces}
            return {name: things[name].picture for name in game.collection(edition) if name in things}
    return {}


def _kept_picture(name: str) -> Picture:
    with contextlib.suppress(BadInput):
        return picture_file(old_album.folder() / name, _MM)
    return icon("star")
