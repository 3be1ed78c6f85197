"""`companion scan`: name the card, or read the board, in pictures."""

import argparse
import sys
import time
from pathlib import Path

from companion.cli.common import add_edition, add_json, print_json, progress
from companion.cli.drawings import Drawings, add_explain
from companion.cli.main import report
from companion.engine.errors import BadInput
from companion.games import GAME_IDS

ENOUGH_PIXELS = 960


def add_arguments(parser: argparse.ArgumentParser) -> None:
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("--deck", type=Path, help="name cards of this deck, made by `companion teach`")
    subject.add_argument("--board", metavar="GAME", help=f"read the board of {' or '.join(GAME_IDS)}")
    parser.add_argument("images", nargs="+", metavar="IMAGE")
    add_edition(parser)
    add_explain(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.board is not None:
        from companion.cli.scan_board import scan_board

        return scan_board(arguments)
    if arguments.edition:
        raise BadInput("--edition goes with --board; for an edition's cards, give its cards.deck to --deck")
    return _scan_cards(arguments)


def _scan_cards(arguments: argparse.Namespace) -> int:
    from companion.storage.photos import read_photo
    from companion.vision.cards import Deck

    deck = Deck.load(arguments.deck)
    drawings, status = arguments.explain and Drawings(arguments.explain), 0
    for name in arguments.images if sys.stdout.isatty() else progress(arguments.images, "picture"):
        try:
            image = read_photo(Path(name), ENOUGH_PIXELS)
        except BadInput as error:
            report(error)
            status = 2
            continue
        start = time.perf_counter()
        reading = deck.read(image)
        ms = round(1000 * (time.perf_counter() - start), 2)
        line = {"image": name, "card": reading.card, "reason": reading.reason, "ms": ms}
        if drawings:
            from companion.vision.explain import explain_card

            line["explained"] = drawings.add(Path(name).stem, explain_card(image, reading))
        if arguments.json:
            print_json(line)
        else:
            answer = f"unsure ({reading.reason})" if reading.card is None else reading.card
            print(f"{name.encode(errors='replace').decode()}: {answer}")
    return status
