"""A family's box: every picture is a photograph, and the board has no markers."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from calibration.straighten import straighten
from companion.art.picture import Thing
from companion.art.raster import pixels
from companion.practice.overhead import OverheadRig
from companion.vision.board import BoardWatcher, board_model, read_board
from tests.benchmarks.board_camera import Studio, box, wrong_cells
from tests.vision.board.bought import photograph


def snapshot(thing, scale):
    """In a warm, dim light, on a grey table, and at a size that was only guessed."""
    art = pixels(thing.picture, 3)
    opacity = art[..., 3:] / 255
    seen = np.uint8((art[..., :3] * opacity + 150 * (1 - opacity)) * (0.6, 0.68, 0.75) + 20)
    return Thing(photograph(cv2.GaussianBlur(seen, (0, 0), 1), tuple(scale * np.array(thing.picture.mm))))


@cache
def studio(game_id):
    """A bought board is in one piece, not taped from sheets."""
    edition, art, _ = box(game_id)
    return Studio(replace(edition.board, traced=True), art)


@cache
def traced(game_id, photographed=True):
    """Our board, as if photographed through the practice camera and traced. Its markers are mere art."""
    edition, art, _ = box(game_id)
    board, rig = edition.board, OverheadRig(edition.board, art, 7)
    corners = np.array([rig.to_frame(*mm) for mm in ((0, 0), (555, 0), (555, 500), (0, 500))], np.float32)
    flat = straighten(rig.frame({}, {}), corners, 555 / 500)
    to_flat = cv2.getPerspectiveTransform(corners, np.float32([(0, 0), (555, 0), (555, 500), (0, 500)]))
    cells = {}
    for name, cell in board.cells.items():
        x, y = cv2.perspectiveTransform(np.array([[rig.to_frame(cell.x, cell.y)]]), to_flat)[0, 0]
        cells[name] = cell._replace(x=x, y=y, angle=0)
    things = {name: snapshot(thing, 1.1) for name, thing in art.things.items()}
    if not photographed:  # the game then gives a drawing of ours that the family's piece is nothing like
        stand_in = box("thieves")[1].pieces["target-back"]
        things = things | {"down": stand_in} if game_id == "thieves" else {}
    board = replace(board, cells=cells, traced=True, markers={})
    own = replace(
        edition, own=True, board=board, things=dict.fromkeys(things, "x.jpg") if photographed else {}
    )
    return board_model(own, replace(art, board=photograph(flat, (555, 500)), things=things))


@pytest.mark.slow
@pytest.mark.parametrize("game_id", ["thieves", "police"])
@pytest.mark.parametrize(("seed", "hand"), [(0, None), (4, "arm")])
def test_a_traced_board_is_found_by_its_art_through_another_camera(game_id, seed, hand):
    shot = studio(game_id).shoot(seed, hand)
    found, cells, *_ = read_board(traced(game_id), shot.image())
    assert found
    assert wrong_cells(shot, cells) == []
    assert np.mean([cells[cell] is not None for cell in cells if not shot.covered[cell]]) > 0.9


@pytest.mark.slow
def test_another_board_is_not_taken_for_the_traced_one():
    assert not read_board(traced("thieves"), studio("police").shoot(0).image()).found


def test_the_back_is_learnt_from_the_dealt_cards_where_it_has_no_photograph():
    edition, art, _ = box("thieves")
    rig, watcher = OverheadRig(edition.board, art, 7), BoardWatcher(traced("thieves", photographed=False))
    assert set([watcher.see(rig.frame({}, {})) for _ in range(2)][-1].values()) == {"empty"}
    layout = dict.fromkeys(art.cells, "down")
    assert [watcher.see(rig.frame(layout, {})) for _ in range(13)][-1] == layout
    layout[art.cells[3]] = "teddy"
    assert [watcher.see(rig.frame(layout, {})) for _ in range(2)][-1] == layout


def test_cars_with_no_photograph_are_unsure_and_never_empty():
    shot = studio("police").shoot(0)
    cells = read_board(traced("police", photographed=False), shot.image()).cells
    assert "empty" in cells.values()
    assert {cells[cell] for cell, truth in shot.truth.items() if truth != "empty"} == {None}
