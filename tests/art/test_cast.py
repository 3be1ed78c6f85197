from itertools import combinations
from typing import get_args

import numpy as np
import pytest

from companion.art.cast import NARRATOR, Mood, face
from companion.art.picture import EMOJI_FOLDERS, emoji
from companion.art.raster import pixels
from companion.games import working_games

working_games()
FACES = [file.stem for folder in EMOJI_FOLDERS for file in folder.glob("cast-*.svg")]


def small(picture):
    """As large as beside a line on the smallest screen."""
    return pixels(picture, 6.4).astype(int)


@pytest.mark.parametrize("name", FACES)
def test_every_two_moods_differ_in_a_twentieth_of_a_small_face(name):
    looks = {mood: small(face(name, mood)) for mood in get_args(Mood)}
    for one, other in combinations(looks, 2):
        assert (np.abs(looks[one] - looks[other]).max(axis=2) > 40).mean() > 0.05, (one, other)


def test_a_face_used_as_a_plain_picture_is_calm():
    assert (small(emoji(NARRATOR)) == small(face(NARRATOR))).all()


def test_a_picture_with_no_moods_can_speak_too():
    assert (small(face("frog", "sorry")) == small(emoji("frog"))).all()
