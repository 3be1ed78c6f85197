"""A family plays Fred on the Run in the real window."""

import hashlib

import pytest

from companion.engine import match
from companion.engine.events import Event, Player
from companion.games.police.missions.sounds import BUILDINGS
from companion.speech.effects import in_a_row
from tests.games.police.missions.hunts import DOOR, VILLAGE

CHILD, BOT = Player("red", "Léa", help="route"), Player("blue", bot="medium")


@pytest.mark.slow
def test_one_child_and_a_bot_play_to_the_end_in_french_through_a_restart(family):
    from tests.ui.playing import Toucher

    we = family(language="fr")
    we.start("police", (CHILD, BOT), edition=VILLAGE.folder, mission=8)
    Toucher(we).play_until(lambda: we.referee.view.progress.done == 2 and we.screen.name == "police-move")
    we.check_look("police-mission")
    before = we.referee.view
    we = family(language="fr")
    we.tap("continue")
    assert we.referee.view == before
    Toucher(we).play_until(lambda: False)
    we.wait(lambda: we.screen.name == "win")
    we.tap("story")
    assert "le chemin de Fred" in we.words()
    doors = [step.cells[0] for step in we.referee.view.record if step.seat is None]
    assert list(we.find("map").scene.trails[-1].cells) == doors


def all_that_the_table_gets(family, monkeypatch, hideout):
    """Pixels, speech, sounds and lights after each step of two turns in which nobody finds a clue."""
    from tests.ui.driver import robot

    draw, dealt = match.draw, {"hide": Event("hide", DOOR[hideout]), "die": Event("roll", 1)}
    with monkeypatch.context() as patch:
        patch.setattr(match, "draw", lambda seed, chance: dealt.get(chance.source) or draw(seed, chance))
        we, sounds, got = family(), [], []
        we.devices.voice.effect = sounds.append
        we.start("police", (CHILD, Player("blue")), mission=2)
        while we.referee.view.turns < 3:
            got.append((hashlib.sha256(robot.pixels()).digest(), tuple(we.spoken), tuple(sounds), we.lit))
            question = we.referee.question
            if question.kind == "move":
                we.tap(*["help", "help"] * (question.seat == 0))
                got.append(hashlib.sha256(robot.pixels()).digest())
                we.tap_cell(question.answers[0].value)
            else:
                we.tap(question.kind)
    return got


def test_twin_games_have_the_same_screen_voice_and_sound_but_for_the_clue(family, monkeypatch):
    one, twin, other = (
        all_that_the_table_gets(family, monkeypatch, hideout)
        for hideout in ("boat-red", "boat-green", "site-red")
    )
    assert len(one) == 8 and one == twin
    assert all(here != there for here, there in zip(one[0][:3], other[0][:3], strict=True))
    assert one[0][2][-1] == in_a_row(["police/radio", BUILDINGS["boat"]])
