"""From a saved game's lines back to a match."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from companion.engine.errors import BadInput, Refused
from companion.engine.match import Match
from companion.engine.rules import Setup
from companion.games import find_game
from companion.storage.logformat import Log


def saved_setup(log: Log, path: Path) -> Setup:
    setup = log.header.setup
    try:
        game = find_game(setup.edition.game)
    except BadInput as error:
        raise BadInput(error.cause, path, 1) from error
    if log.header.bundled:
        return setup._replace(edition=replace(setup.edition, folder=game.bundled))
    return setup


def replay(log: Log, path: Path) -> Iterator[Match]:
    """The same match at the start and after each line."""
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
