"""What all missions share in the window: the opening, the clock, the finale and the way to the next."""

import pytest

from companion.engine.events import TOKENS, Player
from companion.engine.outcome import outcome_of
from companion.engine.rules import Setup
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.games.missions import LONGER

CHILDREN = [Player("red", "Zoé"), Player("blue", "Hugo")]


def begin(we, game_id, mission=1):
    we.start(game_id, CHILDREN, edition=find_game(game_id).first, mission=mission)


def finish(we, won):
    from tests.ui.playing import play_on

    play_on(we, lambda: False, "smart" if won else "random")
    we.wait(lambda: we.screen.name == "win")
    assert outcome_of(we.referee.view).won == won


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_the_opening_is_spoken_page_by_page_and_leads_to_the_clock(family, game_id):
    from companion.ui.game.gauge import Track

    we = family(language="fr")
    we.passes.clear()
    begin(we, game_id)
    for _page in find_game(game_id).mission(1).opening:
        assert we.screen.name == "opening" and we.spoken[-1] in we.words()
        we.check_look(f"{game_id}-opening-{we.screen.page}", [(800, 480), (720, 1280)])
        we.press("end")
    we.tap("roll")
    assert [track.clock for track in we.widgets(Track)] == [we.referee.view.clock]
    we.check_look(f"{game_id}-mission")
    we.tap("say-again")
    assert str(we.referee.view.clock.left) in we.spoken[-1]


def test_the_opening_needs_no_touch(family, monkeypatch):
    monkeypatch.setattr("companion.ui.game.opening._LETTERS_A_SECOND", 10_000)
    monkeypatch.setattr("companion.ui.game.opening._BREATH", 0)
    we = family(fast=False)
    we.passes.clear()
    begin(we, "thieves")
    we.wait(lambda: we.screen.name == "thieves-roll")
    assert {page.text for page in find_game("thieves").mission(1).opening} <= set(we.spoken)


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_win_leads_to_the_next_missions_first_roll_in_three_touches(family, game_id):
    we = family(language="fr")
    begin(we, game_id)
    finish(we, won=True)
    we.check_look(f"{game_id}-mission-won")
    we.tap("story")
    we.check_look(f"{game_id}-mission-story", [(800, 480)])
    we.tap("back")
    we.passes.clear()
    we.tap("next-mission", "go", "roll")
    assert (we.referee.setup.mission, we.referee.count("button")) == (2, 1)


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_loss_leads_to_another_try_and_the_second_to_more_time(family, game_id):
    we = family(language="fr")
    begin(we, game_id)
    usual = we.referee.view.clock.total
    finish(we, won=False)
    assert we.find("more-time") is None and we.find("next-mission") is None
    we.passes.clear()
    we.tap("rematch", "roll")
    assert (we.referee.setup.mission, we.referee.count("button")) == (1, 1)
    finish(we, won=False)
    we.wait(lambda: we.find("more-time"))
    we.check_look(f"{game_id}-mission-lost")
    we.tap("more-time", "roll")
    assert we.referee.setup.options[LONGER] and we.referee.view.clock.total > usual


def test_the_finale_has_room_for_the_largest_table(family):
    from tests.ui.playing import play_on

    we = family(language="fr")
    we.start("police", [Player(token, "Maximilienne") for token in TOKENS], mission=1)
    play_on(we, lambda: False)
    we.wait(lambda: we.screen.name == "win")
    we.check_look("six-at-the-finale", [(800, 480), (720, 1280)])


def test_the_demo_turns_the_pages_of_an_opening(family):
    from companion.ui.demo import Demo

    we, game = family(camera="practice", setup="scanner"), find_game("police")
    steps = Demo(we.app.context, Setup(open_edition(game, game.first), tuple(CHILDREN), {}, 1), 1).steps()
    we.wait(lambda: next(steps) or we.screen.name.startswith("police"))
    assert {page.text for page in game.mission(1).opening} <= set(we.spoken)
