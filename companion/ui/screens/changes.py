"""The way back from each of the parent's changes to the album."""

from functools import partial
from typing import Any

from companion.art.palette import PAPER
from companion.play.names import child_name
from companion.storage.edits import Edit, Value
from companion.storage.family import CHILD
from companion.ui.screens.album_page import AlbumPage
from companion.ui.screens.child_games import game_words
from companion.ui.theme import portrait
from companion.ui.widgets.buttons import square
from companion.ui.widgets.layout import Box, Plate, row
from companion.ui.widgets.pages import Pages
from companion.ui.widgets.text import Text
from companion.words import _


class ChangesScreen(AlbumPage):
    title = "changes"

    def build_page(self) -> list[Any]:
        rows = [partial(self._row, n, *change) for n, change in enumerate(self.devices.family.changes())]
        pages = Pages(rows, 8 if portrait() else 5, shape=7.7 if portrait() else 13, largest=60, at_top=True)
        nothing = Text(_("There is nothing to take back."), 24)
        return [self.heading("right-arrow-curving-left", _("Take back a change")), pages if rows else nothing]

    def _row(self, number: int, edit: Edit, before: Value) -> Box:
        words = Plate(Text(self._words(edit, before), 18, left=True), colour=PAPER, pad=6)
        return row(words, square(f"undo-{number}", partial(self._undo, edit, before), "undo"), gap=5)

    def _words(self, edit: Edit, before: Value) -> str:
        family = self.devices.family
        other = child_name(family.child(str(edit.value)))
        if edit.kind == CHILD:
            wording = {
                "name": _("{before} was renamed {player}."),
                "merged": _("{player} was merged into {other}."),
                "removed": _("{player} was removed."),
            }[edit.key]
            return wording.format(player=child_name(family.child(edit.id)), other=other, before=before)
        if edit.key.startswith("discarded/"):
            return _("An unfinished game was thrown away.")
        result = next((one for one in self.album.every_game if one.id == edit.id), None)
        wording = (
            _("A game was removed: {game}.")
            if edit.key == "removed"
            else _("A game was given to {other}: {game}.")
        )
        return wording.format(game=game_words(result) if result else "?", other=other)

    def _undo(self, edit: Edit, before: Value) -> None:
        self.devices.family.take_back(edit, before)
        self.devices.remember_family()
        self.refresh()
