"""A family's own cards under the overhead camera: much alike, not all taught, and corrected by touch."""

from functools import cache
from itertools import chain

import cv2
import pytest

from companion.practice.gestures import wait
from tests.vision.board.bought import photograph
from tests.vision.films import Film, numbered, own_cards

SIZE = (1600, 900)


@cache
def numbers():
    return own_cards(numbered(), untaught=("n18",))


def turned(film, cell, face, way):
    arm = film.arm(90)
    deeds = film.handled(chain(arm.turn_card(cell, "down", face, way), arm.withdraw()))
    return [deed.what for deed in deeds if deed.kind == "turned"]


@pytest.mark.parametrize("way", ["askew", "held"])
def test_look_alikes_are_told_apart_and_an_untaught_one_gets_no_name(way):
    film = Film(seed=2, size=SIZE, own=numbers())
    film.run(wait(4))
    cards = {"c30": "n3", "c20": "n18", "c16": "n60"}
    assert [turned(film, cell, film.face(card), way) for cell, card in cards.items()] == [["n3"], [], ["n60"]]


def test_a_face_that_was_found_by_touch_is_named_the_next_time():
    own = own_cards(numbered((3, 16, 60)))
    film = Film(seed=2, size=SIZE, own=own)
    film.run(wait(4))
    scribbled = cv2.line(numbered()["n16"], (14, 78), (82, 74), (200, 60, 30), 6)
    face = photograph(scribbled, film.face("n16").mm)
    assert turned(film, "c30", face, "laid") == []
    assert list(film.overhead.unnamed) == ["c30"]
    assert own[3]().learn_if_harmless("n16", film.overhead.unnamed["c30"])
    assert turned(film, "c20", face, "laid") == ["n16"]
