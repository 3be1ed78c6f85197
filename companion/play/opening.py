"""Opening a game's log, new or saved."""

from pathlib import Path
from typing import NamedTuple

from companion.engine.chance import new_seed
from companion.engine.edition import Edition
from companion.engine.errors import BadInput
from companion.engine.match import Match
from companion.engine.rules import Setup
from companion.games import check_mission, game_for
from companion.games.saved import header_for, migrated, restore, saved_setup
from companion.storage import game_pictures, saves
from companion.storage.journal import Journal
from companion.storage.logformat import FORMAT, read_log

_last_played: dict[str, Edition] = {}
"""Each game's latest edition. The rules cache by edition, so reusing the object saves memory."""


class OpenGame(NamedTuple):
    setup: Setup
    match: Match
    journal: Journal
    seed: int
    id: str


def begin(setup: Setup, seed: int | None = None) -> OpenGame:
    check_mission(setup)
    game = game_for(setup)
    if _last_played.get(game.id) != setup.edition:
        _last_played[game.id] = setup.edition
    setup = setup._replace(edition=_last_played[game.id])
    seed = new_seed() if seed is None else seed
    match = Match.of(game.rules, setup, seed)
    header = header_for(setup, seed)
    journal = Journal.create(saves.reserve(game.id), header)
    game_pictures.keep(header)
    return OpenGame(setup, match, journal, seed, header.id)


def resume(path: Path) -> OpenGame:
    """Raises `BadInput`, and leaves the file as it is, if it cannot be used."""
    journal, log = Journal.resume(path)
    try:
        if not log.header.pictures:
            game_pictures.keep(log.header)
        opened = OpenGame(saved_setup(log, path), restore(log, path), journal, log.header.seed, log.header.id)
        if log.header.format < FORMAT:  # an older release must not take the lines to come for damage
            journal.migrate(migrated(log, path))
        return opened
    except BaseException:
        journal.close()
        raise


def copy_up_to(path: Path, damaged_line: int) -> Path:
    """A new saved game with the lines of a damaged one that come before the damage."""
    log = migrated(read_log(path, before=damaged_line), path)
    try:
        restore(log, path)
    except BadInput as earlier:  # a line that reads well may still break the rules
        if (earlier.line or 1) == 1:
            raise
        return copy_up_to(path, earlier.line or 1)
    journal = Journal.create(saves.reserve(log.header.setup.edition.game), log.header)
    with journal.together():
        for _number, line in log.lines:
            journal.append(line)
    journal.close()
    if journal.fault:
        raise BadInput(f"cannot be copied: {journal.fault.strerror}", path)
    return journal.path
