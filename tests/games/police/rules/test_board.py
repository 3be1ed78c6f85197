"""Our city as data: what the printer, the camera and a fair game need of it."""

from collections import Counter
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.art.markers import quiet_mm
from companion.engine.links import distances
from companion.games import police
from companion.games.police.art.lots import KERB, Lot, lots
from companion.games.police.rules.city import City
from companion.storage.edition_files import read_edition

BOARD = read_edition(Path(police.__file__).with_name("edition")).board
LOTS = lots(BOARD)


def outline(cell, rounding=0):
    core = cv2.boxPoints(((cell.x, cell.y), (BOARD.cell_mm - 2 * rounding,) * 2, cell.angle))
    rim = rounding * np.array([(np.cos(turn), np.sin(turn)) for turn in np.radians(range(0, 360, 10))])
    return cv2.convexHull((core[:, None] + rim).reshape(-1, 2).astype(np.float32)).reshape(-1, 2)


def sheets(points):
    return {(int(x // 185), int(y // 250)) for x, y in points}


def test_the_city_is_large_enough_and_fills_six_sheets():
    assert len(BOARD.cells) >= 120
    assert BOARD.cell_mm >= 24
    assert (BOARD.width, BOARD.height) == (3 * 185, 2 * 250)


def test_no_square_crosses_a_seam():
    assert [name for name, cell in BOARD.cells.items() if len(sheets(outline(cell))) > 1] == []


def test_no_two_squares_overlap():
    tiles = {name: outline(cell, rounding=4.5) for name, cell in BOARD.cells.items()}
    for name, other in combinations(tiles, 2):
        assert cv2.intersectConvexConvex(tiles[name], tiles[other])[0] == 0, (name, other)


def test_squares_are_linked_exactly_where_they_lie_side_by_side():
    exits = BOARD.exits()
    for (name, cell), (other, neighbour) in combinations(BOARD.cells.items(), 2):
        touching = np.hypot(cell.x - neighbour.x, cell.y - neighbour.y) < 34
        assert touching == (other in exits[name] or name in exits[other]), (name, other)


def test_every_sheet_has_two_whole_markers_clear_of_the_streets():
    counts = Counter()
    for number, marker in BOARD.markers.items():
        assert 20 <= number < 40
        half = quiet_mm(marker) / 2
        (sheet,) = sheets([(marker.x - half, marker.y - half), (marker.x + half, marker.y + half)])
        counts[sheet] += 1
        quiet = Lot(marker.x, marker.y, quiet_mm(marker))
        assert min(quiet.distance(cell.x, cell.y) for cell in BOARD.cells.values()) > KERB
    assert len(counts) == 6
    assert min(counts.values()) >= 2


def test_every_building_has_a_large_lot_of_its_own_against_its_square():
    assert len(LOTS) == 25 + 6 + 2
    for name, lot in LOTS.items():
        assert lot.size >= 35
        assert lot.distance(BOARD.cells[name].x, BOARD.cells[name].y) == pytest.approx(KERB, abs=1.5)
    assert not any(lot.overlaps(other) for lot, other in combinations(LOTS.values(), 2))


def test_every_start_is_as_far_from_la_fouine():
    city = City(BOARD)
    steps = distances(city.entries, city.squares("informant"))
    assert len({steps[start] for start in city.squares("start")}) == 1


def test_no_door_is_in_a_one_way_street_where_a_missed_count_costs_a_lap():
    city = City(BOARD)
    assert city.one_way
    assert city.one_way.isdisjoint(city.squares("door"))
