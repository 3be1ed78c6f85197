"""`companion print`: the print-and-play kit, as a PDF or as pictures."""

import argparse
from pathlib import Path

from companion.cli.common import add_edition, progress, write_output
from companion.engine.errors import BadInput
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.printing.paper import PAPERS
from companion.storage import settings
from companion.words import LANGUAGES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=GAME_IDS)
    parser.add_argument("-o", "--output", type=Path, metavar="FILE.pdf", help="write the kit as a PDF")
    parser.add_argument("--images", type=Path, metavar="DIR", help="write the art as PNGs, with layout.json")
    parser.add_argument("--paper", type=str.lower, choices=list(PAPERS), default="a4", help="default: a4")
    parser.add_argument("--lang", type=str.lower, choices=LANGUAGES, help="default: the app's language")
    parser.add_argument("--low-ink", action="store_true", help="the board on white paper")
    add_edition(parser)


def run(arguments: argparse.Namespace) -> int:
    if not arguments.output and not arguments.images:
        raise BadInput("say where the kit goes: -o FILE.pdf, or --images DIR")
    game = find_game(arguments.game)
    edition = open_edition(game, arguments.edition)
    language = arguments.lang or settings.salvage()[0].language
    from companion.printing.kit import kit_pdf, printed_art

    if arguments.output:
        try:
            kit = kit_pdf(game, edition, PAPERS[arguments.paper], language, arguments.low_ink)
        except BadInput as error:
            raise BadInput(error.cause, error.path or edition.folder, error.line) from error
        write_output(arguments.output, kit)
        print(f"Wrote {arguments.output}. Print it on one side, at 100% (not “fit to page”).")
    if arguments.images:
        from companion.printing.images import picture_files

        files, layout = picture_files(printed_art(game, edition, language, arguments.low_ink), edition.board)
        write_output(arguments.images / "layout.json", layout)  # first, so that a bad folder fails at once
        for file in progress(files, "picture"):
            write_output(arguments.images / file.name, file.content())
        print(f"Wrote {len(files)} pictures and layout.json in {arguments.images}.")
    return 0
