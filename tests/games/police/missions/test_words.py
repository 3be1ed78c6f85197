"""Everything that a mission says can be said, shown and recorded ahead."""

import re

import pytest

from companion.art.picture import emoji
from companion.engine.events import Note
from companion.games.police.missions import phrases, sounds
from companion.games.police.missions.catalogue import CASES
from companion.games.police.rules.view import KINDS
from companion.play.phrasebook import COMMON
from companion.words import _
from tests.games.police.missions.hunts import CITY, GAME, NUMBERS, played, setup_for
from tests.games.wordings import assert_short_and_in_french_too, blanks

WORDS = GAME.phrases
OWN = [
    *(
        phrase
        for table in (phrases.CLUES, phrases.DOORS, phrases.NEWS, phrases.STORY, phrases.HINTS)
        for phrase in table.values()
    ),
    *(
        phrase
        for mission in GAME.missions
        for phrase in (mission.title, mission.won, mission.lost, *mission.opening)
    ),
]


def test_every_line_is_short_in_both_languages_and_has_a_picture():
    for phrase in (*OWN, *WORDS.questions.values(), *WORDS.lessons.values(), *WORDS.how_to):
        assert_short_and_in_french_too(phrase.text)
        assert emoji(phrase.picture).svg.startswith("<svg")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_sentence_has_one_blank_at_most_and_a_name_stands_at_its_start_or_its_end(language):
    for phrase in OWN:
        for sentence in re.split(r"(?<=[.!?…]) (?:\| )?", _(phrase.text, language)):
            assert len(blanks(sentence)) <= 1, sentence
            assert "{player}" not in sentence or re.search(r"^{player},|, {player}\s?[.!?]$", sentence), (
                sentence
            )


@pytest.mark.parametrize("mission", NUMBERS)
def test_an_opening_takes_under_half_a_minute_and_has_its_pictures(mission):
    pieces = GAME.art(CITY, "en").pieces
    for language in ("en", "fr"):
        assert sum(len(_(page.text, language).split(" ")) for page in CASES[mission].opening) <= 60
    for word in {word for page in CASES[mission].opening for word in page.rebus.split()} - {">", *pieces}:
        assert emoji(word).svg.startswith("<svg")


@pytest.mark.parametrize("mission", NUMBERS)
def test_all_that_comes_up_can_be_said_after_a_win_and_a_loss(mission):
    endings = set()
    for seed, level in enumerate(["smart", "random", "smart", "easy", "smart"]):
        views = list(played(setup_for(mission, help=["route", "goal"][seed % 2]), [level] * 3, seed).views())
        endings.add(views[-1].outcome.won)
        story, praise = GAME.story(views), GAME.praise(views)
        assert story[-1].kind == ("story-arrested" if views[-1].outcome.won else "story-got-away")
        assert [note.seat for note in praise] == [0, 1, 2]
        assert GAME.story(views[:-1]) == []
        for view in views:
            assert view.question is None or view.question.kind in WORDS.questions
            for note in (*view.news, *view.hints, *((*story, *praise) if view.outcome else ())):
                kind = "/".join(filter(None, (note.kind, WORDS.variant(note, view, ())[0])))
                for blank in blanks((WORDS.notes | COMMON)[kind].text) - {"squares"}:
                    value = note.seat if blank == "player" else note.details[blank]
                    assert isinstance(value, int) or value in WORDS.blanks[blank], note
    assert endings == {True, False}


def test_each_kind_of_building_has_its_noise_and_somebody_to_answer_the_door():
    for kind in KINDS:
        news = [Note(word, 0, {"kind": kind}) for word in ("heard", "turn", "nobody")]
        assert sounds.of_buildings(news) == [f"police/{kind}", sounds.RESIDENTS[kind]]


def test_the_album_gets_the_hideouts_where_a_player_found_fred():
    views = list(played(setup_for(3), ["smart"] * 3, 1).views())
    catches = [note for view in views for note in view.news if note.kind in ("cornered", "sack", "arrested")]
    assert len(catches) == 4
    for note in catches:
        assert f"hideout-{note.details['hideout']}" in GAME.finds(views)[note.seat]
