"""Colour never stands alone, and words can be read on every panel."""

from itertools import combinations

import cv2
import numpy as np
import pytest

from companion.art import palette
from companion.art.icons import badge
from companion.art.raster import pixels
from companion.engine.events import TOKENS


def outlines(token):
    """Where a badge has edges, whatever its colours."""
    return cv2.dilate(cv2.Canny(pixels(badge(token), 2.4)[24:72, 24:72, :3], 80, 160), np.ones((2, 2))) > 0


@pytest.mark.parametrize(("one", "other"), list(combinations(TOKENS, 2)))
def test_players_differ_in_shape(one, other):
    assert (outlines(one) & outlines(other)).sum() < 0.5 * (outlines(one) | outlines(other)).sum()


def test_every_colour_of_the_book_has_an_ink_that_reads_on_it(family):
    family()
    from companion.ui import theme

    colours = [value for value in (*vars(palette).values(), theme.DUSK) if str(value).startswith("#")]
    assert min(theme.contrast(theme.ink_on(colour), colour) for colour in colours) >= 4.5
    assert round(theme.contrast("#777777", "#ffffff"), 2) == 4.48
