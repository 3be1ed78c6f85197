import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.speech.clips import RATE
from companion.speech.mixer import CEILING, Mixer


def tone(hertz, seconds, peak=0.2):
    return (peak * np.sin(2 * np.pi * hertz * np.arange(round(seconds * RATE)) / RATE)).astype(np.float32)


def listen(mixer, seconds, block=480):
    return np.concatenate([mixer.render(block) for _block in range(round(seconds * RATE / block))])


def level(samples, hertz):
    """The peak of one tone in a mix."""
    return 2 * abs(np.mean(samples * np.exp(-2j * np.pi * hertz * np.arange(len(samples)) / RATE)))


def test_a_line_alone_comes_out_as_it_went_in_within_five_milliseconds():
    mixer, line = Mixer(), tone(440, 0.3, 0.9)[1:]
    mixer.speak(line)
    heard = listen(mixer, 0.4)
    start = np.flatnonzero(heard)[0]
    assert start < 0.005 * RATE and heard.dtype == np.float32
    assert np.array_equal(heard[start : start + len(line)], line)
    assert not mixer.is_sounding


def test_a_line_that_comes_early_does_not_cut_the_end_of_the_last():
    mixer = Mixer()
    mixer.speak(np.full(1000, 0.5, np.float32))
    first = mixer.render(480)
    mixer.speak(np.full(700, 0.25, np.float32))
    heard = np.concatenate([first, listen(mixer, 0.1)])
    assert heard[heard > 0].tolist() == [0.5] * 1000 + [0.25] * 700


def test_music_goes_12_db_down_under_the_voice_stays_down_between_lines_and_comes_back():
    mixer = Mixer()
    mixer.play_music(tone(200, 0.5))
    listen(mixer, 1.2)
    assert level(listen(mixer, 0.2), 200) == pytest.approx(0.2, rel=0.01)
    mixer.speak(tone(1000, 0.3))
    listen(mixer, 0.02)
    under = listen(mixer, 0.2)
    assert level(under, 1000) == pytest.approx(0.2, rel=0.01)
    assert 0 < level(under, 200) < 0.2 * 10 ** (-12 / 20)
    assert level(listen(mixer, 0.4), 200) < 0.2 * 10 ** (-12 / 20)
    listen(mixer, 1.5)
    assert level(listen(mixer, 0.2), 200) == pytest.approx(0.2, rel=0.01)


def test_an_effect_goes_on_under_the_voice_at_half_its_level():
    mixer = Mixer()
    mixer.play_effect(tone(200, 1))
    assert level(listen(mixer, 0.2), 200) == pytest.approx(0.2, rel=0.03)
    mixer.speak(tone(1000, 1))
    listen(mixer, 0.02)
    assert level(listen(mixer, 0.2), 200) == pytest.approx(0.1, rel=0.03)


@pytest.mark.parametrize("command", ["stop_voice", "stop_effects", "stop_music", "mute"])
def test_nothing_clicks_where_it_loops_or_is_stopped(command):
    mixer, hum = Mixer(), tone(50, 2, 0.25)
    mixer.play_music(hum[: RATE // 50 * 3])
    mixer.speak(hum)
    mixer.play_effect(hum)
    before = np.concatenate([listen(mixer, 0.5), mixer.render(120)])  # up to a crest
    mixer.set_volume(0) if command == "mute" else getattr(mixer, command)()
    after = listen(mixer, 0.5)
    assert np.abs(np.diff(np.concatenate([before, after]))).max() < 0.01
    assert level(after[-2400:], 50) < level(before[-2400:], 50) - 0.03


def test_all_falls_silent_once_it_is_stopped():
    mixer = Mixer()
    for start in (mixer.play_music, mixer.speak, mixer.play_effect):
        start(tone(200, 5))
    listen(mixer, 0.1)
    for stop in (mixer.stop_music, mixer.stop_voice, mixer.stop_effects):
        stop()
    listen(mixer, 0.4)
    assert not mixer.is_sounding and not listen(mixer, 0.1).any()


def test_half_the_volume_is_a_quarter_of_the_level_from_the_first_sample():
    mixer = Mixer()
    mixer.set_volume(50)
    mixer.speak(tone(1000, 0.1, 0.8))
    assert np.abs(listen(mixer, 0.1)).max() == pytest.approx(0.2)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(["speak", "play_effect", "play_music"]), st.integers(1, 900))))
def test_no_pile_of_sounds_clips(steps):
    mixer, noise = Mixer(), np.random.default_rng(1)
    for command, count in steps:
        getattr(mixer, command)(noise.uniform(-1, 1, 5 * count).astype(np.float32))
        heard = mixer.render(count)
        assert len(heard) == count and np.abs(heard).max() <= CEILING + 1e-6


def test_the_limiter_turns_a_loud_mix_down_without_distorting_it():
    mixer = Mixer()
    for _effect in range(3):
        mixer.play_effect(tone(200, 1, 0.8))
    heard = listen(mixer, 0.5)[-4800:]
    assert level(heard, 200) == pytest.approx(CEILING, rel=0.01) and level(heard, 600) < 0.001
