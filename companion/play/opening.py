"""Opening a game's log, new or saved."""

from pathlib import Path
from typing import NamedTuple

from companion.engine.chance import new_seed
from companion.engine.edition import Edition
from companion.engine.match import Match
from companion.engine.rules import Setup
from companion.games import find_game
from companion.games.saved import header_for, migrated, restore, saved_setup
from companion.storage import saves
from companion.storage.journal import Journal
from companion.storage.logformat import FORMAT

_last_played: dict[str, Edition] = {}
"""The rules keep what they work out about a board. Given the same edition again, they need no second copy."""


class OpenGame(NamedTuple):
    setup: Setup
    match: Match
    journal: Journal
    seed: int


def begin(setup: Setup, seed: int | None = None) -> OpenGame:
    game = find_game(setup.edition.game)
    if _last_played.get(game.id) != setup.edition:
        _last_played[game.id] = setup.edition
    setup = setup._replace(edition=_last_played[game.id])
    seed = new_seed() if seed is None else seed
    match = Match(game.rules(setup), seed)
    header = header_for(setup, seed)
    return OpenGame(setup, match, Journal.create(saves.reserve(game.id), header), seed)


def resume(path: Path) -> OpenGame:
    """Raises `BadInput`, and leaves the file as it is, if it cannot be used."""
    journal, log = Journal.resume(path)
    try:
        opened = OpenGame(saved_setup(log, path), restore(log, path), journal, log.header.seed)
        if log.header.format < FORMAT:  # or the lines to come would be read by the old rules
            journal.rewrite(migrated(log, path))
        return opened
    except BaseException:
        journal.close()
        raise
