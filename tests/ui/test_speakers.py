"""Whoever speaks shows their face, and their words still fit beside it."""

import pytest

from companion.art.cast import NARRATOR, face
from companion.words import _
from tests.ui.driver import Drawn, Text
from tests.ui.playing import Toucher


def pictures(we):
    return [getattr(art, "picture", None) for art in we.widgets(Drawn)]


def test_an_opening_shows_each_speaker_in_the_mood_of_the_page(family):
    we = family()
    we.passes = {}
    we.start("police", mission=1)
    assert face("cast-fred", "sly") in pictures(we)
    we.tap("page-after")
    assert face("cast-headquarters", "calm") in pictures(we)


@pytest.mark.parametrize("asked", ["route", "card"])
def test_every_line_fits_beside_its_face_on_the_smallest_screen(family, asked):
    we = family(language="fr")
    we.start("thieves")
    Toucher(we).play_until_asked(asked)
    assert face(NARRATOR, "calm") in pictures(we)
    (text,) = (one for one in we.screen._page._message.walk(restrict=True) if isinstance(one, Text))
    phrases, cut = we.session.game.phrases, []
    told = [phrase for kind, phrase in phrases.notes.items() if not kind.startswith(("story-", "praise-"))]
    for phrase in (*told, *phrases.lessons.values()):
        for wording in _(phrase.text).split(" | "):
            text.show(wording)
            text._fit()
            cut += [wording] * text.shortened
    assert cut == []
