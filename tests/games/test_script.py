"""What lets every line be recorded ahead and joined up, and the slips of French that must not come back."""

import re
import sys

import pytest

from companion.games import GAME_IDS, find_game
from companion.games.missions import ClockFace
from companion.games.wording import Phrase, Step
from companion.play.phrasebook import COMMON
from companion.words import _
from tests.games.wordings import blanks

GAMES = [find_game(game_id) for game_id in GAME_IDS]
SMALL = {"die", "step", "steps", "squares", "number", "colour", "kind"}
"""Blanks of six values at most, whose sentence is recorded for each. Any other blank is joined on."""
PAUSE = ".!?…,:"
every_language = pytest.mark.parametrize("language", ["en", "fr"])


def phrases_in(value):
    if isinstance(value, Phrase | Step):
        yield value
    elif isinstance(value, dict | tuple | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from phrases_in(item)


MODULES = [
    module
    for name, module in sys.modules.items()
    if name.startswith(("companion.games.", "companion.play.phrasebook"))
]
SCRIPT = {
    *phrases_in([value for module in MODULES for value in vars(module).values()]),
    *phrases_in([ClockFace(), *(game.missions for game in GAMES)]),
}


def wordings(language, phrases=SCRIPT):
    return sorted({wording for phrase in phrases for wording in _(phrase.text, language).split(" | ")})


def matching(pattern, language, phrases=SCRIPT):
    return [wording for wording in wordings(language, phrases) if re.search(pattern, wording, re.I)]


def pieces(wording):
    """The words and the blanks that are joined on, turn about."""
    joined = "|".join(blanks(wording) - SMALL) or "none"
    return [piece.strip() for piece in re.split(rf"\{{({joined})\}}", wording)]


def is_at_pauses(wording):
    words = pieces(wording)[::2]
    before = all(piece.endswith(tuple(PAUSE)) for piece in words[1:-1]) and words[0][-1:] in PAUSE
    return len(words) == 1 or (before and all(piece[:1] in PAUSE for piece in words[1:]))


def test_the_script_has_the_lines_of_the_games_their_missions_and_the_app():
    tables = [COMMON, *(table for game in GAMES for table in game.phrases[:4])]
    openings = [mission.opening for game in GAMES for mission in game.missions]
    assert {*phrases_in([tables, openings])} < SCRIPT


def test_the_rule_of_pauses_tells_good_from_bad():
    assert all(map(is_at_pauses, ["{player}, roll a {die}!", "Next stop\xa0: {place}\xa0!", "Hello! {card}"]))
    assert not any(map(is_at_pauses, ["{player} wins!", "Head for {place}!", "{player} {other}!"]))


@every_language
def test_a_name_a_card_a_place_or_a_count_stands_at_a_pause(language):
    assert [wording for wording in wordings(language) if not is_at_pauses(wording)] == []


@every_language
def test_no_tiny_word_is_left_alone_beside_a_name(language):
    letters = {
        wording: [len(re.sub(r"\W", "", piece)) for piece in pieces(wording)[::2]]
        for wording in wordings(language)
        if "{player}" in wording or "{other}" in wording
    }
    assert [wording for wording, counts in letters.items() if {1, 2, 3} & {*counts}] == []


@every_language
def test_a_sentence_has_one_small_blank_at_most(language):
    sentences = (part for wording in wordings(language) for part in re.split(r"[.!?…]", wording))
    assert [sentence for sentence in sentences if len(blanks(sentence) & SMALL) > 1] == []


@every_language
def test_few_characters_say_a_childs_name_or_a_card(language):
    def speakers(*names):
        lines = (phrase for phrase in SCRIPT if blanks(_(phrase.text, language)) & {*names})
        return {phrase.by.name if phrase.by else "narrator" for phrase in lines}

    assert speakers("player", "other") == {"narrator", "chief", "headquarters", "weasel", "fred"}
    assert speakers("card", "a_card") == {"narrator", "chief", "headquarters"}


@every_language
def test_no_line_has_a_noise_that_the_voice_would_spell_out_or_garble(language):
    no_vowel = r"(?<![\w'’])[b-df-hj-np-tv-xz]{2,}\b"
    noises = r"\b(hee|hi,? hi|nee-naw|twoo|dr?ing|cling|clonk|tût|boup|aaah|oups|vas-y|bye bye)\b"
    assert matching(f"{no_vowel}|{noises}", language) == []


@every_language
def test_a_line_with_a_childs_name_has_no_colour_that_could_be_another_car(language):
    colours = r"\b(red|blue|green|yellow|pink|black|rouge|bleue?|verte?|jaune|rose|noire)s?\b"
    assert [wording for wording in matching(colours, language) if "{player}" in wording] == []


def test_french_takes_no_child_for_a_boy():
    participle = r"(bien )?(\w+é|eu|vu|pris|mis|parti|prêt|seul)\b"
    assert matching(rf"\b(t['’](a|ai|ont)|tu es|tu étais) (?!glissé){participle}", "fr") == []


def test_no_pronoun_stands_for_a_stolen_object_whose_gender_and_number_vary():
    thefts = [phrase for kind, phrase in find_game("thieves").phrases.notes.items() if "stole" in kind]
    assert len(thefts) == 2
    assert matching(r"-l[ae]s?\b", "fr", thefts) + matching(r"\b(it|that one)\b", "en", thefts) == []


def test_every_blank_that_takes_a_name_of_the_town_lists_its_values():
    police = find_game("police")
    for phrases in (police.phrases, police.campaign.parts(police).phrases):
        used = {blank for phrase in phrases_in(phrases[:4]) for blank in blanks(phrase.text)}
        assert used - {"player", "card", "die", "number", *phrases.counts} == {*phrases.blanks}
        for blank, names in phrases.blanks.items():
            assert {*names} <= {*phrases.names} and (blank not in SMALL or len(names) <= 6)
