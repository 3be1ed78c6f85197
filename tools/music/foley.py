"""Noises that the soundfonts lack, made as the things themselves make them. Chance is always seeded."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator, default_rng

from companion.speech.clips import RATE
from tools.music.studio import Curve, Sound, add, band, count, curve, times

Modes = Sequence[tuple[float, float, float]]
"""How a thing rings: each overtone's hertz, its seconds until it is 60 dB down, and its strength."""

TABLE = ((330, 0.07, 0.6), (540, 0.06, 0.8), (870, 0.05, 0.7), (1380, 0.035, 0.6), (2150, 0.025, 0.4))
DIE = ((1750, 0.03, 0.6), (2600, 0.028, 1), (3750, 0.02, 0.8), (5200, 0.014, 0.5))
DOOR = ((235, 0.15, 1), (345, 0.12, 0.9), (510, 0.09, 0.8), (790, 0.07, 0.6), (1240, 0.04, 0.4))
CHINA = ((2350, 0.42, 1), (2372, 0.36, 0.5), (3980, 0.25, 0.6), (5850, 0.16, 0.5), (8300, 0.08, 0.25))
COIN = ((3100, 0.3, 0.7), (4750, 0.35, 1), (6900, 0.22, 0.7), (9100, 0.12, 0.3))
IRON = ((310, 0.3, 1), (487, 0.26, 0.9), (803, 0.2, 0.8), (1290, 0.16, 0.6), (2110, 0.1, 0.5))
LATCH = ((1450, 0.04, 0.6), (2380, 0.05, 0.9), (3650, 0.06, 1), (5400, 0.04, 0.7))


def hiss(swell: Curve, low: float, high: float, seed: int = 0) -> Sound:
    envelope = curve(swell)
    noise = band(default_rng(seed).normal(size=len(envelope)), low, high)
    return envelope * noise / noise.std()


def strike(modes: Modes, random: Generator, pitch: float = 1.0) -> Sound:
    """No two blows land on the same spot, so the overtones' strengths vary."""
    time = times(max(seconds for _, seconds, _ in modes))
    ring = sum(
        strength
        * random.uniform(0.6, 1)
        * np.sin(2 * np.pi * hertz * pitch * time)
        * 1000 ** (-time / seconds)
        for hertz, seconds, strength in modes
    )
    contact = band(random.normal(size=len(time)), modes[0][0], min(3 * modes[-1][0], 11_000))
    return ring + 0.5 * contact / contact.std() * 1000 ** (-time / 0.025)


def strikes(
    modes: Modes,
    starts: Sequence[float],
    *,
    pitch: float = 1,
    spread: float = 0,
    dying: float = 1,
    seed: int = 0,
) -> Sound:
    """`spread` is how far the pitch wanders, and each blow is `dying` times as hard as the one before."""
    random = default_rng(seed)
    return add(
        *(
            (start, dying**n * strike(modes, random, pitch * (1 + random.uniform(-spread, spread))))
            for n, start in enumerate(starts)
        )
    )


def cry(pitch: Curve, swell: Curve, formants: Sequence[Curve], rasp: float = 0.0, seed: int = 0) -> Sound:
    """A throat or a horn: a buzz, through resonances that move. `rasp`, from 0 to 1, makes it hoarse."""
    envelope, random = curve(swell), default_rng(seed)
    time = np.arange(len(envelope)) / RATE
    tremor, grain = (band(random.normal(size=len(time)), *edges) for edges in ((8, 60), (60, 300)))
    hertz = np.interp(time, *zip(*pitch, strict=True)) * (1 + 0.02 * rasp * tremor / tremor.std())
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    centres = [np.interp(time, *zip(*formant, strict=True)) for formant in formants]
    sound = np.zeros(len(time))
    for n in range(1, int(10_000 / hertz.min())):
        resonance = sum(1 / (1 + ((n * hertz - centre) / (60 + 0.12 * centre)) ** 2) for centre in centres)
        sound += (n * hertz < 10_000) * resonance / n**0.5 * np.sin(n * phase + random.uniform(0, 2 * np.pi))
    return sound * envelope * (1 + 0.4 * rasp * grain / grain.std())


def steady(*hertz: float) -> list[Curve]:
    return [[(0, one)] for one in hertz]


def held(seconds: float, rise: float = 0.02, fall: float = 0.04) -> Curve:
    return [(0, 0), (rise, 1), (seconds - fall, 0.9), (seconds, 0)]


def crackle(seconds: float, seed: int) -> Sound:
    """Static, through a radio's small loudspeaker."""
    random, length = default_rng(seed), count(seconds)
    pops = random.normal(size=length) * (random.random(length) < 0.012) * 9
    bursts = np.repeat(random.choice([0.15, 0.4, 1.0], length // 400 + 1), 400)[:length]
    return band(np.tanh(pops + bursts * random.normal(size=length)), 600, 3400) * curve(held(seconds, 0.003))
