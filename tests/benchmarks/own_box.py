"""What the workshop costs and guesses, on rendered pictures of our own full-sized boxes.

python -m tests.benchmarks.own_box
"""

import os
import tempfile
import time
from dataclasses import replace
from math import dist
from random import Random
from statistics import median

import cv2

from calibration.straighten import straighten
from companion.art.raster import pixels
from companion.games import find_game
from companion.games.editions import open_edition
from companion.practice.practice_box_table import PracticeBoxTable
from companion.practice.scanner import Hold
from companion.workshop import teaching
from companion.workshop.guesses import board_corners, snapped
from companion.workshop.own_edition import OwnEdition
from companion.workshop.stroke import Stroke
from companion.workshop.tracing import Tracing
from tests.benchmarks.card_recipes import one_core


def timed(work):
    began = time.process_time()
    return work(), time.process_time() - began


def teaching_cards():
    game, table = find_game("thieves"), PracticeBoxTable(find_game("thieves"))
    cards = [card.picture for card in game.art(open_edition(game), "en").cards.values()]
    holds = [
        Hold((column + 0.5) / 7, (row + 0.5) / 4, 0.19, fingers=0) for row in range(4) for column in range(7)
    ]
    frames = [table.on_cloth(list(zip(cards[first:][:25], holds, strict=False))) for first in (0, 25)]
    box = OwnEdition.create(game, "spread")
    _spreads, seconds = timed(lambda: [teaching.teach_spread(box, frame) for frame in frames])
    print(f"{len(box.edition.cards)} of {len(cards)} cards taught from 2 pictures, saved: {seconds:.1f} s")


def tracing():
    for game in map(find_game, ("thieves", "police")):
        edition = open_edition(game)
        board, slip = edition.board, Random(1).uniform
        photo = cv2.GaussianBlur(pixels(game.art(edition, "en").board, 1.5)[..., :3], (0, 0), 1)
        cells = [cell[:2] for cell in board.cells.values()]
        taps = [
            (x + slip(-0.25, 0.25) * board.cell_mm, y + slip(-0.25, 0.25) * board.cell_mm) for x, y in cells
        ]
        centres, seconds = timed(lambda: [snapped(photo, board, tap)[0] for tap in taps])  # noqa: B023
        for name, points in (("tapped", taps), ("snapped", centres)):
            errors = sorted(map(dist, points, cells))
            p95 = errors[len(errors) * 95 // 100]
            print(
                f"{game.id}, {len(cells)} cells, {name}: median {median(errors):.1f} mm off, p95 {p95:.1f} mm"
            )
        strokes(game.id, board, photo)
        box = OwnEdition.create(game, "traced")
        box.edition = replace(box.edition, cards=edition.cards)
        box.set_photo(photo, board)
        saving = timed(lambda: box.set_board(box.board))[1]  # noqa: B023
        print(f"  a tap {1000 * seconds / len(taps):.0f} ms, then its check and save {1000 * saving:.0f} ms")


def strokes(name, board, photo):
    """Drag from each traced cell along each of its links, with an unsteady finger."""
    slip, side = Random(1).uniform, board.cell_mm
    tracing = Tracing(replace(board, cells={}), ())
    neighbours = {cell: set(exits) for cell, exits in board.exits().items()}
    for cell, exits in board.exits().items():
        for other in exits:
            neighbours[other].add(cell)
    queue, tapped = [board.with_role("")[0]], -1
    for cell in queue:
        here = board.cells[cell][:2]
        if not tracing.cell_at(here, side / 2):
            tracing.add(here)
            tapped += 1
        for other in sorted(neighbours[cell] - set(queue)):
            there = tuple(part + slip(-0.15, 0.15) * side for part in board.cells[other][:2])
            Stroke(tracing, photo, tracing.cell_at(here, side / 2)).extend(here, there)
            queue.append(other)
    false = len(tracing.board.cells) - len(board.cells)
    print(f"  {name}: dragging missed {tapped} of {len(board.cells)} cells, and made up {false}")


if __name__ == "__main__":
    one_core()
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMPANION_HOME"] = home
        teaching_cards()
        tracing()
        for game_id in ("thieves", "police"):
            table = PracticeBoxTable(find_game(game_id))
            frame, board = table.overhead.frame({}, {}), table.box.board
            strokes(
                f"practice {game_id}",
                board,
                straighten(frame, board_corners(frame), board.width / board.height),
            )
