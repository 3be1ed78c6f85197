"""Adds the voice, the effects and the music into one stream of samples. It knows no device and no clock."""

import numpy as np

from companion.speech.clips import RATE, Samples

CEILING = 0.92
MUSIC_UNDER_VOICE, EFFECTS_UNDER_VOICE = 10 ** (-12.5 / 20), 10 ** (-6 / 20)
MAX_EFFECTS = 4
# All in seconds.
_CUT, _MUSIC_FADE = 0.015, 0.3
_DUCK, _STAY_DUCKED, _MUSIC_UNDUCK, _EFFECTS_UNDUCK = 0.02, 0.5, 1.0, 0.1
_VOLUME_GLIDE = 0.05
_LOOK_AHEAD, _LIMITER_RELEASE = 0.003, 0.5


class Mixer:
    def __init__(self) -> None:
        self._voice: list[_Sound] = []
        self._effects: list[_Sound] = []
        self._music: list[_Sound] = []
        self._music_gain = _Fader(_DUCK, _MUSIC_UNDUCK)
        self._effects_gain = _Fader(_DUCK, _EFFECTS_UNDUCK)
        self._volume = _Fader(_VOLUME_GLIDE, _VOLUME_GLIDE)
        self._wanted_volume = 1.0
        self._limiter = _Limiter()
        self._since_voice = _STAY_DUCKED

    @property
    def is_sounding(self) -> bool:
        return bool(self._voice or self._effects or self._music or self._limiter.is_holding)

    def set_volume(self, volume: float) -> None:
        """From 0 to 100."""
        self._wanted_volume = (volume / 100) ** 2  # the ear hears the square as even steps
        if not self.is_sounding:
            self._volume.level = self._wanted_volume

    def speak(self, samples: Samples) -> None:
        """Play a line after the rest of the last one, which a slow sound card may not have played yet."""
        self._voice = [_Sound(np.concatenate([*(line.rest for line in self._voice), samples]))]

    def play_effect(self, samples: Samples) -> None:
        if not (self._voice or self._effects):
            self._effects_gain.level = 1.0
        _fade_out(self._effects[: 1 - MAX_EFFECTS], _CUT)
        self._effects.append(_Sound(samples))

    def play_music(self, samples: Samples) -> None:
        """It loops."""
        if not self._music:
            self._music_gain.level = 0.0
        self.stop_music()
        self._music.append(_Sound(samples, loops=True))

    def stop_voice(self) -> None:
        _fade_out(self._voice, _CUT)

    def stop_effects(self) -> None:
        _fade_out(self._effects, _CUT)

    def stop_music(self) -> None:
        _fade_out(self._music, _MUSIC_FADE)

    def skip(self) -> None:
        """Nothing can be heard now, and a line or an effect is no use later."""
        self._voice, self._effects, self._limiter = [], [], _Limiter()
        self._music = [sound for sound in self._music if sound.loops]

    def render(self, count: int) -> Samples:
        """The next `count` samples."""
        self._since_voice = 0.0 if self._voice else self._since_voice + count / RATE
        if not self.is_sounding:
            return np.zeros(count, np.float32)
        # The music stays down between two lines, or it would pump.
        music = self._music_gain.towards(MUSIC_UNDER_VOICE if self._since_voice < _STAY_DUCKED else 1, count)
        effects = self._effects_gain.towards(EFFECTS_UNDER_VOICE if self._voice else 1, count)
        mix = (
            _sum(self._voice, count) + effects * _sum(self._effects, count) + music * _sum(self._music, count)
        )
        return self._limiter.limit(mix * self._volume.towards(self._wanted_volume, count))


class _Sound:
    def __init__(self, samples: Samples, loops: bool = False) -> None:
        self._samples, self.loops, self._place = samples, loops and len(samples) > 0, 0

    @property
    def is_over(self) -> bool:
        return not self.loops and self._place >= len(self._samples)

    @property
    def rest(self) -> Samples:
        return self._samples[self._place :]

    def take(self, count: int) -> Samples:
        """Fewer than `count` at its end."""
        start, self._place = self._place, self._place + count
        if not self.loops:
            return self._samples[start : self._place]
        self._place %= len(self._samples)
        return self._samples.take(np.arange(start, start + count), mode="wrap")

    def fade_out(self, seconds: float) -> None:
        rest = self.take(round(seconds * RATE))
        self._samples = rest * np.linspace(1, 0, len(rest), dtype=np.float32)
        self.loops, self._place = False, 0


def _fade_out(sounds: list[_Sound], seconds: float) -> None:
    """A sound that stopped dead would click."""
    for sound in sounds:
        sound.fade_out(seconds)


def _sum(sounds: list[_Sound], count: int) -> Samples:
    """Moves each sound on, and removes those that end."""
    total = np.zeros(count, np.float32)
    for sound in sounds:
        part = sound.take(count)
        total[: len(part)] += part
    sounds[:] = [sound for sound in sounds if not sound.is_over]
    return total


class _Fader:
    """A gain that glides. It takes `fall` seconds from 1 to 0, and `rise` seconds back."""

    def __init__(self, fall: float, rise: float) -> None:
        self._fall, self._rise, self.level = fall, rise, 1.0

    def towards(self, target: float, count: int) -> Samples | float:
        if target == self.level:
            return target
        seconds = np.arange(1, count + 1) / RATE
        gains = np.clip(target, self.level - seconds / self._fall, self.level + seconds / self._rise)
        self.level = float(gains[-1])
        return np.asarray(gains, np.float32)


class _Limiter:
    """Holds a few samples back, so that the gain is already down when a peak comes."""

    def __init__(self) -> None:
        self._held: Samples = np.zeros(round(_LOOK_AHEAD * RATE), np.float32)
        self._gain = 1.0

    @property
    def is_holding(self) -> bool:
        return bool(self._held.any())

    def limit(self, samples: Samples) -> Samples:
        count, joined = len(samples), np.concatenate([self._held, samples])
        safe = CEILING / max(float(np.abs(joined).max()), CEILING)
        before, self._gain = self._gain, min(safe, self._gain + count / RATE / _LIMITER_RELEASE)
        self._held = joined[count:]
        if before == self._gain == 1:
            return joined[:count]
        gains = np.interp(np.arange(count), [0, min(count, len(self._held))], [before, self._gain])
        return np.asarray(joined[:count] * gains, np.float32)
