"""`companion scan --board`: read each overhead picture on its own."""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

from companion.cli.common import print_json, progress
from companion.cli.drawings import Drawings
from companion.cli.main import report
from companion.engine.errors import BadInput
from companion.games import find_game
from companion.games.editions import open_edition
from companion.storage.photos import read_photo
from companion.vision.board import EMPTY, BoardReading, board_model, read_board
from companion.vision.explain import explain_board

ENOUGH_PIXELS = 2304


def scan_board(arguments: argparse.Namespace) -> int:
    """An unreadable picture is named, the rest go on, and the status is then 2."""
    game = find_game(arguments.board)
    edition = open_edition(game, arguments.edition)
    model = board_model(edition, game.art(edition, "en"))
    drawings, status = arguments.explain and Drawings(arguments.explain), 0
    for path in arguments.images if sys.stdout.isatty() else progress(arguments.images, "picture"):
        try:
            image = read_photo(Path(path), ENOUGH_PIXELS)
        except (BadInput, OSError) as error:
            report(error)
            status = 2
            continue
        start = time.perf_counter()
        reading = read_board(model, image)
        ms = round(1000 * (time.perf_counter() - start), 1)
        line = {
            "image": str(path),
            "found": reading.found,
            "cells": reading.cells,
            "reasons": reading.reasons,
            "ms": ms,
        }
        if drawings:
            line["explained"] = drawings.add(Path(path).stem, explain_board(image, model, reading))
        if arguments.json:
            print_json(line)
        name = str(path).encode(errors="replace").decode()
        if not reading.found:
            print(
                f"{name}: no board of {game.id} in sight", file=sys.stderr if arguments.json else sys.stdout
            )
        elif not arguments.json:
            print(f"{name}: {_summary(reading)}")
    return status


def _summary(reading: BoardReading) -> str:
    counts = Counter(reading.cells.values())
    things = {cell: thing for cell, thing in reading.cells.items() if thing != EMPTY}
    head = f"{len(things) - counts[None]} taken, {counts[EMPTY]} empty, {counts[None]} hidden or unsure"
    words = {cell: thing or f"unsure ({reading.reasons[cell]})" for cell, thing in things.items()}
    return "\n".join([head, *(f"  {cell}  {word}" for cell, word in words.items())])
