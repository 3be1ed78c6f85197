"""`companion watch`: the overhead camera's own code over a video, a folder of pictures or a report."""

import argparse
import contextlib
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from companion.cli.common import add_edition, add_json, print_json, progress
from companion.cli.drawings import Drawings, add_explain
from companion.cli.footage import Footage, Take, open_footage
from companion.cli.main import report
from companion.engine.errors import BadInput
from companion.games import GAME_IDS, find_game
from companion.vision.board import board_model
from companion.vision.cards import deck_for
from companion.vision.explain import explain_board, listed
from companion.vision.overhead import Overhead


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=" or ".join(GAME_IDS))
    parser.add_argument(
        "source", type=Path, metavar="SOURCE", help="a video, a folder of pictures or a report"
    )
    add_edition(parser)
    add_explain(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    """An unreadable picture is named, the rest go on, and the status is then 2."""
    game, status = find_game(arguments.game), 0
    if arguments.explain and arguments.explain.resolve() == arguments.source.resolve():
        raise BadInput("--explain needs another folder than the one that is watched", arguments.explain)
    with contextlib.ExitStack() as cleanup:
        footage = open_footage(game, arguments.source, arguments.edition, cleanup)
        for news in _news(footage, arguments.explain and Drawings(arguments.explain)):
            if isinstance(news, BadInput):
                report(news)
                status = 2
            elif arguments.json:
                print_json(news)
            else:
                print(_in_words(news), flush=True)
    return status


def _news(footage: Footage, drawings: Drawings | None) -> Iterator[dict[str, Any] | BadInput]:
    model = board_model(footage.edition, footage.art)
    deck = partial(deck_for, footage.edition, footage.art)
    overhead = Overhead(model, footage.art, deck, footage.calibration)
    cells: Mapping[str, str | None] = dict.fromkeys(model.cells)
    differences: dict[str, str | None] = {}
    was_found = False
    takes = footage.takes if sys.stdout.isatty() else progress(footage.takes, "frame")
    for number, take in enumerate(takes):
        if isinstance(take, BadInput):
            yield take
            continue
        before, differed, table = cells, differences, take.table
        looks = [overhead.see(frame.pixels, frame.time, take.wanted) for frame in take.looks]
        board, cells = looks[-1].board, looks[-1].board.cells
        was_found |= board.found
        changed = {cell: thing for cell, thing in cells.items() if thing != before[cell]}
        handled = [deed for seen in looks for deed in seen.handled]
        events = _events(handled, next((seen.die for seen in looks if seen.die), None))
        news = {
            "frame": number,
            "seconds": None if take.path else round(take.looks[-1].time, 3),
            "found": board.found,
            "cells": changed,
            **events,
            "reasons": {cell: board.reasons[cell] for cell, thing in changed.items() if thing is None},
        }
        if take.path:
            news["image"] = str(take.path)
        if table:
            differences = {cell: thing for cell, thing in table.cells.items() if cells.get(cell) != thing}
            news["table"] = differences
            if any((saw := _events(table.handled, table.die)).values()):
                news["table_saw"] = saw
        if drawings:
            drawing = explain_board(take.looks[-1].pixels, model, board, _notes(take, differences))
            stem = f"{number:06}-{take.path.stem}" if take.path else f"{number:06}"
            news["explained"] = drawings.add(stem, drawing)
        if changed or any(events.values()) or "table_saw" in news or differences != differed:
            yield news
    if not was_found:
        print(f"companion: no board of {footage.edition.game} in sight in any frame", file=sys.stderr)


def _events(handled: Sequence[tuple[str, str, str]], die: int | None) -> dict[str, Any]:
    return {
        "turned": [{"cell": cell, "card": card} for kind, cell, card in handled if kind == "turned"],
        "shifted": [{"cell": cell, "to": other} for kind, cell, other in handled if kind == "shifted"],
        "die": die,
    }


def _notes(take: Take, differences: Mapping[str, str | None]) -> list[str]:
    notes = []
    if take.table and (unseen := take.table.unseen):
        notes.append(f"The table did not find it either ({unseen}), so little of the frame was kept.")
    if differences:
        notes.append(f"The table read otherwise: {listed(_pairs(differences))}")
    return notes


def _pairs(cells: Mapping[str, str | None]) -> list[str]:
    return [f"{cell} {thing or 'unsure'}" for cell, thing in cells.items()]


def _in_words(news: Mapping[str, Any]) -> str:
    parts = _phrases(news)
    if "table_saw" in news:
        parts.append(f"the table saw {', '.join(_phrases(news['table_saw']))}")
    if "table" in news and (news["table"] or not parts):
        parts.append(f"the table read {listed(_pairs(news['table'])) or 'the same'}")
    return f"{news['frame']:6}  {'; '.join(parts)}"


def _phrases(news: Mapping[str, Any]) -> list[str]:
    turned = {showing["cell"]: showing["card"] for showing in news["turned"]}
    groups: dict[str, list[str]] = {}
    for cell, thing in (news.get("cells", {}) | turned).items():
        what = f"turned {thing}" if cell in turned else thing or f"unsure ({news['reasons'][cell]})"
        groups.setdefault(what, []).append(cell)
    parts = [f"{what}: {listed(cells)}" for what, cells in groups.items()]
    parts += [f"shifted: {shift['cell']} to {shift['to']}" for shift in news["shifted"]]
    return parts + ([f"die: {news['die']}"] if news["die"] else [])
