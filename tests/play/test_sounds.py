"""What a table hears in a game, besides the voice."""

from itertools import groupby
from random import Random

import pytest

from companion.engine import match
from companion.engine.events import Event, Player
from companion.speech.effects import names_in
from tests.play.headless import TWO, Family


def listening(devices, game_id, **setup):
    themes = []
    devices.voice.music = themes.append
    return Family(devices, game_id, **setup), themes


def a_chase(devices, monkeypatch, kind, colour):
    """Until the Weasel has told somebody that Fred is in this hideout."""
    draw, dealt = match.draw, {"kinds": Event("kind", kind), "colours": Event("colour", colour)}
    with monkeypatch.context() as patch:
        patch.setattr(match, "draw", lambda seed, chance: dealt.get(chance.source) or draw(seed, chance))
        players = (TWO[0], Player("blue", bot="hard"))
        we, themes = listening(devices, "police", players=players, options=["easy-stop"], seed=1)
        while not we.turn.view.informed:
            we.step()
    assert not any(we.turn.view.hideout)
    return we.sounds, themes, we.opened.match.view(*we.turn.view.informed).hideout.name


def test_a_chase_sounds_the_same_wherever_fred_hides_even_at_the_weasels(open_devices, monkeypatch):
    *one, here = a_chase(open_devices(camera="none"), monkeypatch, "boat", "red")
    *twin, there = a_chase(open_devices(camera="none"), monkeypatch, "church", "green")
    assert (here, there) == ("boat-red", "church-green")
    assert one == twin
    assert {"police/weasel", "police/clue", "police/engine"} <= set(one[0])


def test_a_theft_is_heard_as_one(open_devices):
    we, random = Family(open_devices(camera="none"), "thieves", mission=1), Random(1)
    while not any(note.kind == "stole" for note in we.session.snapshot.words.fresh):
        assert "thieves/theft" not in we.sounds
        we.answer(random.choice(we.turn.question.answers))
    assert names_in(we.sounds[-1])[0] == "thieves/theft"


@pytest.mark.parametrize("game_id", ["thieves", "police"])
def test_the_music_quickens_when_a_missions_time_is_nearly_up(open_devices, game_id):
    we, themes = listening(open_devices(camera="none"), game_id, mission=1)
    random = Random(1)
    while we.turn.question:
        assert themes[-1] == f"{game_id}/{'late-theme' if we.turn.view.clock.is_late else 'theme'}"
        we.answer(random.choice(we.turn.question.answers))
    assert [theme for theme, _ in groupby(themes)][-3:] == [f"{game_id}/theme", f"{game_id}/late-theme", None]
    assert "last-turn" in {name for effect in we.sounds for name in names_in(effect)}
