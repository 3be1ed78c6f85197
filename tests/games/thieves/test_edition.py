"""Moonlight Town, and its art."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import cos, dist, radians, sin

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.art.markers import quiet_mm
from companion.art.raster import pixels
from companion.engine.edition import Card
from companion.engine.errors import BadInput
from companion.games.thieves.art.edition import PAWN_MM
from companion.games.thieves.game import GAME
from companion.games.thieves.rules.contents import card_cells, objects
from companion.games.thieves.rules.routes import paths_of
from tests.games.thieves.playing import TOWN

BOARD = TOWN.board
CELLS = [BOARD.cells[name] for name in card_cells(TOWN)]
REACH = BOARD.cell_mm / 2 * (cos(radians(15)) + sin(radians(15))) + 3
"""How far from its cell's middle, along an axis, a card gets when it lies 3 mm off and turned 15°."""


def apart(one, other):
    return max(abs(one.x - other.x), abs(one.y - other.y))


@pytest.fixture(scope="module")
def art():
    return GAME.art(TOWN, "en")


def test_it_passes_its_own_check_and_names_every_object_differently():
    assert GAME.check(TOWN) == []
    for language in ("en", "fr"):
        assert len({TOWN.cards[name].words(language) for name in objects(TOWN)}) == 48


def test_an_untidy_card_overlaps_no_card_marker_or_edge():
    assert min(apart(*pair) for pair in combinations(CELLS, 2)) >= 2 * REACH
    for cell in CELLS:
        assert REACH <= cell.x <= BOARD.width - REACH and REACH <= cell.y <= BOARD.height - REACH
        assert all(apart(cell, marker) >= REACH + quiet_mm(marker) / 2 for marker in BOARD.markers.values())


def test_every_cell_has_room_for_a_pawn_beside_it():
    squares = [(cell, BOARD.cell_mm / 2) for cell in CELLS]
    squares += [(marker, quiet_mm(marker) / 2) for marker in BOARD.markers.values()]

    def free(x, y):
        gaps = (
            dist((0, 0), (max(0, abs(x - at.x) - half), max(0, abs(y - at.y) - half))) for at, half in squares
        )
        return min(x, y, BOARD.width - x, BOARD.height - y, *gaps) >= PAWN_MM / 2

    for cell in CELLS:
        assert any(free(cell.x + dx, cell.y + dy) for dx in (-31, 0, 31) for dy in (-31, 31))


def test_every_sheet_has_two_whole_markers():
    sheets = Counter()
    for marker in BOARD.markers.values():
        edges = (-quiet_mm(marker) / 2, quiet_mm(marker) / 2)
        (sheet,) = {((marker.x + edge) // 185, (marker.y + edge) // 250) for edge in edges}
        sheets[sheet] += 1
    assert len(sheets) == 6 and min(sheets.values()) >= 2


def test_the_town_is_the_same_from_every_corner():
    paths = paths_of(BOARD)

    def seen_from(corner):
        cells = sorted((steps, len(paths.exits[cell])) for cell, steps in paths.distances(corner).items())
        return cells, [len(paths.ways((corner,), roll)) for roll in range(1, 7)]

    assert seen_from("s1") == seen_from("s2") == seen_from("s3") == seen_from("s4")


def test_every_roll_leaves_a_choice_and_can_be_walked_in_full():
    paths = paths_of(BOARD)
    for cell in BOARD.cells:
        for roll in range(1, 7):
            ways = paths.ways((cell,), roll)
            assert len(ways) > 1 and len(ways[0].ahead) == roll


def test_the_box_holds_what_the_rules_need(art):
    assert (
        sum(thing.copies for thing in art.cards.values()) == art.things["down"].copies == len(art.cells) == 55
    )
    assert {f"target-{name}" for name in objects(TOWN)} | {"target-back", "pawn-red"} <= set(art.pieces)


def test_the_markers_are_read_from_the_drawn_board(art):
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
    corners, numbers, _rejected = detector.detectMarkers(pixels(art.board, 2)[:, :, :3].copy())
    found = {
        int(number): square.reshape(4, 2).mean(0) / 2
        for number, square in zip(numbers.ravel(), corners, strict=True)
    }
    assert set(found) == set(BOARD.markers)
    assert all(dist(found[number], marker[:2]) < 1 for number, marker in BOARD.markers.items())


def test_an_empty_cell_the_back_and_the_faces_look_unlike_at_a_pixel_a_millimetre(art):
    x, y = round(CELLS[0].x), round(CELLS[0].y)
    looks = {name: pixels(thing.picture, 1)[:, :, :3] for name, thing in art.things.items()}
    looks["empty"] = pixels(art.board, 1)[y - 21 : y + 21, x - 21 : x + 21, :3]
    for one, other in combinations(looks, 2):
        unlike = min(
            np.abs(looks[one] - np.rot90(looks[other], turn).astype(int)).mean() for turn in range(4)
        )
        assert unlike > (45 if {one, other} & {"empty", "down"} else 12), (one, other)


def test_an_own_box_shows_its_photographs_and_its_traced_board(tmp_path):
    for name, size, colour in (
        ("a", (60, 90), "red"),
        ("back", (60, 60), "blue"),
        ("board", (111, 100), "lime"),
    ):
        Image.new("RGB", size, colour).save(tmp_path / f"{name}.png")
    board = replace(BOARD, picture="board.png", traced=True, markers={})
    own = replace(
        TOWN, folder=tmp_path, own=True, cards={"a": Card("a.png")}, things={"down": "back.png"}, board=board
    )
    art = GAME.art(own, "fr")
    assert art.cards["a"].picture.mm == (28, 42)
    for picture, colour in ((art.cards["a"].picture, 2), (art.things["down"].picture, 0), (art.board, 1)):
        assert pixels(picture, 0.5)[1:-1, 1:-1, colour].min() > 240
    assert GAME.art(replace(own, board=None), "en").board is None
    with pytest.raises(BadInput, match=r"gone\.png"):
        GAME.art(replace(own, cards={"a": Card("gone.png")}), "en")
