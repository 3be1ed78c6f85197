"""`companion restore`: add a backup to the family's folder."""

import argparse
from pathlib import Path

from companion.cli.common import add_json, print_json
from companion.engine.errors import BadInput
from companion.play.results import catch_up
from companion.storage import backup, folders, saves


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        added = backup.restore(arguments.file)
    except OSError as error:
        place = Path(error.filename) if error.filename == str(arguments.file) else folders.home()
        raise BadInput(f"{error.strerror}, so nothing was restored", place) from error
    catch_up(saves.folder())
    if arguments.json:
        print_json(added)
    else:
        print(f"Games added: {added.games}. Boxes added: {added.editions}.")
    return 0
