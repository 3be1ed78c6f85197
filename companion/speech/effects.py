"""Sound effects, made from a few notes each."""

import math
from array import array
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
from numpy.typing import NDArray

from hardware.sound import Clip

_RATE = 24_000
_PEAK = 16_000
SOUND_FOLDERS = {"": Path(__file__).parent / "sounds"}
"""The app's own sounds, and each game's under its id."""
_BREATH = 0.25
"""Seconds between two effects."""


class Tone(NamedTuple):
    start: float
    seconds: float
    hertz: float
    slide: float = 1.0
    """The pitch at the end, as a multiple of the pitch at the start."""
    decay: float = 5.0


Effect = str | tuple[Tone, ...]
"""The name of one of `EFFECTS`, or a game's own tones."""
_C, _E, _G = 523.3, 659.3, 784.0
_RATTLE = ((0, 900), (0.06, 1250), (0.11, 800), (0.19, 1100), (0.29, 950), (0.42, 700))
EFFECTS = {
    "roll": [Tone(start, 0.05, hertz, 0.7, 8) for start, hertz in _RATTLE],
    "card": [Tone(0, 0.14, 500, 2.2, 3)],
    "siren": [Tone(0.2 * step, 0.21, (580, 435)[step % 2], decay=0.3) for step in range(4)],
    "oops": [Tone(0, 0.16, 392, 0.97, 2), Tone(0.17, 0.26, 311, 0.92, 3)],
    "turn": [Tone(0, 0.25, _E), Tone(0.12, 0.3, 880)],
    "tick": [Tone(0, 0.07, 1400, 0.9, 7), Tone(0.3, 0.09, 1050, 0.9, 7)],
    "hurry": [Tone(0.14 * step, 0.07, (1500, 1120)[step % 2], 0.9, 7) for step in range(6)],
    "lose": [Tone(0.3 * step, 0.5, hertz, decay=3) for step, hertz in enumerate((_G, _E, 587.3, _C))],
    "win": [
        *(Tone(0.13 * step, 0.22, hertz, decay=3) for step, hertz in enumerate((_C, _E, _G, 2 * _C, _G))),
        *(Tone(0.68, 0.7, hertz, decay=4) for hertz in (_E, _G, 2 * _C)),
    ],
}


def in_a_row(effects: Sequence[Effect]) -> Effect:
    """One after another, as one effect."""
    if len(effects) == 1:
        return effects[0]
    tones: list[Tone] = []
    for effect in effects:
        start = max((tone.start + tone.seconds + _BREATH for tone in tones), default=0)
        tones += [tone._replace(start=start + tone.start) for tone in _tones(effect)]
    return tuple(tones)


def _tones(effect: Effect) -> Sequence[Tone]:
    return EFFECTS[effect] if isinstance(effect, str) else effect


@lru_cache(64)
def effect_clip(effect: Effect) -> Clip:
    notes = _tones(effect)
    mix = [0.0] * (max(int(note.start * _RATE) + int(note.seconds * _RATE) for note in notes))
    for note in notes:
        first, count, phase = int(note.start * _RATE), int(note.seconds * _RATE), 0.0
        for index in range(count):
            along = index / count
            phase += math.tau * note.hertz * note.slide**along / _RATE
            fade = min(1.0, index / 60, (count - index) / 200)  # or each end would click
            mix[first + index] += (
                fade * math.exp(-note.decay * along) * (math.sin(phase) + 0.25 * math.sin(2 * phase))
            )
    gain = _PEAK / max(map(abs, mix))
    return Clip(array("h", [int(sample * gain) for sample in mix]).tobytes(), _RATE)


def effect_samples(effect: Effect, take: int = 0) -> NDArray[np.float32]:
    """`take` counts how often it has been played, so that a frequent sound varies."""
    return (np.frombuffer(effect_clip(effect).samples, np.int16) / 32768).astype(np.float32)


def music_samples(name: str) -> NDArray[np.float32]:
    """A theme, whose last sample leads into its first."""
    game, _, stem = name.rpartition("/")
    return np.asarray(soundfile.read(SOUND_FOLDERS[game] / f"{stem}.ogg", dtype="float32")[0])
