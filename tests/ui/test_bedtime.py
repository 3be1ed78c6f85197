"""Stopping for the night, coming back, and going back too far."""

import errno

import pytest

from companion.engine.events import Player
from companion.games import GAME_IDS, find_game
from companion.play.bedtime import Bedtime
from companion.storage import saves

CHILDREN = [Player("red", "Zoé"), Player("blue", "Hugo")]


def play(we, game_id, turns):
    from tests.ui.playing import play_on

    we.start(game_id, CHILDREN, ["short"], find_game(game_id).first)
    play_on(we, lambda: we.referee.view.turns == turns)


def win(we):
    play(we, "thieves", None)
    we.wait(lambda: we.screen.name == "win")


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_the_next_day_tells_where_things_stood_and_puts_the_pieces_back(family, game_id):
    we = family()
    play(we, game_id, 4 if game_id == "thieves" else 2)
    view = we.referee.view
    we.tap("pause", "home")
    we = family(language="fr")
    we.passes.clear()
    we.tap("continue")
    assert we.screen.name == "recap" and CHILDREN[view.mover].name in we.spoken[-1]
    we.check_look(f"{game_id}-recap")
    we.tap("put-back")
    while we.screen.name == "set-table":
        we.check_look(f"{game_id}-put-back-{we.screen.step}", [(800, 480)])
        we.press("end")
    assert (we.screen.name, we.referee.view) == (f"{game_id}-roll", view)


def test_putting_back_shows_each_seen_card_on_its_cell_and_only_to_the_parent(family):
    we = family(alone=True)
    play(we, "thieves", 4)
    art, lying = we.presenter.art, we.screen.running.put_back()
    news = [note.details for view in we.referee.history() for note in view.news if note.kind == "turned"]
    seen = {(art.cards[one["card"]].picture, one["cell"]) for one in news}
    still_there = {(picture, cell) for picture, cell in seen if cell not in we.referee.view.emptied}
    faces = {sprite[:2] for step in lying for sprite in step.scene.lying}
    assert {face for face in faces if face[0] != art.things["down"].picture} == still_there != set()
    we.passes.clear()
    we.tap("pause", "recap", "put-back")
    assert we.screen.name == "gate"


@pytest.mark.parametrize("tile", ["last-game", "seats"])
def test_bedtime_and_a_childs_help_are_the_parents_to_change(family, tile):
    we = family(alone=True)
    we.start("thieves")
    we.tap("pause", tile)
    assert we.screen.name == "gate" and not we.devices.bedtime.is_called


def test_after_the_last_game_only_the_parent_can_start_another(family):
    from tests.ui.playing import play_on

    we = family(language="fr")
    play(we, "thieves", 2)
    we.tap("pause", "last-game")
    we.check_look("pause-last-game")
    we.tap("resume")
    play_on(we, lambda: False)
    we.wait(lambda: we.screen.name == "win")
    assert we.find("rematch") is None
    we.tap("good-night", "ok")
    we.alone = True
    we.start("thieves")
    we.tap("yes")
    assert we.screen.name == "gate" and not [*saves.unfinished()]
    we.pass_gate()
    we.wait(lambda: we.screen.name.startswith("thieves"))


def test_one_last_game_can_be_granted_at_a_finale(family):
    from tests.ui.playing import play_on

    we = family()
    win(we)
    we.tap("last-game", "rematch")
    play_on(we, lambda: False)
    we.wait(lambda: we.find("good-night"))
    assert we.find("rematch") is None


def test_a_box_that_stays_on_has_forgotten_bedtime_by_morning():
    now = [0]
    bedtime = Bedtime(lambda: now[0])
    bedtime.one_last_game()
    bedtime.game_ended()
    assert bedtime.has_come
    now[0] = 9 * 3600
    assert not bedtime.has_come


def test_a_win_that_the_disk_lacks_is_not_left_without_a_warning(family, monkeypatch):
    from tests.ui.playing import play_on

    def full(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    we = family()
    play(we, "thieves", 2)
    with monkeypatch.context() as disk:
        disk.setattr("companion.storage.journal._write_at", full)
        play_on(we, lambda: False)
        we.wait(lambda: we.screen.name == "win")
        we.tap("rematch")
        assert we.screen.name == "confirm"
    we.tap("no", "home")
    assert we.screen.name == "home" and not [*saves.unfinished()]


def test_redo_shows_after_an_undo_and_brings_the_roll_back(family):
    we = family()
    we.start("police")
    we.tap("roll")
    view = we.referee.view
    assert we.find("redo") is None
    place = we.find("undo").pos[:]
    we.tap("undo")
    we.check_look("redo", [(800, 480), (720, 1280)])
    assert we.find("redo").pos != place
    we.tap("redo")
    assert (we.referee.view, we.find("redo")) == (view, None)
