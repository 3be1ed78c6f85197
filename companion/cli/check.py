"""`companion check`: what is wrong with an edition."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from companion.engine.edition import BOARD_FILE, Edition
from companion.engine.errors import BadInput
from companion.games.editions import game_of
from companion.storage.edition_files import read_edition


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="an edition's folder")


def run(arguments: argparse.Namespace) -> int:
    edition = read_edition(arguments.path)
    problems = [problem.error(edition) for problem in game_of(edition).check(edition)]
    for problem in (*problems, *_hard_to_watch(edition)):
        print(f"companion: {problem}", file=sys.stderr)
    if problems:
        return 2
    cards = sum(card.copies for card in edition.cards.values())
    board = f"{len(edition.board.cells)} cells" if edition.board else "no map"
    print(f"{edition.name} is fit to play {edition.game}: {cards} cards, {board}.")
    return 0


def _hard_to_watch(edition: Edition) -> Iterator[BadInput]:
    """What would trouble an overhead camera. The edition can be played all the same."""
    board = edition.board
    if board is None or board.traced:
        return
    if len(board.markers) < 2:
        yield edition.problem(BOARD_FILE, "markers", "should be two or more, for an overhead camera")
    for number, marker in board.markers.items():
        for name, cell in board.cells.items():
            if max(abs(cell.x - marker.x), abs(cell.y - marker.y)) < (board.cell_mm + marker.mm) / 3:
                yield edition.problem(BOARD_FILE, f"markers/{number}", f"lies on {name}, and will be covered")
