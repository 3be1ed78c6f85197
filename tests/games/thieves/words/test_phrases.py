import re
from pathlib import Path

import pytest

from companion import words
from companion.art.picture import emoji
from companion.games import thieves
from companion.games.thieves.game import GAME
from companion.games.thieves.rules.contents import EFFECTS, HELPS
from companion.play.phrasebook import COMMON
from tests.games.wordings import assert_short_and_in_french_too, kinds

TABLES = (*GAME.phrases[:4], GAME.options, GAME.helps)
PHRASES = (
    GAME.title,
    *GAME.phrases.how_to,
    *(phrase for table in TABLES for phrase in table.values()),
    *(role.phrase for role in (*GAME.roles, *GAME.effects)),
)


def test_every_phrase_has_a_picture_and_a_short_line_in_both_languages():
    for picture, text, *_rebus in PHRASES:
        assert emoji(picture).svg.startswith("<svg")
        assert words._(text, "fr") != text or not re.sub(r"{\w+}|\W", "", text)
        assert_short_and_in_french_too(text)


@pytest.mark.parametrize("call", ["Refused", "tell", "Note"])
def test_every_refusal_news_and_hint_in_the_source_has_a_phrase(call):
    files = Path(thieves.__file__).parent.rglob("*.py")
    source = "".join(file.read_text() for file in files if file.parent.name != "missions")
    first_arguments = re.findall(rf"\b{call}\(\s*([^,)]*)", source)
    made = {kind for argument in first_arguments for kind in re.findall(r'"([a-z-]+)"', argument)}
    # The recap's `loot` brings its own phrase.
    assert made and made - {"praise-", "loot"} <= kinds(GAME.phrases.notes, COMMON)


def test_lessons_helps_and_effects_name_things_that_exist():
    assert kinds(GAME.phrases.lessons) <= kinds(GAME.phrases.questions, GAME.phrases.notes)
    assert tuple(GAME.helps) == HELPS
    assert [role.id for role in GAME.effects] == ["", *EFFECTS]
