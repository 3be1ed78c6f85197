"""From a saved game's lines back to a match."""

import uuid
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from companion.engine.edition import Edition
from companion.engine.errors import BadInput, Refused
from companion.engine.match import Match
from companion.engine.rules import Setup
from companion.games import find_game, game_for
from companion.games.spec import Game
from companion.storage import game_pictures
from companion.storage.edition_files import find_file, picture_names, read_edition
from companion.storage.logformat import FORMAT, Header, Log


def header_for(setup: Setup, seed: int) -> Header:
    """The header of a new saved game, with a new id."""
    bundled = setup.edition.folder.parent == find_game(setup.edition.game).folder
    pictures = "" if bundled else game_pictures.fingerprint(setup.edition)
    return Header(setup, seed, bundled, pictures, id=uuid.uuid4().hex)


def migrated(log: Log, path: Path) -> Log:
    """The same game as today's format and rules would have it."""
    header = log.header
    if header.format <= 2:
        game = _game(log, path)
        rules = (*game.format_2_rules, *(game.format_1_rules if header.format == 1 else ()))
        options = {**header.setup.options, **dict.fromkeys(rules, True)}
        header = header._replace(setup=header.setup._replace(options=options))
    if header.format == 1:
        header = header._replace(pictures="" if header.bundled else game_pictures.name_of(log.header))
    return log._replace(header=header._replace(format=FORMAT))


def saved_setup(log: Log, path: Path) -> Setup:
    """A saved game's setup, with the pictures that it was begun with and the players that it has now."""
    log = migrated(log, path)
    header, setup, game = log.header, log.setup, _game(log, path)
    if header.bundled:
        return setup._replace(edition=_with_todays_pictures(setup.edition, game))
    return setup._replace(edition=game_pictures.edition_of(header))


def _with_todays_pictures(edition: Edition, game: Game) -> Edition:
    """A release may have renamed the pictures of an edition that comes with the app."""
    edition = replace(edition, folder=game.folder / edition.folder.name)
    if all(find_file(edition.folder, name) for name in picture_names(edition)):
        return edition
    today, board = read_edition(edition.folder), edition.board
    cards = {
        name: card._replace(picture=today.cards.get(name, card).picture)
        for name, card in edition.cards.items()
    }
    if board and today.board:
        board = replace(board, picture=today.board.picture)
    return replace(edition, cards=cards, board=board, things=today.things)


def replay(log: Log, path: Path) -> Iterator[Match]:
    """Yields the match at the start and again after each line. It is one object, which changes."""
    log = migrated(log, path)
    setup = log.header.setup
    try:
        match = Match.of(game_for(setup).rules, setup, log.header.seed)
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
