"""Puts sounds together and finishes them. Parts are balanced by their measured loudness."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import minimum_filter1d, uniform_filter1d
from scipy.signal import butter, fftconvolve, sosfilt

from companion.speech.clips import RATE, loudness

Sound = NDArray[np.float64]
Curve = Sequence[tuple[float, float]]
"""Seconds and values, joined by straight lines."""
_LOWEST = 180
"""Hertz. A small speaker plays nothing below, and rattles if it is asked to."""
_FRAME = RATE // 50
_CEILING = 0.75
"""It leaves room for the peaks that Opus adds."""


def count(seconds: float) -> int:
    return round(seconds * RATE)


def times(seconds: float) -> Sound:
    return np.arange(count(seconds)) / RATE


def curve(points: Curve) -> Sound:
    return np.interp(times(points[-1][0]), *zip(*points, strict=True))


def gain(decibels: float) -> float:
    return 10 ** (decibels / 20)


def band(sound: Sound, low: float, high: float = 11_000) -> Sound:
    return sosfilt(butter(2, (low, high), "bandpass", fs=RATE, output="sos"), sound)


def without_bass(sound: Sound) -> Sound:
    return sosfilt(butter(4, _LOWEST, "highpass", fs=RATE, output="sos"), sound)


def cut(sound: Sound, seconds: float, fade: float = 0.08) -> Sound:
    kept = sound[: count(seconds)]
    return kept * np.minimum(1, np.arange(len(kept))[::-1] / count(fade)) ** 2


def at_once(sound: Sound) -> Sound:
    """From the moment that it can be heard."""
    return sound[max(0, np.argmax(np.abs(sound) > 0.02 * np.abs(sound).max()) - count(0.002)) :]


def add(*parts: tuple[float, Sound]) -> Sound:
    """Each from its own second on, as loud as it is."""
    total = np.zeros(max(count(start) + len(sound) for start, sound in parts))
    for start, sound in parts:
        total[count(start) :][: len(sound)] += sound
    return total


def mix(*parts: tuple[float, Sound, float]) -> Sound:
    """Each from its own second on, and so many decibels louder than a part with 0."""
    audible = [(start, without_bass(sound), level) for start, sound, level in parts]
    return add(*((start, sound * gain(level - loudness(sound))) for start, sound, level in audible))


def room(sound: Sound, seconds: float = 0.7, level: float = -12) -> Sound:
    """With an echo that dies in so many seconds."""
    time = times(seconds)
    echo = band(np.random.default_rng(0).normal(size=len(time)), 250, 4500) * 1000 ** (-time / seconds)
    echo *= gain(level) / np.linalg.norm(echo)
    return add((0, sound), (0.015, fftconvolve(sound, echo)))


def as_effect(sound: Sound, target: float) -> Sound:
    """With no silence at either end, and no click."""
    sound = at_once(without_bass(sound))
    power = uniform_filter1d(sound**2, count(0.02))
    end = np.flatnonzero(power > power.max() * gain(-36) ** 2)[-1]
    sound = cut(np.pad(sound, (0, _FRAME)), _mid_frame(end) / RATE, 0.03)
    return _as_loud_as(np.minimum(1, np.arange(len(sound)) / count(0.002)) * sound, target, "nearest")


def as_loop(sound: Sound, seconds: float, target: float) -> Sound:
    """What rings on past the end is heard over the beginning. The seam lies just before the first beat."""
    length = _mid_frame(count(seconds))
    laps = np.pad(sound, (0, -len(sound) % length)).reshape(-1, length)
    return _as_loud_as(np.roll(laps.sum(axis=0), count(0.03)), target, "wrap")


def _mid_frame(length: int) -> int:
    """libsndfile garbles the end of an Opus file that stops near the end of a frame."""
    return length // _FRAME * _FRAME + _FRAME // 2


def _as_loud_as(sound: Sound, target: float, edges: str) -> Sound:
    """A limiter turns the peaks down, which takes off some loudness. So it goes round a few times."""
    for _ in range(6):
        sound = sound * gain(target - loudness(sound))
        allowed = _CEILING / np.maximum(np.abs(sound), _CEILING)
        width = count(0.003) | 1
        sound = sound * uniform_filter1d(minimum_filter1d(allowed, width, mode=edges), width, mode=edges)
    return sound
