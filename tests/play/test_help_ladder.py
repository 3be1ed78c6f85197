"""Help comes a rung at a time, after a pause or when asked."""

from random import Random

import pytest

from companion.games import find_game
from companion.games.inputs import Signal
from companion.play.session import HELP_AFTER
from companion.speech.voice import Voice
from tests.play.headless import TWO, Family


@pytest.fixture
def we(open_devices):
    """At a question whose help has three rungs, none of them given yet."""
    helped = tuple(player._replace(help=list(find_game("thieves").helps)[-1]) for player in TWO)
    family, random = Family(open_devices(camera="none"), "thieves", helped), Random(1)
    tabletop = family.session.game.tabletop(family.session.setup, random, [])
    for _event in range(400):
        if rungs(family.turn.view.hints) == {1, 2, 3}:
            break
        family.answer(tabletop.answer(family.turn.view) or random.choice(family.turn.question.answers))
    assert family.turn.more_help and not rungs(family.turn.hints)
    yield family
    family.session.close()


def rungs(hints):
    return {hint.details["rung"] for hint in hints if "rung" in hint.details}


def test_each_rung_waits_for_a_quiet_pause(we, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Voice, "busy", True)
        we.wait(HELP_AFTER + 0.1)
    for rung in (1, 2, 3):
        we.wait(HELP_AFTER - 0.1)
        assert rung not in rungs(we.turn.hints)
        said = len(we.spoken)
        we.wait(0.2)
        assert rungs(we.turn.hints) == {rung} and len(we.spoken) > said
    assert not we.turn.more_help


def test_asking_gives_the_next_rung_at_once_and_starts_the_pause_again(we):
    we.wait(HELP_AFTER - 1)
    we.handle(Signal.HELP)
    we.wait(2)
    assert rungs(we.turn.hints) == {1}
