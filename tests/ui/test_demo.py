"""The demo's score tells the truth."""

import pytest

from companion.engine.events import Player
from companion.engine.rules import Setup
from companion.games import find_game
from companion.games.editions import open_edition
from companion.vision.board import BoardWatcher


def play(we, game_id, until):
    from companion.ui.demo import Demo

    setup = Setup(open_edition(find_game(game_id)), (Player("red"), Player("blue")), {"short": True})
    demo = Demo(we.app.context, setup, seed=1)
    for _step in demo.steps():
        we.pump(1)
        if until(demo.score):
            break
    return demo.score


def test_a_wrong_reading_is_counted(family, monkeypatch):
    see = BoardWatcher.see
    monkeypatch.setattr(BoardWatcher, "see", lambda *given: {**see(*given), "c30": "empty"})
    assert play(family(camera="practice"), "thieves", lambda score: score.presses >= 2).misread == 1


@pytest.mark.slow
def test_with_a_scanner_every_route_costs_a_tap_and_no_card_is_misread(family):
    score = play(family(camera="practice", setup="scanner"), "thieves", lambda score: score.presses >= 8)
    assert score.taps >= 3
    assert score.misread == 0
