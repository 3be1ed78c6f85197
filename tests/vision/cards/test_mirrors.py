"""A camera may send a mirror image, and some cards are each other's."""

import cv2
import numpy as np
import pytest

from companion.practice.scanner import Hold, Room
from companion.vision.cards import CardReader, CardWatcher
from companion.vision.cards.finding.face import cutout
from tests.benchmarks.card_foreign import blank

LEFT = cv2.fillPoly(
    blank(),
    [np.array([[70, 60], [130, 60], [130, 290], [240, 290], [240, 350], [70, 350]])],
    (160, 60, 20, 255),
)
RIGHT = cv2.flip(LEFT, 1)
CROSS = cv2.drawMarker(blank(), (150, 170), (30, 30, 200, 255), cv2.MARKER_CROSS, 180, 40)


def held(face, mirrored, turn=30):
    frame = Room(3, (640, 480)).photograph(face, Hold(turn=turn, tilt=15, height=0.6))
    return cv2.flip(frame, 1) if mirrored else frame


@pytest.fixture
def twins(deck):
    for label, face in (("left", LEFT), ("right", RIGHT), ("cross", CROSS)):
        deck.learn(label, cutout(face))
    return deck


@pytest.mark.parametrize("mirrored", [False, True])
def test_one_picture_is_read_either_way_round(deck, faces, mirrored):
    readings = [deck.read(held(face, mirrored, 70 * n)) for n, face in enumerate(faces.values())]
    assert [reading.card for reading in readings] == [*deck.labels, None]
    assert {reading.mirrored for reading in readings[:-1]} == {mirrored}


@pytest.mark.parametrize("mirrored", [False, True])
def test_mirror_twins_are_named_only_once_a_card_has_shown_the_cameras_hand(twins, faces, mirrored):
    reader, both = CardReader(twins), [held(face, mirrored) for face in (LEFT, RIGHT)]
    assert reader.read(held(CROSS, mirrored)).card == "cross"
    assert [reader.read(frame).reason for frame in both] == ["mirror-twin"] * 2
    assert reader.read(held(faces["framed-0"], mirrored)).card == "framed-0"
    assert [reader.read(frame).card for frame in both] == ["left", "right"]
    assert reader.read(held(CROSS, mirrored, 100)).card == "cross"


def test_one_card_the_wrong_way_round_is_a_stranger_and_two_are_another_camera(twins, faces):
    reader = CardReader(twins)
    assert reader.read(held(faces["framed-0"], False)).card == "framed-0"
    assert [reader.read(held(faces["framed-1"], True)).reason for _ in range(2)] == ["mirror-image"] * 2
    assert reader.read(held(LEFT, True)).card is None
    assert reader.read(held(faces["framed-2"], True)).card == "framed-2"
    assert reader.read(held(LEFT, True)).card == "left"


def test_a_correction_through_a_mirror_is_kept_the_right_way_round(deck, faces):
    watcher = CardWatcher(deck)
    assert [watcher.see(held(faces["framed-0"], True)) for _ in range(2)] == [None, "framed-0"]
    watcher.reader.learn("new", held(faces["framed-5"], True))
    reading = deck.read(held(faces["framed-5"], False, 200))
    assert (reading.card, reading.mirrored) == ("new", False)


@pytest.mark.parametrize("turn", range(4))
def test_a_picture_cropped_to_the_card_needs_no_search_and_still_minds_its_mirror_twin(
    twins, monkeypatch, turn
):
    monkeypatch.delattr("companion.vision.cards.finding.search.RegionFinder")
    cross, left = (np.rot90(face, turn) for face in (CROSS, LEFT))
    assert twins.read(cross).card == "cross"
    assert twins.read(left).reason == "mirror-twin"
    assert twins.read(left, mirrored=True).card == "right"
