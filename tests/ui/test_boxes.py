"""Which box a game opens on, what it is called, and when its set-up is shown."""

import pytest

from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.storage import drives
from companion.ui import routes
from tests.ui.test_second_evening import win


def open_players(we, game_id):
    we.navigator.home(routes.Players(we.app.context.seating(find_game(game_id))))
    we.pump()


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_game_opens_on_the_box_that_was_printed_and_the_other_game_on_its_like(
    family, monkeypatch, tmp_path, game_id
):
    monkeypatch.setattr(drives, "places", lambda: [drives.Place(tmp_path, False)])
    monkeypatch.setattr("webbrowser.open", lambda _address: None)
    we = family()
    open_players(we, game_id)
    we.tap("box", "kit", "place-0")
    we.wait(lambda: we.screen.name == "message")
    we = family()
    assert {we.app.context.seating(find_game(each)).lineup.edition for each in GAME_IDS} == {"first"}


def test_a_box_has_one_name(family):
    we, game = family(camera="practice", language="fr"), find_game("police")
    open_players(we, game.id)
    we.tap("box")
    name = next(text for text in we.find("box-1").walk(restrict=True) if getattr(text, "text", "")).text
    we.tap("kit")
    assert name in we.words()
    we.navigator.open(routes.Wizard(open_edition(game, game.first)))
    we.wait(lambda: name in we.words(), 60)


def test_after_a_win_the_pictures_come_back_for_the_other_box_and_the_other_game_alone(family):
    we = family()
    open_players(we, "thieves")
    we.tap("box", "box-1", "play")
    win(we, "thieves")

    def shows_pictures(game_id, *taps):
        open_players(we, game_id)
        we.tap(*taps, "play")
        return we.screen.name == "set-table"

    assert not shows_pictures("thieves")
    assert shows_pictures("thieves", "box", "box-0")
    assert shows_pictures("police")


@pytest.mark.parametrize(("game_id", "words"), [("thieves", "Mix the cards"), ("police", "Any small toy")])
def test_each_part_of_the_set_up_is_said_once(family, game_id, words):
    we = family()
    open_players(we, game_id)
    we.tap("box", "box-1", "play")
    while we.screen.name == "set-table":
        we.tap("done")
    assert we.screen.name.startswith(game_id)
    assert sum(words in line for line in we.spoken) == 1
