import pytest

from companion.vision.showings import Showings


@pytest.mark.parametrize(
    ("readings", "shown"),
    [
        ("down cat cat cat down", [1]),
        ("cat cat", [0]),
        ("down ? cat ? ? cat", [2]),
        ("cat down cat", [0, 2]),
        ("cat ? down ? cat", [0, 4]),
        ("cat empty cat", [0, 2]),
        ("cat ? dog", [0, 2]),
        ("down empty car-red ?", []),
    ],
)
def test_a_face_is_shown_once_for_as_long_as_it_stays_up(readings, shown):
    showings, things = Showings({"cat", "dog"}), [None if word == "?" else word for word in readings.split()]
    seen = [showings.see({"a": thing, "b": "down"}) for thing in things]
    assert seen == [{"a": thing} if frame in shown else {} for frame, thing in enumerate(things)]
