"""The ending, the album, and seats that change."""

import pytest

from companion.engine.events import STAND_IN, Player
from companion.games import GAME_IDS, find_game
from companion.play.album import load_album
from companion.words import LANGUAGES

CHILDREN = [Player("red", "Zoé"), Player("blue", "Hugo")]


def win(we, game_id, players=CHILDREN):
    from tests.ui.playing import Toucher

    we.start(game_id, players, ["short"], find_game(game_id).first)
    Toucher(we).play_until(lambda: False)
    we.wait(lambda: we.screen.name == "win")
    return we.referee.view.winner


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_win_has_a_kind_word_for_each_and_fills_the_album(family, game_id, language):
    we = family(language=language)
    winner = win(we, game_id, [*CHILDREN, Player("green", bot="easy")])
    assert [seat for seat, _line in sorted(we.session.snapshot.praise)] == [0, 1, 2]
    assert all(
        line.text in we.words() and line.text in we.spoken for _seat, line in we.session.snapshot.praise
    )
    we.check_look(f"{game_id}-win")
    kept = {page.child.name: page for page in load_album(we.devices.family).pages}
    assert [(kept[child.name].played, kept[child.name].won) for child in CHILDREN] == [
        (1, winner == 0),
        (1, winner == 1),
    ]
    assert len(kept) == 2 and (winner == 2 or kept[CHILDREN[winner].name].found)
    we.tap("album")
    we.check_look(f"{game_id}-album")

    we = family(language=language)
    we.tap("album", "child-1")
    assert "Hugo" in we.words() and "Hugo" in " ".join(we.spoken)


def test_a_win_that_is_undone_and_won_again_counts_once(family):
    from tests.ui.playing import Toucher

    we = family()
    win(we, "thieves")
    we.tap("undo")
    if we.screen.name == "confirm":
        we.long_press("yes")
    Toucher(we).play_until(lambda: False)
    we.wait(lambda: we.screen.name == "win")
    assert [page.played for page in load_album(we.devices.family).pages] == [1, 1]


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_rematch_rolls_within_three_touches(family, game_id):
    we = family()
    win(we, game_id)
    we.tap("rematch", *["first-0"] * (game_id == "thieves"), "roll")
    assert ("roll", "button") in we.referee.kinds()


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_late_comer_gets_turns_and_is_still_there_after_a_restart(family, game_id):
    from tests.ui.playing import Toucher

    we = family()
    we.start(game_id, CHILDREN)
    Toucher(we).play_until(lambda: we.referee.view.turns == 3)
    we.tap("pause", "seats", "add", "done")
    Toucher(we).play_until(lambda: we.referee.view.mover == 2 and we.referee.view.die)
    view = we.referee.view
    assert (view.playing, view.mover) == ((0, 1, 2), 2)
    we = family()
    we.tap("continue")
    assert we.referee.view == view


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_the_app_keeps_a_seat_of_two_and_hands_it_back_with_more_help(family, game_id):
    from tests.ui.playing import Toucher

    we = family()
    we.start(game_id, CHILDREN)
    Toucher(we).play_until(lambda: we.referee.view.turns == 2)
    we.tap("pause", "seats", "seat-1", "stand-in", "done")
    assert we.referee.setup.players[1].bot == STAND_IN
    Toucher(we).play_until(lambda: we.referee.view.turns == 5)
    by_the_app, level = we.referee.count("bot"), list(find_game(game_id).helps)[-1]
    assert by_the_app
    we.tap("pause", "seats", "seat-1", f"help-{level}", "done")
    by_the_app = we.referee.count("bot")
    Toucher(we).play_until(lambda: we.referee.view.turns == 8)
    assert we.referee.setup.players[1] == CHILDREN[1]._replace(help=level)
    assert we.referee.count("bot") == by_the_app


@pytest.mark.parametrize("language", LANGUAGES)
def test_how_the_seats_and_an_empty_album_look(family, language):
    we = family(language=language)
    we.tap("album")
    we.check_look("empty-album")
    for game_id in GAME_IDS:
        we.start(game_id, 3)
        we.tap("pause", "seats")
        we.check_look(f"{game_id}-seats")
