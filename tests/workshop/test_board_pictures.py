from dataclasses import replace
from math import dist
from random import Random

import numpy as np
import pytest

from calibration.straighten import straighten
from companion.games import find_game
from companion.practice.overhead import OverheadRig
from companion.vision.board import board_model, read_board
from companion.workshop.guesses import board_corners, snapped
from companion.workshop.own_edition import OwnEdition
from companion.workshop.pieces import seen_flat, teach_piece

PLAIN = np.full((600, 900, 3), 150, np.uint8)


@pytest.fixture
def photo(table):
    frame = table("police").overhead.frame({}, {})
    return straighten(frame, board_corners(frame))


def test_the_corners_start_on_the_boards_corners(table):
    rig, board = table("police").overhead, table("police").box.board
    true = [(0, 0), (board.width, 0), (board.width, board.height), (0, board.height)]
    for guess, corner in zip(board_corners(rig.frame({}, {})), true, strict=True):
        assert dist(guess, rig.to_frame(*corner)) < 10


def test_with_no_board_the_corners_start_in_reach():
    assert np.allclose(board_corners(PLAIN), [(150, 100), (750, 100), (750, 500), (150, 500)])


def test_taps_all_over_a_square_land_on_one_centre(table, photo):
    board = table("police").box.board
    for cell in list(board.cells.values())[::5]:
        centre = snapped(photo, board, cell[:2])[0]
        assert dist(centre, cell[:2]) < 7  # the lens bends the photograph
        for x, y in ((-6, -6), (6, -6), (0, 7)):
            assert dist(snapped(photo, board, (centre[0] + x, centre[1] + y))[0], centre) < 3


def test_a_tap_on_no_square_stays_where_it_is(table):
    assert snapped(PLAIN, table("police").box.board, (100, 80)) == ((100, 80), 0, 0, 0)


@pytest.mark.slow
def test_the_real_pieces_are_read_from_another_camera_position(table, photo):
    true, own = table("police").box, OwnEdition.create(find_game("police"), "Ours")
    places = {name: snapped(photo, true.board, cell[:2])[0] for name, cell in true.board.cells.items()}
    cells = {
        name: cell._replace(x=places[name][0], y=places[name][1]) for name, cell in true.board.cells.items()
    }
    own.set_photo(photo, replace(true.board, cells=cells))
    assert seen_flat(own, PLAIN) is None

    layout = table("police").layout
    seen = seen_flat(own, table("police").overhead.frame(layout, {}))
    assert not teach_piece(own, seen, places["6-3"], "roadblock")
    assert all(teach_piece(own, seen, places[cell], thing) for cell, thing in layout.items())

    moved = dict(zip(Random(2).sample(list(cells), len(layout)), layout.values(), strict=True))
    model = board_model(own.edition, own.game.art(own.edition, "en"))
    reading = read_board(model, OverheadRig(true.board, true.art, seed=2).frame(moved, {}))
    assert {cell: thing for cell, thing in reading.cells.items() if thing != "empty"} == moved
