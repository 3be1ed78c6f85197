"""The `companion` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from companion.engine.errors import BadInput

COMMANDS = {
    "play": "open the app (the default)",
    "simulate": "let bots play with no window",
    "replay": "show a saved game, view by view",
    "teach": "learn a deck from photographs",
    "scan": "name the card, or read the board, in pictures",
    "watch": "follow the board through a video, a folder of pictures or a report",
    "print": "make a print-and-play kit",
    "album": "list what each child has played, won and found",
    "backup": "save the family's games, children, boxes and settings in one file",
    "restore": "add a backup to the family's folder",
    "check": "say what is wrong with an edition",
    "doctor": "check the screen, camera, buttons, sound and storage",
}
_NOT_ON_WINDOWS = (
    "play",
    "doctor",
    "album",
    "backup",
    "restore",
)  # they need Unix's file locks, devices and pipes


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal with no accents still gets its answer
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "play")
    parser = argparse.ArgumentParser(prog="companion", description="A companion for real board games.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == words[0]:  # only the chosen command pays for its imports
            if sys.platform == "win32" and name in _NOT_ON_WINDOWS:
                report(BadInput(f"{name} does not run on Windows. It needs a Raspberry Pi, Linux or macOS."))
                return 2
            module = import_module(f"companion.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (BadInput, OSError) as error:
        report(error)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def report(error: Exception) -> None:
    named = isinstance(error, OSError) and error.filename
    text = f"{error.filename}: {error.strerror}" if named and isinstance(error, OSError) else error
    print(f"companion: {text}", file=sys.stderr)
