"""A picture or a map, whichever a presenter gives."""

from typing import Any

from companion.art.picture import Picture
from companion.art.scene import Scene
from companion.games.presenter import Presenter
from companion.ui.widgets.art import Art
from companion.ui.widgets.map import MapView


def illustration(presenter: Presenter, shown: Picture | Scene | None) -> Any:
    """None where there is nothing to show, or no map to show a scene on."""
    board, picture = presenter.setup.edition.board, presenter.art.board
    if not isinstance(shown, Scene):
        return shown and Art(shown)
    if not (board and picture):
        return None
    where = MapView(board, picture)
    where.show(shown)
    return where
