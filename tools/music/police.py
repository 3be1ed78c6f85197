"""The sounds of the chase. Their tunes are in F major, like the theme."""

from functools import partial

import numpy as np

from tools.music import animals, foley, hideouts
from tools.music.common import footsteps, knock
from tools.music.foley import crackle, cry, held, hiss, steady, strikes
from tools.music.instruments import play
from tools.music.studio import Sound, add, at_once, cut, mix, room


def beeps(*pitches: float, seconds: float, pace: float) -> Sound:
    tones = (cry([(0, hertz)], held(seconds, 0.005, 0.01), steady(hertz, 3 * hertz)) for hertz in pitches)
    return add(*((n * pace, tone) for n, tone in enumerate(tones)))


def radio(take: int) -> Sound:
    call = beeps(1047, 1397, seconds=0.07, pace=0.085)
    return mix((0, crackle(0.3, take), 0), (0.28, call, -2), (0.45, crackle(0.12, take + 9), -3))


def engine(take: int) -> Sound:
    """Vroom."""
    top = (95, 110, 125)[take]
    revs = [(0, 45), (0.22, top), (0.3, top), (0.52, 55)]
    exhaust = [[(0, 300), (0.25, 520), (0.52, 320)], [(0, 700), (0.25, 1200), (0.52, 700)]]
    return cry(revs, [(0, 0), (0.01, 0.5), (0.22, 1), (0.52, 0)], exhaust, 0.8, take)


def brakes() -> Sound:
    return cut(play("brakes", "E4", 0.6), 0.55, 0.15)


def horn() -> Sound:
    def toot(seconds: float) -> Sound:
        return sum(
            cry([(0, hertz)], held(seconds, 0.01, 0.02), steady(900, 2300), 0.1) for hertz in (349, 440)
        )

    return room(add((0, toot(0.12)), (0.19, toot(0.26))), 0.25)


def roadblock() -> Sound:
    planks = strikes(foley.DOOR, (0, 0.16, 0.23), pitch=1.3, spread=0.1, dying=0.7)
    return room(mix((0, planks, 0), (0, strikes(foley.IRON, (0, 0.16), pitch=1.5, dying=0.7), -4)), 0.3)


def weasel() -> Sound:
    """She sidles up."""
    parts = mix(
        (0, play("clarinet", "D4 F4 G#4 A4:2 G#4:0.5 A4:1.5", 0.12, hold=0.7), 0),
        (0, play("pizzicato", "D4:3 A3:2 D4", 0.12), -6),
    )
    return cut(room(parts, 0.4), 1.0, 0.15)


def taunt() -> Sound:
    """Fred's own call, to the tune of every playground."""
    return cut(room(play("muted trumpet", "C5:2 A4 D5 C5:2 A4:2", 0.115, hold=0.75), 0.3), 1.05)


def clue() -> Sound:
    """A light comes on: "aha!"."""
    parts = mix(
        (0, play("vibraphone", "F4 A4 C5 E5 G5:6", 0.075, hold=4), -1),
        (0.42, play("glockenspiel", "C6 . F6+A6:6", 0.08), 0),
        (0.42, play("flute", "C6 . F6:5", 0.08), -4),
        (0.58, play("drums", "triangle", 1), -12),
    )
    return cut(room(parts, 0.8, -9), 1.35, 0.4)


def near_miss() -> Sound:
    """A swipe, a slide whistle as he slips through, and "wah-wah"."""
    parts = mix(
        (0, hiss([(0, 0.2), (0.08, 1), (0.2, 0)], 800, 4000), -3),
        (0.05, play("ocarina", "C6", 0.5, hold=1, bend=[(0, -10), (0.17, 7), (0.5, -12)]), 0),
        (0.62, play("muted trumpet", "Ab4 G4:2", 0.22, hold=0.75, bend=[(0, 0), (0.3, 0), (0.62, -1.5)]), -1),
    )
    return cut(room(parts, 0.35), 1.4)


def scamper() -> Sound:
    run = play("xylophone", "F4 A4 G4 Bb4 A4 C5 Bb4 D5 C5 F5", 0.065)
    return cut(mix((0, run, 0), (0, footsteps("G4 A4 " * 3, 0.11), -4)), 0.9, 0.2)


def bump() -> Sound:
    """Brakes, a crash, and stars round his head."""
    stars = play("glockenspiel", "A6 F6 A6 F6 A6 F6", 0.08)
    crash = mix(
        (0, strikes(foley.IRON, (0, 0.11, 0.18), spread=0.2, dying=0.6), 0), (0, play("door", "C4", 1), 0)
    )
    return cut(mix((0, cut(brakes(), 0.33), -3), (0.3, crash, 1), (0.62, stars, -6)), 1.35, 0.25)


def handcuffs() -> Sound:
    ratchet = [start + 0.022 * n for start in (0, 0.22) for n in range(5)]
    return strikes(foley.LATCH, ratchet, spread=0.04)


def arrest() -> Sound:
    """A whoop of the siren, the handcuffs, and the whole band."""
    whoop = cry([(0, 500), (0.25, 1350), (0.36, 1100)], held(0.36), steady(1100, 2200), 0.05)
    parts = mix(
        (0, whoop, -2),
        (0.4, handcuffs(), -1),
        (0.82, play("brass", "E4+G4+C5 E4+G4+C5 F4+A4+C5+F5:5", 0.13, hold=0.7, force=115), 1),
        (0.82, play("orchestra drums", "snare snare cymbals:6", 0.13), -7),
    )
    return cut(room(parts), 2.0, 0.3)


def sack() -> Sound:
    """It drops, the gold spills, and the trumpets cheer."""
    coins = strikes(foley.COIN, np.cumsum(np.linspace(0.025, 0.09, 12)), spread=0.18, dying=0.93)
    parts = mix(
        (0, strikes(foley.DOOR, (0,)), -2),
        (0.02, coins, -1),
        (0.35, play("trumpet", "A4+C5 C5+F5 E5+G5 F5+A5:5", 0.11, hold=0.8, force=110), 0),
        (0.68, play("trombone", "F3+C4", 0.55), -7),
    )
    return cut(room(parts), 1.55, 0.3)


def key() -> Sound:
    jingle = strikes(foley.COIN, (0, 0.04, 0.11, 0.14, 0.22, 0.27), pitch=0.8, spread=0.2)
    lock = strikes(foley.LATCH, (0, 0.08), pitch=0.6)
    return cut(
        room(mix((0, jingle, -2), (0.42, lock, -1), (0.6, play("celesta", "C5 F5 A5 C6:4", 0.07), 0))),
        1.3,
        0.3,
    )


def locked() -> Sound:
    """A knock, and a handle that will not give."""
    tugs = (0, 0.06, 0.11, 0.28, 0.34, 0.39)
    handle = mix(
        (0, strikes(foley.LATCH, tugs, pitch=0.6, spread=0.1), 0), (0, strikes(foley.IRON, tugs[::3]), -5)
    )
    return mix((0, knock(), 0), (0.55, room(handle, 0.25), 0))


def wind(seconds: float) -> Sound:
    return cut(
        at_once(play("wind", "G5", seconds, bend=[(0, -3), (seconds / 2, 2), (seconds, -3)])), seconds, 0.25
    )


def cold() -> Sound:
    """A shiver, going down."""
    return cut(mix((0, play("celesta", "B6 Bb6 F6 E6 B5", 0.06), 0), (0, wind(0.65), -2)), 0.65, 0.2)


def warm() -> Sound:
    """A flutter, going up."""
    return cut(room(play("marimba", "F4 A4 F4 A4 A4 C5 A4 C5 C5 F5 C5 F5+A5:3", 0.045), 0.4), 0.8, 0.2)


def fog() -> Sound:
    return cut(
        room(mix((0, play("vibraphone", "F4 G4 A4 B4 C#5:4", 0.11, hold=5), 0), (0, wind(1.3), -3))), 1.3, 0.5
    )


def train() -> Sound:
    """Its whistle, and it puffs away."""

    def whistle(seconds: float) -> Sound:
        swell = held(seconds, 0.04, 0.08)
        pipes = (
            cry([(0, 0.93 * one), (0.08, one)], swell, steady(one, 2 * one), 0.2) for one in (587, 698, 880)
        )
        return mix((0, sum(pipes), 0), (0, hiss(swell, 1200, 4500), -12))

    starts = np.cumsum(np.linspace(0.24, 0.11, 8)) - 0.24
    puffs = [
        (at, hiss([(0, 0), (0.012, 0.88**n), (0.12, 0)], 350, (1800, 3200)[n % 2], n))
        for n, at in enumerate(starts)
    ]
    return cut(
        room(mix((0, add((0, whistle(0.22)), (0.3, whistle(0.55))), 0), (0.75, add(*puffs), -2)), 0.5), 2.0
    )


def builder() -> Sound:
    """He whistles while he eats."""
    return cut(play("whistle", "C6 A5 C6 F6:2", 0.13, hold=0.8), 0.72)


FREQUENT = {
    "radio": [partial(radio, take) for take in range(2)],
    "engine": [partial(engine, take) for take in range(3)],
    "brakes": [brakes],
    "horn": [horn],
    "reverse": [partial(beeps, 1047, 1047, seconds=0.16, pace=0.3)],
    "roadblock": [roadblock],
    "cold": [cold],
}
RARE = {
    **hideouts.RARE,
    "weasel": weasel,
    "taunt": taunt,
    "clue": clue,
    "near-miss": near_miss,
    "scamper": scamper,
    "bump": bump,
    "arrest": arrest,
    "sack": sack,
    "key": key,
    "locked": locked,
    "warm": warm,
    "fog": fog,
    "train": train,
    "parrot": animals.parrot,
    "owl": animals.owl,
    "cat": animals.cat,
    "duck": animals.duck,
    "builder": builder,
    "robot": partial(beeps, 880, 440, 1175, 587, 330, seconds=0.09, pace=0.11),
}
