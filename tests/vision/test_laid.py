from functools import cache

import cv2
import numpy as np

from companion.art.raster import pixels
from companion.practice.overhead import OverheadRig
from companion.vision.cards import deck_for
from companion.vision.overhead import Overhead, Wanted
from tests.benchmarks.board_camera import box


@cache
def deck(game_id):
    return deck_for(*box(game_id)[:2])


class Table:
    def __init__(self, game_id):
        edition, self.art, model = box(game_id)
        self.rig, self.layout, self.time = OverheadRig(edition.board, self.art, 2), {}, 0
        self.overhead = Overhead(model, self.art, lambda: deck(game_id))
        self.look(2)

    def look(self, frames, laid=None, hand=None, pasted=()):
        seen = []
        for _ in range(frames):
            frame = self.rig.frame(self.layout, {}, hand, laid)
            for card, x, y in pasted:
                face = cv2.convertScaleAbs(
                    pixels(self.art.cards[card].picture, 1.6)[..., :3], alpha=0.7, beta=20
                )
                frame[y : y + face.shape[0], x : x + face.shape[1]] = np.rot90(face, 2)
            self.time += 0.1
            seen.append(self.overhead.see(frame, self.time, Wanted(laid_cards=True)).laid)
        return [laid.card for laid in seen if laid]


def test_a_card_is_read_once_however_long_it_lies_and_whatever_passes_over_it():
    table = Table("police")
    assert table.look(2, "school-bell") == ["school-bell"]
    assert table.look(15, "school-bell", hand=(600, 150)) == []
    assert table.look(15, "school-bell") == []
    table.rig.bump()
    assert table.look(5, "school-bell") == []
    assert table.look(2) == []
    assert table.look(2, "school-bell") == ["school-bell"]


def test_a_card_that_was_laid_under_a_resting_hand_is_read_when_the_hand_goes():
    table = Table("police")
    assert table.look(14, "again-rocket", hand=(600, 130)) == []
    assert table.look(3, "again-rocket") == ["again-rocket"]


def test_cards_on_the_board_count_when_laid_but_not_when_slid_aside():
    table = Table("police")
    assert table.look(2, pasted=[("again-rocket", 700, 400)]) == ["again-rocket"]
    assert table.look(3, pasted=[("again-rocket", 900, 300)]) == []
    pile = [("again-rocket", 900, 300), ("school-bell", 910, 308)]
    assert table.look(2, pasted=pile) == ["school-bell"]
    assert table.look(2, pasted=[*pile, ("school-bell", 500, 500)]) == ["school-bell"]


def test_lifting_a_card_from_a_pile_does_not_lay_the_one_beneath():
    table, pile = Table("police"), [("again-rocket", 1380, 300), ("school-bell", 1386, 305)]
    assert table.look(2, pasted=pile[:1]) + table.look(2, pasted=pile) == ["again-rocket", "school-bell"]
    assert table.look(3, pasted=pile[:1]) == []


def test_a_target_card_counts_but_a_card_turned_on_its_cell_does_not():
    table = Table("thieves")
    table.layout = {table.art.cells[20]: "teddy"}
    assert table.look(3) == []
    assert table.look(2, "teddy") == ["teddy"]
