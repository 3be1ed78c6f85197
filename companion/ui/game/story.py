"""A finished game, told as a picture book."""

from functools import partial
from typing import Any

from companion.art.palette import WHITE
from companion.art.scene import Mark, Scene, Sprite, Trail
from companion.engine.events import Note
from companion.games.presenter import Presenter
from companion.games.snapshot import Line
from companion.play.running import RunningGame
from companion.ui import routes
from companion.ui.game.illustration import illustration
from companion.ui.theme import portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.layout import along, column, row, weighted
from companion.words import _


def story_book(running: RunningGame) -> routes.Book:
    notes = running.game.story(running.history()) if running.game.story else []
    leaves = [
        routes.Leaf(line.text, partial(_page, running.presenter, note, line), running.presenter.speaker(line))
        for note, line in running.phrasebook.as_story(notes)
    ]
    return routes.Book("story", _("Our story"), leaves)


def _page(presenter: Presenter, note: Note, line: Line) -> Any:
    who = None if note.seat is None else Art(presenter.badge(note.seat))
    cast = [Art(presenter.line_picture(line, note)), who]
    where = illustration(presenter, presenter.story_scene(note) or _route(presenter, note))
    if where is None:
        return row(*cast, pad=16)
    return along(weighted(where, 2), row(*cast) if portrait() else column(*cast))


def _route(presenter: Presenter, note: Note) -> Scene | None:
    cells = str(note.details.get("route") or note.details.get("cell") or "").split(",")
    if not cells[0]:
        return None
    who = [] if note.seat is None else [Sprite(presenter.badge(note.seat), cells[-1], 1.1)]
    return Scene((), [Trail(cells, WHITE)], [Mark(cells[-1])], who, cells, cells)
