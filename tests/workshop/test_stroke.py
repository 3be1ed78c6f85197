from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
import pytest

from calibration.straighten import straighten
from companion.engine.board import Board
from companion.games.editions import open_edition
from companion.practice.overhead import OverheadRig
from companion.workshop.guesses import board_corners
from companion.workshop.stroke import Stroke
from companion.workshop.tracing import Tracing

BOARD = Board(300, 200, 24, {})


def printed(*centres):
    photo = np.full((400, 600, 3), 200, np.uint8)
    for x, y in centres:
        cv2.rectangle(photo, (2 * x - 24, 2 * y - 24), (2 * x + 24, 2 * y + 24), (40, 40, 40), 3)
    return photo


def test_a_quick_finger_links_each_traced_cell_in_order():
    tracing = Tracing(BOARD, ())
    for point in ((110, 50), (50, 50), (80, 52), (80, 90)):
        tracing.add(point)
        tracing.last = None
    Stroke(tracing, printed(), "c002", one_way=True).extend((50, 50), (115, 50))
    assert sorted(tracing.links()) == [("c002", "c003", True), ("c003", "c001", True)]


def test_printed_squares_are_found_and_bare_ground_adds_none():
    squares = [(40, 50), (66, 50), (92, 50), (118, 50), (190, 50)]
    tracing = Tracing(BOARD, ())
    first = tracing.add(squares[0])
    tracing.begin_step()
    Stroke(tracing, printed(*squares), first).extend((42, 54), (280, 46))
    assert np.allclose([cell[:2] for cell in tracing.board.cells.values()], squares, atol=3)
    assert [link[:2] for link in tracing.links()] == [(f"c00{n}", f"c00{n + 1}") for n in range(1, 5)]
    tracing.undo()
    assert list(tracing.board.cells) == [first]


@pytest.mark.parametrize("cell_mm", [32, 44, 50])
def test_the_ground_between_cells_that_lie_apart_is_no_cell(cell_mm, monkeypatch):
    """On the pond, two pads, a link and a frog frame a square of water. The parent's square is not exact."""
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "games" / "leap-frog")
    from leap_frog.game import GAME

    edition = open_edition(GAME)
    board, slip = edition.board, np.random.default_rng(0)
    frame = OverheadRig(board, GAME.art(edition, "en"), 0).frame({}, {})
    photo = straighten(frame, board_corners(frame), board.width / board.height)
    pads = np.array([cell[:2] for cell in board.cells.values()])
    tracing = Tracing(replace(board, cell_mm=cell_mm, cells={}), ())
    stroke = Stroke(tracing, photo, tracing.add(pads[0]), one_way=True)
    for start, end in pairwise(pads + slip.uniform(-6, 6, pads.shape)):
        stroke.extend(tuple(start), tuple(end))
    assert list(tracing.links()) == [(f"c{n:03}", f"c{n + 1:03}", True) for n in range(1, 12)]
    assert np.allclose([cell[:2] for cell in tracing.board.cells.values()], pads, atol=8)
