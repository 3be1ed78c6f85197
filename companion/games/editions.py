"""Opening an edition that is fit to play."""

from pathlib import Path

from companion.engine.edition import EDITION_FILE, Edition, read_edition
from companion.games.spec import Game


def open_edition(game: Game, path: Path | None = None) -> Edition:
    """The edition in a folder, or the game's own. Raises `BadInput` with its first problem."""
    if path is None:
        return read_edition(game.bundled)
    edition = read_edition(path)
    if edition.game != game.id:
        raise edition.problem(EDITION_FILE, "game", f"is {edition.game!r}, not {game.id!r}")
    if problems := game.check(edition):
        raise problems[0]
    return edition
