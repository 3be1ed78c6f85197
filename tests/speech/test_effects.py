"""The sound files, measured as they are decoded."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest
import soundfile

from companion.games import working_games
from companion.games.police.missions.sounds import BUILDINGS, RESIDENTS
from companion.speech.clips import LOUDNESS, RATE, decode, loudness
from companion.speech.effects import (
    SOUND_FOLDERS,
    effect_samples,
    files_of,
    in_a_row,
    music_samples,
    names_in,
)

OURS = [working_games()[name] for name in ("thieves", "police")]
GAMES = [*OURS, *(game.campaign.parts(game) for game in OURS)]
THE_APPS = ("roll", "card", "siren", "oops", "turn", "tick", "hurry", "last-turn", "win", "lose")
OF_NEWS = [name for game in GAMES for effect in game.presenter.sounds.values() for name in names_in(effect)]
EFFECTS = sorted({*THE_APPS, *OF_NEWS, *BUILDINGS.values(), *RESIDENTS.values()})
THEMES = [theme for game in OURS for theme in (game.theme, game.late_theme)]
EVERY_TURN = ("roll", "card", "turn", "tick", "steps", "police/engine", "police/radio", "thieves/watchman")


@cache
def takes(name):
    return [decode(file) for file in files_of(name)]


def share_of_bass(samples):
    power = np.abs(np.fft.rfft(samples)) ** 2
    return power[np.fft.rfftfreq(len(samples), 1 / RATE) < 200].sum() / power.sum()


def test_every_name_has_its_file_and_every_file_is_named():
    shipped = {file for game in ("", "thieves", "police") for file in SOUND_FOLDERS[game].glob("*.ogg")}
    assert {file for name in (*EFFECTS, *THEMES) for file in files_of(name)} == shipped
    assert sum(file.stat().st_size for file in shipped) < 3_000_000


def test_every_sound_belongs_to_news_that_the_table_is_told():
    for game in GAMES:
        told = {kind.partition("/")[0] for kind in game.phrases.notes}
        assert set(game.presenter.sounds) <= told


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_is_prompt_short_and_clean_and_about_as_loud_as_the_voice(name):
    longest = 0.75 if name in EVERY_TURN else {"win": 3.5, "lose": 2.5}.get(name, 2)
    for samples in takes(name):
        peak = np.abs(samples).max()
        assert 0.2 < len(samples) / RATE < longest
        assert LOUDNESS - 3.5 < loudness(samples) < LOUDNESS + 0.5
        assert peak < 0.9
        assert np.abs(samples[: RATE // 50]).max() > peak / 20
        assert abs(samples[0]) < peak / 20 and abs(samples[-1]) < peak / 100
        assert share_of_bass(samples) < 0.1


@pytest.mark.parametrize("name", THEMES)
def test_a_theme_is_soft_and_loops_with_no_click_and_no_gap(name):
    samples = music_samples(name)
    assert 30 <= len(samples) / RATE <= 45
    assert loudness(samples) == pytest.approx(LOUDNESS - 10, abs=0.5)
    assert share_of_bass(samples[: 2**18]) < 0.1
    assert abs(samples[0] - samples[-1]) < 0.003
    heard = np.flatnonzero(np.abs(samples) > 0.01)
    assert heard[0] + len(samples) - heard[-1] < 0.4 * RATE


def outline(samples):
    """Decibels in 16 bands, for each tenth of the first second: roughly what an ear gets."""
    tenths = np.pad(samples, (0, RATE))[:RATE].reshape(10, -1)
    power = np.abs(np.fft.rfft(tenths)) ** 2
    bands = np.add.reduceat(power, np.geomspace(20, 800, 16).astype(int), axis=1)
    return 10 * np.log10(np.maximum(bands / bands.max(), 1e-4))


def unlikeness(one, other):
    """In decibels. Where both are silent they are not compared."""
    here, there = outline(one), outline(other)
    return np.abs(here - there)[np.maximum(here, there) > -40].mean()


@pytest.mark.parametrize(
    "names",
    [
        BUILDINGS.values(),
        ("thieves/theft", "thieves/near-miss", "card", "oops", "siren", "win", "lose"),
        ("police/clue", "police/near-miss", "police/sack", "police/arrest", "door", "oops", "win", "lose"),
    ],
)
def test_the_hideouts_and_the_big_moments_are_unlike_one_another(names):
    same_thing = max(unlikeness(*takes(name)[:2]) for name in ("roll", "card", "police/engine"))
    for one, other in combinations(names, 2):
        assert unlikeness(takes(one)[0], takes(other)[0]) > 2 * same_thing, (one, other)


def test_takes_come_in_turn_and_effects_in_a_row_are_all_there():
    rolls = [effect_samples("roll", take).tobytes() for take in range(4)]
    assert len(set(rolls)) == 3 and rolls[3] == rolls[0]
    turn, boat = effect_samples("turn"), effect_samples("police/boat")
    both = effect_samples(in_a_row(["turn", ("police/boat",)]))
    assert np.array_equal(both[: len(turn)], turn) and np.array_equal(both[-len(boat) :], boat)


def test_a_game_brings_its_own_sounds_and_a_missing_one_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(SOUND_FOLDERS, "frogs", tmp_path)
    soundfile.write(tmp_path / "roll.ogg", np.full(44_100, 0.1), 44_100)
    assert effect_samples("frogs/roll").shape == (RATE,)
    with pytest.raises(ValueError, match=r"croak\.ogg is missing"):
        effect_samples("frogs/croak")
    with pytest.raises(ValueError, match="no game has the id 'toads'"):
        effect_samples("toads/roll")
