"""What can be wrong with a thieves edition, each with its file and place."""

from collections.abc import Iterator
from itertools import chain, combinations
from math import dist

from companion.engine.board import Board
from companion.engine.edition import BOARD_FILE, EDITION_FILE, Edition
from companion.engine.errors import BadInput
from companion.engine.section import suggest
from companion.games.problems import Problem
from companion.games.thieves.art.edition import CARD_MM, TINTS, edition_picture
from companion.games.thieves.rules.contents import (
    card_cells,
)
from companion.games.thieves.rules.playable import rule_problems
from companion.games.thieves.rules.view import DOWN


def check(edition: Edition) -> list[Problem]:
    return list(chain(rule_problems(edition), _picture_problems(edition)))


def _picture_problems(edition: Edition) -> Iterator[Problem]:
    for name, card in edition.cards.items():
        yield from _picture(edition, card.picture, EDITION_FILE, f"cards/{name}/picture")
        if edition.own:
            continue
        for language in ("en", "fr"):
            if not getattr(card, language):
                yield Problem(f"cards/{name}", f"has no name in {language}")
        if card.value not in TINTS:
            cause = f"cannot be {card.value!r}{suggest(card.value, list(filter(None, TINTS)))}"
            yield Problem(f"cards/{name}/value", cause)
    for name, file in edition.things.items():
        if name == DOWN:
            yield from _picture(edition, file, EDITION_FILE, f"things/{name}")
        else:
            yield Problem(f"things/{name}", f"is not known{suggest(name, [DOWN])}")
    if board := edition.board:
        if board.picture or board.traced:
            yield from _picture(edition, board.picture, BOARD_FILE, "picture")
        if not board.traced:
            yield from _overlaps(edition, board)


def _picture(edition: Edition, name: str, file: str, trail: str) -> Iterator[Problem]:
    try:
        edition_picture(edition, name, CARD_MM, file, trail)
    except BadInput as error:
        yield Problem(trail, error.cause, picture=True, raised=error)


def _overlaps(edition: Edition, board: Board) -> Iterator[Problem]:
    for one, other in combinations(card_cells(edition), 2):
        if dist(board.cells[one][:2], board.cells[other][:2]) < board.cell_mm:
            yield Problem(f"cells/{other}", f"overlaps {one}")
