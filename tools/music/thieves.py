"""The sounds of the thieves' night. Their tunes are in A minor and C major, like the theme."""

from functools import partial

import numpy as np

from tools.music import animals, foley
from tools.music.common import footsteps
from tools.music.foley import cry, held, hiss, steady, strikes
from tools.music.instruments import play
from tools.music.studio import Sound, add, at_once, curve, cut, mix, room, times


def theft() -> Sound:
    """A snatch, coins into the sack, and a bright "ta-da"."""
    parts = mix(
        (0, play("harp", "C4 E4 G4 C5 E5 G5 C6", 0.04), -2),
        (0.3, play("brass", "E4+G4+C5 . G4+C5+E5:5", 0.1, hold=0.8, force=110), 0),
        (0.3, play("glockenspiel", "G5 . C6 E6 G6 C7:3", 0.1), -3),
        (0.5, strikes(foley.COIN, (0, 0.07, 0.11, 0.2, 0.24, 0.33, 0.45), spread=0.15, dying=0.9), -4),
    )
    return cut(room(parts), 1.5, 0.35)


def near_miss() -> Sound:
    """A gasp of the strings, and a heart that pounds."""
    heart = strikes(foley.DOOR[:3], (0, 0.17, 0.52, 0.69), pitch=0.95)
    parts = mix(
        (0, play("pizzicato", "A4+Eb5+A5", 0.2, force=120), 0),
        (0, play("tremolo strings", "A5+Bb5", 1.2, bend=[(0, -2), (0.15, 0), (1.2, 1)]), -5),
        (0.3, heart, 0),
    )
    return cut(room(parts, 0.4), 1.35, 0.2)


def night() -> Sound:
    return mix((0, animals.owl(), 0), (0.8, footsteps("G4 A4 G4 A4", 0.2), -3))


def order() -> Sound:
    """The chief has an idea."""
    tune = "E4 G#4 B4 E5:2"
    parts = mix(
        (0, play("bassoon", "E3 G#3 B3 E4:2", 0.09, hold=0.6), 0), (0, play("celesta", tune, 0.09), 0)
    )
    return cut(room(parts, 0.4), 0.65, 0.2)


def snore() -> Sound:
    breath = cry([(0, 27), (0.5, 38)], [(0, 0.3), (0.4, 1), (0.55, 0)], steady(380, 900), 0.8)
    whistle = play("whistle", "E6", 0.4, bend=[(0, 1), (0.45, -7)])
    return cut(
        mix((0, breath, 0), (0.62, whistle, -4), (0.6, hiss(held(0.45, 0.1, 0.3), 900, 2500), -14)), 1.15
    )


def police_whistle() -> Sound:
    """The pea that whirls inside makes it trill."""

    def blast(seconds: float) -> Sound:
        pea = np.sin(2 * np.pi * 38 * times(seconds))
        pitch = list(zip(times(seconds), 2500 + 110 * pea, strict=True))
        return cry(pitch, held(seconds), steady(2500), 0.2) * (1 + 0.5 * pea)

    blasts = add((0, blast(0.16)), (0.23, blast(0.55)))
    return room(mix((0, blasts, 0), (0.6, footsteps("C4 D4 C4 D4 C4", 0.12), -8)), 0.4)


def watchman(take: int) -> Sound:
    """Heavy boots, and keys on his belt."""
    keys = strikes(foley.COIN, (0.05, 0.09, 0.15, 0.39, 0.44), spread=0.2, seed=take)
    plod = play("bassoon", ("A3 E3", "C4 G#3")[take], 0.34, hold=0.4)
    return cut(mix((0, footsteps("C4 B3", 0.34), 0), (0, plod, -3), (0, keys, -12)), 0.68)


def creak() -> Sound:
    return room(cut(play("creak", "G3", 1), 0.8, 0.2), 0.3)


def sandman() -> Sound:
    parts = mix(
        (0, play("celesta", "E6 C6 A5 G5 E5 C5:4", 0.1), 0),
        (0, play("harp", "F4+A4+C5:5 E4+G4:4", 0.1), -5),
        (0, at_once(play("wind chimes", "G3", 1.2)), -10),
    )
    return cut(room(parts, 0.9, -8), 1.25, 0.4)


def too_heavy() -> Sound:
    """A heave, and down it comes again."""
    heave = play("trombone", "A3", 0.6, bend=[(0, -3), (0.4, 2), (0.55, -5)])
    return cut(room(mix((0, heave, 0), (0.6, strikes(foley.DOOR, (0, 0.13), dying=0.4), 0)), 0.35), 1.0)


def torch() -> Sound:
    glow = play("vibraphone", "E5+B5", 0.5)
    glow = glow[: len(swell := curve(held(0.5, 0.1, 0.3)))] * swell
    return mix((0, strikes(foley.LATCH, (0, 0.07), pitch=0.8, spread=0.1), 0), (0.09, glow, -3))


FREQUENT = {
    "watchman": [partial(watchman, take) for take in range(2)],
    "order": [order],
    "dog": [animals.panting],
}
RARE = {
    "theft": theft,
    "near-miss": near_miss,
    "night": night,
    "snore": snore,
    "whistle": police_whistle,
    "creak": creak,
    "bark": animals.barks,
    "rooster": animals.rooster,
    "sandman": sandman,
    "too-heavy": too_heavy,
    "torch": torch,
}
