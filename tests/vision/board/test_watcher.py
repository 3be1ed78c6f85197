import cv2
import numpy as np
import pytest

from companion.practice.overhead import OverheadRig
from companion.vision.board import BoardWatcher
from companion.vision.board.cell_reader import CellReader
from tests.benchmarks.board_camera import box


class Table:
    def __init__(self, game_id, seed=1):
        edition, self.art, self.model = box(game_id)
        self.board, self.cells = edition.board, self.art.cells
        self.rig, self.watcher = OverheadRig(self.board, self.art, seed), BoardWatcher(self.model)
        self.layout = dict.fromkeys(self.cells, "down") if game_id == "thieves" else {}
        self.look(2)

    def frame(self, hand=None):
        return self.rig.frame(self.layout, {}, hand)

    def look(self, frames=1, hand=None):
        return [self.watcher.see(self.frame(hand)) for _ in range(frames)][-1]

    @property
    def truth(self):
        return {cell: self.layout.get(cell, "empty") for cell in self.cells}


def test_three_cards_that_are_up_for_two_frames_are_all_seen():
    table = Table("thieves")
    for start in range(0, 50, 3):
        cells = table.cells[start : start + 3]
        table.layout |= zip(cells, list(table.art.cards)[start:], strict=False)
        assert table.look(2) == table.truth
        table.layout |= dict.fromkeys(cells, "down")
    del table.layout["c28"]
    assert table.look(2) == table.truth


def test_every_car_is_seen_on_the_doors_and_starts_of_its_own_colour():
    table = Table("police")
    for cell in table.board.with_role("door") + table.board.with_role("start"):
        car = "car-" + table.board.cells[cell].of.split("-")[-1]
        table.layout = {cell: car if car in table.art.things else "car-pink"}
        assert table.look(2) == table.truth


@pytest.mark.parametrize("game_id", ["thieves", "police"])
def test_a_passing_hand_hides_cells_and_changes_none(game_id):
    table = Table(game_id)
    table.layout |= zip(table.cells[5::7], table.art.things, strict=False)
    table.look(2)
    hidden = set()
    for x in range(40, 520, 40):
        cells = table.look(1 + x % 3, hand=(x, 120))
        assert all(cells[cell] in (None, truth) for cell, truth in table.truth.items())
        hidden |= {cell for cell in cells if cells[cell] is None}
    assert len(hidden) > len(table.cells) / 3
    assert table.look(2) == table.truth


def test_a_still_board_is_not_read_again_and_never_flickers(monkeypatch):
    table, read = Table("thieves"), []
    monkeypatch.setattr(CellReader, "read", lambda _sight, _image, cells: read.extend(cells) or [])
    for step in range(40):
        exposed = cv2.convertScaleAbs(table.frame(), alpha=1 - 0.05 * (step % 4))
        assert table.watcher.see(exposed) == table.truth
    assert read == []


@pytest.mark.parametrize("game_id", ["thieves", "police"])
def test_the_board_is_found_again_after_a_bump_a_quarter_turn_or_a_new_lamp(game_id):
    table = Table(game_id)
    table.layout[table.cells[9]] = next(iter(table.art.things))
    table.look(2)
    table.rig.bump()
    for change in (
        lambda frame: frame,
        lambda frame: cv2.transform(frame, np.diag([0.7, 0.55, 0.45])),
        lambda frame: cv2.rotate(frame, cv2.ROTATE_180),
        lambda frame: cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE),
    ):
        for _ in range(3):
            assert table.watcher.see(change(table.frame())) == table.truth


def test_a_board_that_goes_is_unsure_until_it_comes_back():
    table = Table("police")
    for _ in range(30):
        cells = table.watcher.see(table.frame() * 0)
    assert not table.watcher.found
    assert set(cells.values()) == {None}
    assert table.look(3) == table.truth
    assert table.watcher.found


def test_corners_set_by_hand_hold_until_the_board_moves():
    table = Table("police", seed=2)
    by_hand = table.watcher.calibration.with_corners(table.watcher.calibration.corners() + 1)
    table.watcher = BoardWatcher(table.model, by_hand)
    assert table.look(2) == table.truth
    assert table.watcher.calibration.corners() == pytest.approx(by_hand.corners())
    table.rig.bump()
    assert table.look(3) == table.truth
    assert not table.watcher.calibration.by_hand


def test_corners_can_be_set_by_hand_through_a_mirror():
    table = Table("police")
    found = table.model.finder.find(cv2.flip(table.frame(), 1)).calibration
    watcher = BoardWatcher(table.model, found.with_corners(found.corners() + 1))
    assert [watcher.see(cv2.flip(table.frame(), 1)) for _ in range(2)][-1] == table.truth
    assert watcher.calibration.by_hand


@pytest.mark.parametrize("bumped", [False, True])
def test_no_frame_keeps_the_reading_of_a_cell_that_has_changed(bumped):
    table = Table("thieves")
    table.layout["c07"] = "teddy"
    if bumped:
        table.rig.bump()
    assert table.look() == table.truth | {"c07": None}
    assert table.watcher.reasons == {"c07": "changing"}
    assert table.look() == table.truth


def test_a_saved_set_up_of_another_table_does_no_harm():
    table = Table("thieves")
    table.watcher = BoardWatcher(table.model, Table("police", seed=2).watcher.calibration)
    assert table.look(2) == table.truth


def test_squares_between_cars_stay_empty_after_a_hand_has_rested_elsewhere():
    table = Table("police", seed=2)
    table.layout = dict.fromkeys(table.cells[:40:2], "roadblock")
    table.look(2)
    table.look(14, hand=(300, 400))
    table.look(2, hand=(250, 10))
    assert table.look(2) == table.truth
