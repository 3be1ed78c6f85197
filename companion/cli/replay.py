"""`companion replay`: a saved game, view by view."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from companion.cli.common import add_json, print_json
from companion.engine.errors import BadInput
from companion.engine.events import Note, Player
from companion.engine.outcome import outcome_of
from companion.engine.rules import View
from companion.games.saved import replay, restore
from companion.storage.logformat import read_log


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a saved game")
    parser.add_argument(
        "--as", dest="viewer", default="table", metavar="table|SEAT", help="whose view; seats count from 0"
    )
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    log = read_log(arguments.file)
    players = log.setup.players
    viewers = {"table": None} | {str(seat): seat for seat in range(len(players))}
    if arguments.viewer not in viewers:
        raise BadInput(f"--as must be one of {', '.join(viewers)}, not {arguments.viewer!r}", arguments.file)
    restore(log, arguments.file)  # a damaged game is refused before any of it is printed
    for number, match in enumerate(replay(log, arguments.file)):
        view = match.view(viewers[arguments.viewer])
        if arguments.json:
            print_json({"n": number, "outcome": outcome_of(view), "view": view})
        else:
            print(f"{number:4}  {_describe(view, players)}")
    return 0


def _describe(view: View, players: Sequence[Player]) -> str:
    def who(seat: int | None) -> str:
        return "" if seat is None else f"{players[seat].token} "

    def told(note: Note) -> str:
        details = ", ".join(f"{name} {value}" for name, value in note.details.items() if value is not None)
        return who(note.seat) + note.kind + (f" ({details})" if details else "")

    parts = [told(note) for note in view.news]
    if view.question:
        parts.append(f"{who(view.question.seat)}{view.question.kind}?")
    return "; ".join(parts)
