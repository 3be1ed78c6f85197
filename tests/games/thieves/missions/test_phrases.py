"""The script of Before Dawn."""

import re

import pytest

from companion.art.picture import emoji
from companion.games.thieves.missions import phrases
from companion.words import _
from tests.games.thieves.missions.nights import GAME
from tests.games.wordings import assert_short_and_in_french_too, blanks

OWN = (
    phrases.TITLE,
    *filter(None, phrases.CLOCK[2:]),
    *phrases.HOW_TO,
    *(
        line
        for table in (phrases.ORDERS, phrases.NEWS, phrases.STORY, phrases.OPTIONS)
        for line in table.values()
    ),
    *(line for one in GAME.missions for line in (one.title, *one.opening, one.won, one.lost)),
)


def test_every_phrase_has_a_picture_and_a_short_line_in_both_languages():
    for picture, text, *_rest in OWN:
        assert emoji(picture).svg.startswith("<svg") and _(text, "fr") != text
        assert_short_and_in_french_too(text)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_name_stands_at_a_pause_and_a_card_is_a_sentence_of_its_own(language):
    for wording in (wording for line in OWN for wording in _(line.text, language).split(" | ")):
        rest = re.sub(r"^\{player\}, |, \{(player|other)\}\s?[.!]$|(^|[.!?] )\{card\}\s?!", "", wording)
        assert not blanks(rest), wording


@pytest.mark.parametrize("language", ["en", "fr"])
def test_an_opening_is_told_by_characters_in_half_a_minute(language):
    for mission in GAME.missions:
        assert all(line.by for line in mission.opening)
        assert sum(len(re.findall(r"[\w’]+", _(line.text, language))) for line in mission.opening) <= 60
