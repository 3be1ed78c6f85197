import re
from dataclasses import replace
from itertools import islice, pairwise
from pathlib import Path

import pytest

from companion.art.picture import drawing, emoji
from companion.games import police
from companion.games.police.art import figures, signs
from companion.games.police.game import GAME
from companion.games.police.rules import view as documented
from companion.games.police.rules.city import ROLES
from companion.games.police.rules.deck import EFFECTS
from companion.play.phrasebook import COMMON
from companion.words import _
from tests.games.police.playing import EDITION, played, setup_for, steps
from tests.games.police.town import CARDS
from tests.games.wordings import assert_short_and_in_french_too, blanks, kinds

WORDS = GAME.phrases
TABLES = (WORDS.questions, WORDS.answers, WORDS.notes, WORDS.lessons, GAME.options, GAME.helps)
PHRASES = [
    *(phrase for table in TABLES for phrase in table.values()),
    *WORDS.how_to,
    *(role.phrase for role in (*GAME.roles, *GAME.effects)),
    GAME.title,
]
SAME_IN_FRENCH = {"Six", "Orange", "Violet"}
SOURCE = {
    path.stem: path.read_text(encoding="utf-8")
    for path in Path(police.__file__).parent.rglob("*.py")
    if path.parent.name not in ("art", "missions")
}


def test_every_phrase_has_a_picture():
    assert all(emoji(phrase.picture).svg.startswith("<svg") for phrase in PHRASES)


def test_the_screen_shows_the_same_figures_and_signs_as_the_board():
    emblems = {colour: signs.emblem(colour) for colour in signs.PAINTS}
    emblems |= {"radio": signs.RADIO, "roadblock": signs.barrier()}
    for name, body in (emblems | {"fred": figures.FRED, "weasel": figures.WEASEL}).items():
        assert emoji(f"city-{name}").svg.strip() == drawing(100, 100, body).svg


def test_every_line_is_short_and_in_french_too_with_the_same_blanks():
    for text in {*(phrase.text for phrase in PHRASES), *WORDS.names.values()}:
        assert _(text, "fr") != text or text in SAME_IN_FRENCH
        assert_short_and_in_french_too(text)


def test_every_note_that_the_code_can_make_has_words():
    # A recap's notes come with their own phrases.
    code = "".join(text for name, text in SOURCE.items() if name != "put_back")
    made = set(re.findall(r'\b(?:tell|Note|Refused)\(\s*"([a-z-]+)"', code))
    made |= set(re.findall(r'(?:return|else) "([a-z-]+)"', SOURCE["refusals"] + SOURCE["city"]))
    assert len(made) > 50
    assert made - {"praise-"} <= kinds(WORDS.notes, COMMON)


def test_the_documented_news_has_words():
    news = documented.__doc__.split("`Phrases.names`:")[1].split("`route`")[0]
    assert set(re.findall(r"[a-z-]+", re.sub(r"\(.*?\)", "", news))) <= set(WORDS.notes)


@pytest.mark.parametrize("board", [EDITION.board, None], ids=["city", "no map"])
def test_all_that_comes_up_in_a_game_can_be_said(board):
    setup = setup_for(4, replace(EDITION, board=board, cards=CARDS), helps=["route", "goal"] * 2)
    for match in islice(steps(setup, ["random", "easy", "random", "random"], 2), 3000):
        view = match.view(match.question and match.question.seat)
        for note in (*view.news, *view.hints):
            assert_can_be_said(note)
        if view.question:
            assert blanks(WORDS.questions[view.question.kind].text) <= (
                {"player"} if view.question.seat is not None else set()
            )
            for kind, value in view.question.answers:
                assert f"{kind}/{value}" in WORDS.answers or kind in WORDS.answers


def assert_can_be_said(note):
    for blank in blanks(WORDS.notes[note.kind].text):
        name = WORDS.counts[blank][0] if blank in WORDS.counts else blank
        value = note.seat if name == "player" else note.details[name]
        assert isinstance(value, int) or value in (CARDS if name == "card" else WORDS.names), note


def test_lessons_hang_on_real_questions_and_news_and_have_no_blanks():
    assert kinds(WORDS.lessons) <= kinds(WORDS.questions, WORDS.notes)
    assert not any(blanks(phrase.text) for phrase in (*WORDS.lessons.values(), *WORDS.how_to))


def test_a_parent_can_pick_every_effect_and_every_role():
    assert {role[:2] for role in GAME.effects} == {
        (name, value) for name in EFFECTS for value in EFFECTS[name]
    }
    offered = {role[:2] for role in GAME.roles}
    assert {(cell.role, cell.of) for cell in EDITION.board.cells.values()} <= offered
    assert {role for role, _of in offered} == set(ROLES)


@pytest.mark.parametrize("board", [EDITION.board, None], ids=["city", "no map"])
def test_the_story_tells_each_hideout_and_ends_with_the_drive_to_the_arrest(board):
    exits = EDITION.board.exits()
    for seed in range(6):
        views = list(played(setup_for(3, replace(EDITION, board=board)), ["hard"] * 3, seed).views())
        story, end = GAME.story(views), views[-1]
        hid = [note.details["hideout"] for note in story if note.kind in ("story-hid", "story-fled")]
        assert tuple(hid) == end.hideouts
        assert story[-1][:2] == ("story-arrested", end.winner)
        for note in story:
            assert_can_be_said(note)
        if board:
            route = story[-1].details["route"].split(",")
            assert route[-1] == end.fred
            assert all(b in exits[a] or a in exits[b] for a, b in pairwise(route))
        assert GAME.story(views[:-1]) == []
