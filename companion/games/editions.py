"""Opening an edition that is fit to play."""

from pathlib import Path

from companion.engine.edition import EDITION_FILE, Edition
from companion.engine.section import suggest
from companion.games import GAME_IDS, find_game
from companion.games.spec import Game
from companion.storage.edition_files import read_edition


def game_of(edition: Edition) -> Game:
    if edition.game not in GAME_IDS:
        raise edition.problem(
            EDITION_FILE, "game", f"cannot be {edition.game!r}{suggest(edition.game, GAME_IDS)}"
        )
    return find_game(edition.game)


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
