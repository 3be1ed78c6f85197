"""From a saved game's lines back to a match."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from companion.engine.errors import BadInput, Refused
from companion.engine.match import Match
from companion.engine.rules import Setup
from companion.games import find_game
from companion.games.spec import Game
from companion.storage.logformat import FORMAT, Header, Log


def header_for(setup: Setup, seed: int) -> Header:
    return Header(setup, seed, bundled=setup.edition.folder.parent == find_game(setup.edition.game).folder)


def migrated(log: Log, path: Path) -> Log:
    """The same game as today's format and rules would have it."""
    if log.header.format == FORMAT:
        return log
    setup = log.header.setup
    options = {**setup.options, **dict.fromkeys(_game(log, path).format_1_rules, True)}
    return log._replace(header=log.header._replace(setup=setup._replace(options=options), format=FORMAT))


def saved_setup(log: Log, path: Path) -> Setup:
    setup, game = migrated(log, path).header.setup, _game(log, path)
    if log.header.bundled:
        return setup._replace(edition=replace(setup.edition, folder=game.folder / setup.edition.folder.name))
    return setup


def replay(log: Log, path: Path) -> Iterator[Match]:
    """The same match at the start and after each line."""
    log = migrated(log, path)
    setup = saved_setup(log, path)
    try:
        match = Match(find_game(setup.edition.game).rules(setup), log.header.seed)
    except BadInput as error:
        raise BadInput(f"not a usable saved game: {error.cause}", path, 1) from error
    yield match
    for number, line in log.lines:
        try:
            match.take(line)
        except Refused as refusal:
            raise BadInput(f"this line breaks the rules ({refusal.reason})", path, number) from refusal
        yield match


def restore(log: Log, path: Path) -> Match:
    *_, match = replay(log, path)
    return match


def _game(log: Log, path: Path) -> Game:
    try:
        return find_game(log.header.setup.edition.game)
    except BadInput as error:
        raise BadInput(error.cause, path, 1) from error
