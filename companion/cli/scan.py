"""`companion scan`: name the card, or read the board or the dice, in pictures."""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from companion.cli.common import add_edition, add_json, print_json, progress
from companion.cli.drawings import Drawings, add_explain
from companion.cli.main import report
from companion.engine.errors import BadInput
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.storage.photos import read_scaled
from companion.vision.board import EMPTY, BoardReading, board_model, read_board
from companion.vision.cards import Deck, Reading
from companion.vision.dice import Die, read_dice
from companion.vision.explain import explain_board, explain_card, explain_dice
from hardware.frames import Image

CARD_PIXELS, BOARD_PIXELS, DICE_PIXELS = 960, 2304, 1200
_Result = TypeVar("_Result")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("--deck", type=Path, help="name cards of this deck, made by `companion teach`")
    subject.add_argument("--board", metavar="GAME", help=f"read the board of {' or '.join(GAME_IDS)}")
    subject.add_argument("--dice", action="store_true", help="find and read every die")
    parser.add_argument("images", nargs="+", metavar="IMAGE")
    add_edition(parser)
    add_explain(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.board is not None:
        return _scan_board(arguments)
    if arguments.dice and not arguments.edition:
        return _scan_dice(arguments)
    if arguments.edition:
        raise BadInput("--edition goes with --board; for an edition's cards, give its cards.deck to --deck")

    def tell(name: str, reading: Reading) -> None:
        if not arguments.json:
            print(f"{name}: {f'unsure ({reading.reason})' if reading.card is None else reading.card}")

    return _scan(
        arguments, CARD_PIXELS, Deck.load(arguments.deck).read, _fields("card", "reason"), explain_card, tell
    )


def _scan_board(arguments: argparse.Namespace) -> int:
    game = find_game(arguments.board)
    edition = open_edition(game, arguments.edition)
    model = board_model(edition, game.art(edition, "en"))

    def explain(image: Image, reading: BoardReading) -> Image:
        return explain_board(image, model, reading)

    def tell(name: str, reading: BoardReading) -> None:
        if not reading.found:
            print(f"{name}: no board of {game.id} in sight", file=sys.stderr if arguments.json else None)
        elif not arguments.json:
            print(f"{name}: {_summary(reading)}")

    keys = _fields("found", "cells", "reasons")
    return _scan(arguments, BOARD_PIXELS, partial(read_board, model), keys, explain, tell)


def _scan_dice(arguments: argparse.Namespace) -> int:
    def keys(dice: list[Die], scale: float) -> dict[str, object]:
        places = ((die.value, *(round((at + 0.5) * scale - 0.5, 1) for at in (die.x, die.y))) for die in dice)
        return {"dice": [dict(zip(("value", "x", "y"), place, strict=True)) for place in places]}

    def tell(name: str, dice: list[Die]) -> None:
        if not arguments.json:
            print(f"{name}: {', '.join(str(die.value or 'unsure') for die in dice) or 'no die'}")

    return _scan(arguments, DICE_PIXELS, read_dice, keys, explain_dice, tell)


def _fields(*names: str) -> Callable[[object, float], dict[str, object]]:
    return lambda reading, _scale: {name: getattr(reading, name) for name in names}


def _scan(
    arguments: argparse.Namespace,
    pixels: int,
    read: Callable[[Image], _Result],
    keys: Callable[[_Result, float], dict[str, object]],
    explain: Callable[[Image, _Result], Image],
    tell: Callable[[str, _Result], None],
) -> int:
    """An unreadable picture is named, the rest go on, and the status is then 2."""
    drawings, status = arguments.explain and Drawings(arguments.explain), 0
    for name in arguments.images if sys.stdout.isatty() else progress(arguments.images, "picture"):
        try:
            image, scale = read_scaled(Path(name), pixels)
        except (BadInput, OSError) as error:
            report(error)
            status = 2
            continue
        start = time.perf_counter()
        reading = read(image)
        ms = round(1000 * (time.perf_counter() - start), 2)
        line = {"image": name, **keys(reading, scale), "ms": ms}
        if drawings:
            line["explained"] = drawings.add(Path(name).stem, explain(image, reading))
        if arguments.json:
            print_json(line)
        tell(name.encode(errors="replace").decode(), reading)
    return status


def _summary(reading: BoardReading) -> str:
    counts = Counter(reading.cells.values())
    things = {cell: thing for cell, thing in reading.cells.items() if thing != EMPTY}
    head = f"{len(things) - counts[None]} taken, {counts[EMPTY]} empty, {counts[None]} hidden or unsure"
    words = {cell: thing or f"unsure ({reading.reasons[cell]})" for cell, thing in things.items()}
    return "\n".join([head, *(f"  {cell}  {word}" for cell, word in words.items())])
