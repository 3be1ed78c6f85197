"""Opening an edition that is fit to play."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from companion.engine.edition import EDITION_FILE, Edition
from companion.engine.errors import BadInput
from companion.games import GAME_IDS, find_game, working_games
from companion.games.spec import FIRST, Game, PracticeBox
from companion.storage.edition_files import find_file, read_edition
from companion.words import N_, _

BIG_BOX, FIRST_BOX = N_("The big game"), N_("The small first game")


def game_of(edition: Edition) -> Game:
    return find_game(edition.sources[EDITION_FILE].word("game", among=GAME_IDS))


def is_first(path: Path) -> bool:
    """Whether the path is the word for a game's small first edition, and not a real edition's folder."""
    return str(path).lower() == FIRST and not find_file(path, EDITION_FILE)


def box_name(edition: Edition) -> str:
    """The name of an edition, as the screens show it."""
    game = find_game(edition.game)
    ours = {game.bundled: BIG_BOX, game.first: FIRST_BOX}.get(edition.folder)
    return _(ours) if ours else edition.name


def open_edition(game: Game, path: Path | None = None) -> Edition:
    """The edition in a folder, or the game's own. Raises `BadInput` with its first problem."""
    if path is None:
        return read_edition(game.bundled)
    if is_first(path) or path == game.first:
        if game.first is None:
            raise BadInput(f"{game.id} has no first edition")
        return read_edition(game.first)
    edition = read_edition(path)
    if edition.game != game.id:
        raise edition.problem(EDITION_FILE, "game", f"is {edition.game!r}, not {game.id!r}")
    for problem in game.check(edition):
        raise problem.error(edition)
    return edition


def bundled_editions() -> Iterator[Edition]:
    """The games' own editions, without any that cannot be read."""
    for game in working_games().values():
        with suppress(BadInput):
            yield open_edition(game)
            if game.first:
                yield open_edition(game, game.first)


def practice_box(game: Game) -> PracticeBox:
    """A game that has no box for practice lends its own edition."""
    if game.practice_box:
        return game.practice_box()
    edition = open_edition(game)
    return PracticeBox(edition.board, edition.cards, game.art(edition, "en"))
