from random import Random

import cv2
import pytest

from companion.practice.gestures import CARELESS, Arm, filmed
from companion.practice.hand import Hand
from companion.practice.overhead import OverheadRig
from tests.benchmarks.board_camera import box


def rig(seed=1, size=(960, 540)):
    edition, art, _ = box("thieves")
    return OverheadRig(edition.board, art, seed, size)


def differs(first, second):
    """Beyond the noise."""
    return (cv2.absdiff(cv2.blur(first, (3, 3)), cv2.blur(second, (3, 3))) > 14).any(2)


def test_a_seed_gives_the_same_pictures_and_no_two_frames_are_equal():
    one, two = rig(), rig()
    first = one.frame({"c01": "down"}, {})
    assert first.shape == (540, 960, 3)
    assert (first == two.frame({"c01": "down"}, {})).all()
    assert (first != one.frame({"c01": "down"}, {})).mean() > 0.5
    assert differs(first, rig(2).frame({"c01": "down"}, {})).mean() > 0.2


def test_whatever_is_taken_away_leaves_no_trace():
    camera = rig()
    bare = camera.frame({}, {})
    for layout, pawns, hand, laid in (
        ({"c07": "teddy"}, {}, None, None),
        ({}, {"pawn-red": "c07"}, None, None),
        ({}, {}, (200, 200), None),
        ({}, {}, None, "teddy"),
    ):
        assert differs(bare, camera.frame(layout, pawns, hand, laid)).sum() > 100
        assert not differs(bare, camera.frame({}, {})).any()


@pytest.mark.parametrize("hand", [(-3000, 0), (3000, 0), (0, 3000), (0, -3000), (-150, 490)])
def test_a_hand_may_be_partly_or_wholly_out_of_view(hand):
    assert rig(size=(320, 240)).frame({}, {}, hand).shape == (240, 320, 3)


def test_touches_map_to_the_board_before_and_after_a_bump():
    camera = rig()
    before = camera.to_frame(100, 400)
    assert camera.to_board(*before) == pytest.approx((100, 400), abs=0.01)
    camera.bump()
    assert camera.to_frame(100, 400) != pytest.approx(before, abs=1)
    assert camera.to_board(*camera.to_frame(100, 400)) == pytest.approx((100, 400), abs=0.01)


def test_a_frame_is_never_drawn_over_while_any_part_of_it_is_held():
    camera = rig(size=(320, 240))
    corner = camera.frame({}, {})[:100, :100]
    before = corner.copy()
    for _frame in range(4):
        camera.frame({}, {}, (200, 200))
    assert (corner == before).all()


def test_at_30_frames_a_second_hands_pass_through_places_between_those_at_10():
    def fingers(fps):
        camera, random = rig(size=(320, 240)), Random(1)
        camera.arrange({"c07": "down"}, {})
        arm = Arm(camera, Hand.of(random, (500, 500), 90), CARELESS, random)
        steps = filmed(arm.move(("c07", "down"), ("c30", "down")), fps)
        return [tuple(groups[0].solids[0].ends[0]) for groups in steps]

    slow, quick = fingers(10), fingers(30)
    assert quick[2::3] == slow
    assert len(set(quick)) > 2.5 * len(set(slow))
