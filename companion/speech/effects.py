"""Sound effects, made from a few notes each."""

import math
from array import array
from functools import cache
from typing import NamedTuple

from hardware.sound import Clip

_RATE = 22_050
_PEAK = 16_000


class _Note(NamedTuple):
    start: float
    seconds: float
    hertz: float
    slide: float = 1.0
    """The pitch at the end, as a multiple of the pitch at the start."""
    decay: float = 5.0


_C, _E, _G = 523.3, 659.3, 784.0
_RATTLE = ((0, 900), (0.06, 1250), (0.11, 800), (0.19, 1100), (0.29, 950), (0.42, 700))
EFFECTS = {
    "roll": [_Note(start, 0.05, hertz, 0.7, 8) for start, hertz in _RATTLE],
    "card": [_Note(0, 0.14, 500, 2.2, 3)],
    "steal": [_Note(0.07 * step, 0.25, hertz) for step, hertz in enumerate((_G, 2 * _C, 2 * _E, 2 * _G))],
    "police": [_Note(0.2 * step, 0.21, (580, 435)[step % 2], decay=0.3) for step in range(4)],
    "radio": [_Note(0, 0.07, 1400, decay=0.5), _Note(0.1, 0.07, 1400, decay=0.5), _Note(0.2, 0.12, 1870)],
    "oops": [_Note(0, 0.16, 392, 0.97, 2), _Note(0.17, 0.26, 311, 0.92, 3)],
    "turn": [_Note(0, 0.25, _E), _Note(0.12, 0.3, 880)],
    "win": [
        *(_Note(0.13 * step, 0.22, hertz, decay=3) for step, hertz in enumerate((_C, _E, _G, 2 * _C, _G))),
        *(_Note(0.68, 0.7, hertz, decay=4) for hertz in (_E, _G, 2 * _C)),
    ],
}


@cache
def effect_clip(name: str) -> Clip:
    notes = EFFECTS[name]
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
