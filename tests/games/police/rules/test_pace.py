"""Rules for one child alone, and radio cards that do nothing."""

import pytest

from companion.games.police.game import GAME
from companion.play.phrasebook import Phrasebook
from companion.words import set_language
from tests.games.police.town import Town

STREET = "a - b - weasel - c - d - e - z"


def test_the_youngest_stops_at_the_weasel_with_no_exact_count_and_the_others_do_not():
    town = Town(STREET, "a z", own=["easy-stop"], weasel="informant").roll(3)
    assert (town.stops, town.news) == ({"weasel", "c"}, ["rolled", "may-stop"])
    assert town.play("move", "weasel").asked == "look"


def test_another_player_drives_past_the_weasel():
    town = Town("a - b - c - d - weasel - e - z", "a z", own=["easy-stop"], weasel="informant")
    assert town.drive(1, "b").end().roll(3).stops == {"d"}


def said(town):
    phrasebook = Phrasebook(GAME, town.setup)
    variants = ((note, GAME.phrases.variant(note, town.view, ())[0]) for note in town.view.news)
    notes = (note._replace(kind=f"{note.kind}/{variant}") if variant else note for note, variant in variants)
    return phrasebook.lines(notes)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("card", ["recall", "nothing", "clue-kind", "moved-colour", "tip"])
def test_a_card_that_does_nothing_is_one_short_line_and_still_shows(card, language):
    set_language(language)
    town = Town(options=["short"]).hear("clue-kind").end().hear("clue-colour").end()
    town.restart(town.state._replace(deck=Town().state.deck))
    (line,) = said(town.hear(card))
    assert (line.card, len(line.text.split(" ")) <= 7) == (card, True)


def test_a_card_that_does_something_is_read_out():
    assert [line.kind for line in said(Town().hear("clue-kind"))] == ["radio", "clue"]
    town = Town(options=["short"]).hear("moved-kind")
    assert [line.kind for line in said(town)] == ["radio", "clue"]
    assert "Fred has moved" in said(town)[0].text
