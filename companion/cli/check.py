"""`companion check`: what is wrong with an edition."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from companion.engine.edition import BOARD_FILE, Edition
from companion.engine.errors import BadInput
from companion.games import working_games
from companion.games.editions import game_of, is_first
from companion.storage.edition_files import read_edition


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="an edition's folder")


def run(arguments: argparse.Namespace) -> int:
    if is_first(arguments.path):
        return max(_check(read_edition(game.first)) for game in working_games().values() if game.first)
    return _check(read_edition(arguments.path))


def _check(edition: Edition) -> int:
    problems = [problem.error(edition) for problem in game_of(edition).check(edition)]
    for problem in (*problems, *_hard_to_watch(edition, not problems)):
        print(f"companion: {problem}", file=sys.stderr)
    if problems:
        return 2
    cards = sum(card.copies for card in edition.cards.values())
    board = f"{len(edition.board.cells)} cells" if edition.board else "no map"
    print(f"{edition.name} is fit to play {edition.game}: {cards} cards, {board}.")
    return 0


def _hard_to_watch(edition: Edition, is_whole: bool) -> Iterator[BadInput]:
    """What would trouble an overhead camera. The edition can be played all the same."""
    board = edition.board
    if board is None:
        return
    if board.traced:
        yield from _hard_to_find(edition) if is_whole else ()
        return
    if len(board.markers) < 2:
        yield edition.problem(BOARD_FILE, "markers", "should be two or more, for an overhead camera")
    for number, marker in board.markers.items():
        for name, cell in board.cells.items():
            if max(abs(cell.x - marker.x), abs(cell.y - marker.y)) < (board.cell_mm + marker.mm) / 3:
                yield edition.problem(BOARD_FILE, f"markers/{number}", f"lies on {name}, and will be covered")


def _hard_to_find(edition: Edition) -> Iterator[BadInput]:
    from companion.vision.board import board_model

    finder = board_model(edition, game_of(edition).art(edition, "en")).finder
    if finder.find(finder.target.art) is None:
        yield edition.problem(BOARD_FILE, "picture", "is too plain for an overhead camera to find the board")
    elif finder.target.is_all_cells:
        cause = "cover nearly all of the board: aim an overhead camera before the cards are dealt"
        yield edition.problem(BOARD_FILE, "cells", cause)
