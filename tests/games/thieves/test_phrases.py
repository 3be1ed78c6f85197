import re
from pathlib import Path

import pytest

from companion import words
from companion.art.picture import emoji
from companion.games.thieves import rules
from companion.games.thieves.contents import EFFECTS, HELPS
from companion.games.thieves.game import GAME

TABLES = (*GAME.phrases[:4], GAME.options, GAME.helps)
PHRASES = (
    GAME.title,
    *GAME.phrases.how_to,
    *(phrase for table in TABLES for phrase in table.values()),
    *(role.phrase for role in (*GAME.roles, *GAME.effects)),
)


def test_every_phrase_has_a_picture_and_a_short_line_in_both_languages():
    for picture, text, *_rebus in PHRASES:
        french = words._(text, "fr")
        assert emoji(picture).svg.startswith("<svg")
        assert french != text or text == "{card}"
        assert 0 < len(french) <= 110 and len(text) <= 110
        assert sorted(re.findall(r"{\w+}", french)) == sorted(re.findall(r"{\w+}", text))


@pytest.mark.parametrize("call", ["Refused", "tell", "Note"])
def test_every_refusal_news_and_hint_in_the_source_has_a_phrase(call):
    source = "".join(file.read_text() for file in Path(rules.__file__).parent.glob("*.py"))
    first_arguments = re.findall(rf"\b{call}\(\s*([^,)]*)", source)
    kinds = {kind for argument in first_arguments for kind in re.findall(r'"([a-z-]+)"', argument)}
    assert kinds and kinds <= {*GAME.phrases.notes, "not-now"}


def test_lessons_helps_and_effects_name_things_that_exist():
    assert set(GAME.phrases.lessons) <= {*GAME.phrases.questions, *GAME.phrases.notes}
    assert tuple(GAME.helps) == HELPS
    assert [role.id for role in GAME.effects] == ["", *EFFECTS]
