from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.art.raster import pixels
from companion.engine.errors import BadInput
from companion.games import GAME_IDS
from companion.vision.board import board_model, read_board
from tests.benchmarks.board_camera import box, studio, wrong_cells

both_games = pytest.mark.parametrize("game_id", GAME_IDS)


@both_games
@pytest.mark.parametrize(("seed", "hand"), [(0, None), (3, None), (4, "arm"), (6, "arm"), (8, "fingers")])
def test_uncovered_cells_are_read_and_none_is_wrong(game_id, seed, hand):
    shot = studio(game_id).shoot(seed, hand)
    found, cells, *_ = read_board(box(game_id)[2], shot.image())
    assert found
    assert wrong_cells(shot, cells) == []
    unsure = [cell for cell in cells if cells[cell] is None and not shot.covered[cell]]
    assert len(unsure) <= (2 if hand else 1)


@pytest.mark.slow
@both_games
@pytest.mark.parametrize("per_mm", [1.2, 6])
def test_the_art_itself_from_edge_to_edge_is_an_empty_board(game_id, per_mm):
    _, art, model = box(game_id)
    picture = cv2.rotate(pixels(art.board, per_mm)[..., :3], cv2.ROTATE_90_CLOCKWISE)
    assert set(read_board(model, picture).cells.values()) == {"empty"}


@both_games
def test_no_cell_is_claimed_without_this_board(game_id):
    _, art, model = box(game_id)
    other = pixels(box(GAME_IDS[1 - GAME_IDS.index(game_id)])[1].board, 1.2)[..., :3]
    noise = np.random.default_rng(0).integers(0, 256, (240, 320, 3), np.uint8)
    for picture in (other, noise, noise[:1, :1], noise[:, :70] * 0):
        assert read_board(model, picture)[:2] == (False, dict.fromkeys(art.cells))


@both_games
def test_a_camera_that_sends_a_mirror_image_reads_the_same(game_id):
    shot = studio(game_id).shoot(3)
    reading = read_board(box(game_id)[2], cv2.flip(shot.image(), 1))
    assert reading.calibration.mirrored
    assert wrong_cells(shot, reading.cells) == []
    assert len(reading.reasons) <= 1


@both_games
def test_cells_beyond_the_picture_are_unsure(game_id):
    edition, art, model = box(game_id)
    cells = read_board(model, pixels(art.board, 1.2)[:, :400, :3].copy()).cells
    assert {cells[name] for name in cells if edition.board.cells[name].x > 335} == {None}
    assert {cells[name] for name in cells if edition.board.cells[name].x < 290} == {"empty"}


@both_games
def test_a_sleeve_in_the_colour_of_the_cell_is_not_an_empty_cell(game_id):
    edition, art, model = box(game_id)
    picture, hidden = pixels(art.board, 1.2)[..., :3].copy(), art.cells[::7]
    for name in hidden:
        x, y = (round(1.2 * mm) for mm in edition.board.cells[name][:2])
        cv2.circle(picture, (x, y), round(edition.board.cell_mm), picture[y + 10, x - 10].tolist(), -1)
    found, cells, *_ = read_board(model, picture)
    assert found
    assert {cells[name] for name in hidden} == {None}


@pytest.mark.slow
@both_games
def test_glare_that_burns_a_cell_out_invents_nothing_and_empties_nothing(game_id):
    _, art, model = box(game_id)
    pale = "candle" if game_id == "thieves" else "car-pink"
    shot = studio(game_id).shoot(0, layout=dict.fromkeys(art.cells[::2], pale))
    picture = shot.image()
    places = model.finder.find(picture).calibration.project(model.centres)
    rows, columns = np.indices(picture.shape[:2], np.float32)
    for cell in range(10, 50, 7):
        x, y = places[cell].tolist()
        glare = cv2.convertScaleAbs(260 * np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / 12_000))
        cells = read_board(model, cv2.add(picture, cv2.merge([glare] * 3))).cells
        assert wrong_cells(shot, cells) == []
        assert cells[art.cells[cell]] is None


@both_games
def test_a_thing_that_is_not_in_the_box_gets_no_name(game_id):
    edition, art, _ = box(game_id)
    strangers = list(art.things)[::2]
    known = {name: thing for name, thing in art.things.items() if name not in strangers}
    layout = dict(zip(art.cells[::2], strangers, strict=False))
    picture = studio(game_id).shoot(12, layout=layout).image()
    found, cells, *_ = read_board(board_model(edition, replace(art, things=known)), picture)
    assert found
    assert {cells[name] for name in layout} == {None}


def test_an_edition_with_no_map_is_refused():
    edition, art, _ = box("police")
    with pytest.raises(BadInput, match="no map"):
        board_model(replace(edition, board=None), replace(art, board=None))
