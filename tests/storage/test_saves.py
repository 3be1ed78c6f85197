import os

import pytest

from companion.storage import saves


def game(game_id="thieves", won=False):
    path = saves.reserve(game_id)
    path.write_text("a game")
    if won:
        saves.mark_over(path)
    return path


def test_the_newest_game_comes_first_whatever_the_clock_said():
    first, _won, last = game(), game(won=True), game("police")
    os.utime(last, (0, 0))
    assert list(saves.unfinished()) == [last, first]
    assert saves.game_of(last, ["thieves", "police"]) == "police"


def test_two_copies_never_reserve_one_name():
    assert saves.reserve("thieves") != saves.reserve("thieves")
    assert list(saves.unfinished()) == []


def test_no_game_makes_room_for_a_new_one():
    for number in range(120):
        game(won=number % 2)
    assert (len(list(saves.unfinished())), len(list(saves.folder().iterdir()))) == (60, 120)


def test_a_folder_that_cannot_be_made_stops_no_game(home):
    home.write_text("a file")
    assert saves.reserve("thieves").name == "000001-thieves.jsonl"
    assert list(saves.unfinished()) == []


@pytest.mark.parametrize("game_id", ["go-fish", "connect-4", "7_up", "no.1", "dé"])
def test_a_game_of_any_id_is_listed_until_it_is_won(game_id):
    path = saves.reserve(game_id)
    path.write_text("{}")
    assert [saves.game_of(saved, ["connect", game_id]) for saved in list(saves.unfinished())] == [game_id]
    assert saves.game_of(path.with_stem(f"{path.stem}-2"), [game_id]) == game_id
    assert saves.game_of(path, ["chess"]) == ""
    saves.mark_over(path)
    assert (list(saves.unfinished()), saves.reserve(game_id).name) == ([], f"000002-{game_id}.jsonl")
