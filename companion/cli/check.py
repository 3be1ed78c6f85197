"""`companion check`: what is wrong with an edition."""

import argparse
import sys
from pathlib import Path

from companion.engine.edition import EDITION_FILE, read_edition
from companion.engine.tomlfile import suggest
from companion.games import GAME_IDS, find_game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="an edition's folder")


def run(arguments: argparse.Namespace) -> int:
    edition = read_edition(arguments.path)
    if edition.game not in GAME_IDS:
        cause = f"cannot be {edition.game!r}{suggest(edition.game, GAME_IDS)}"
        raise edition.problem(EDITION_FILE, "game", cause)
    problems = find_game(edition.game).check(edition)
    for problem in problems:
        print(f"companion: {problem}", file=sys.stderr)
    if problems:
        return 2
    cards = sum(card.copies for card in edition.cards.values())
    board = f"{len(edition.board.cells)} cells" if edition.board else "no map"
    print(f"{edition.name} is fit to play {edition.game}: {cards} cards, {board}.")
    return 0
