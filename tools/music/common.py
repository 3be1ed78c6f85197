"""The sounds that every game can use."""

from functools import partial

import numpy as np

from tools.music import foley
from tools.music.foley import cry, held, hiss, steady, strikes
from tools.music.instruments import play
from tools.music.studio import Sound, add, cut, mix, room


def roll(take: int) -> Sound:
    """A shake in the hand, then bounces that come ever closer."""
    random = np.random.default_rng(take)
    shakes = [shake + random.uniform(0, 0.05) for shake in (0, 0.1) for _ in range(3)]
    bounces = 0.13 + np.cumsum(0.105 * 0.8 ** np.arange(10) * random.uniform(0.8, 1.2, 10))
    rattle = mix(
        (0, strikes(foley.DIE, shakes, spread=0.15, seed=take), -1),
        (0, strikes(foley.DIE, bounces, spread=0.1, dying=0.88, seed=take), 0),
        (0, strikes(foley.TABLE, bounces, spread=0.06, dying=0.84, seed=take), -2),
    )
    return room(rattle, 0.2, -10)


def card(take: int) -> Sound:
    """It is flicked up, swishes over and lands."""
    lands = 0.13 + 0.015 * take
    flick = hiss([(0, 1), (0.012, 0.15), (0.03, 0)], 1500, 7000, take)
    swish = hiss([(0, 0.1), (lands - 0.03, 0.45), (lands, 0.1)], 1400 + 300 * take, 5000, take)
    slap = hiss([(0, 1.5), (0.015, 0.5), (0.07, 0)], 350, 2600, take)
    return room(add((0, flick), (0, swish), (lands, slap)), 0.18)


def footsteps(keys: str, pace: float) -> Sound:
    shoes = play("footstep", keys, pace, hold=1)
    starts = pace * np.arange(len(keys.split()))
    return room(mix((0, shoes, 0), (0.004, strikes(foley.TABLE, starts, pitch=0.85, spread=0.1), -5)), 0.3)


def steps(take: int) -> Sound:
    """On tiptoe."""
    tune = ("A4 C5 E5", "E5 C5 A4")[take]
    return cut(mix((0, footsteps("G4 A4 G4", 0.17), 0), (0, play("pizzicato", tune, 0.17), -4)), 0.62)


def siren() -> Sound:
    """The two tones of a French police car."""
    tones = [
        cry([(0, hertz)], held(0.29, 0.012, 0.02), steady(600, 1300, 2400), 0.05) for hertz in (580, 435)
    ]
    return room(add(*((0.28 * n, tones[n % 2]) for n in range(4))), 0.35)


def knock() -> Sound:
    return room(strikes(foley.DOOR, (0, 0.15, 0.3), spread=0.02), 0.3, -9)


def door() -> Sound:
    return mix((0, knock(), 0), (0.48, cut(play("creak", "E4", 1), 0.75, 0.2), -2))


def oops() -> Sound:
    """A friendly "uh-oh"."""
    return cut(
        mix(*((0, play(name, "G4 Eb4:1.5", 0.16, hold=0.7), 0) for name in ("clarinet", "marimba"))), 0.5
    )


def turn() -> Sound:
    return cut(mix((0, play("marimba", "E5 A5", 0.1), 0), (0, play("celesta", "E5 A5", 0.1), -5)), 0.42, 0.2)


def clock(ticks: int, pace: float, pitch: float) -> Sound:
    starts, wood = pace * np.arange(ticks), " ".join(("E5", "B4")[n % 2] for n in range(ticks))
    blocks = play("woodblock", wood, pace, bend=[(0.01, pitch)])
    return room(mix((0, blocks, 0), (0, strikes(foley.LATCH, starts, spread=0.05), -7)), 0.2)


def hurry() -> Sound:
    return cut(mix((0, clock(6, 0.125, 3), 0), (0, play("tremolo strings", "E5+F5", 0.7), -7)), 0.85)


def last_turn() -> Sound:
    """The clock races, and its alarm goes off."""
    strings = play("tremolo strings", "E5+Bb5", 0.75, bend=[(0, 0), (0.7, 3)])
    alarm = strikes(foley.CHINA, np.arange(11) * 0.042, pitch=0.75)
    return cut(mix((0, clock(8, 0.085, 5), 0), (0, strings, -5), (0.7, alarm, 0)), 1.4)


def win() -> Sound:
    step = 0.125
    tune = "G4 C5 E5 G5:2 E5 A5:2 F5 B5:2 G5 C6:8"
    chords = ".:3 C4+E4+G4:3 C4+F4+A4:3 D4+G4+B4:3 E4+G4+C5:8"
    fanfare = mix(
        (0, play("trumpet", tune, step, hold=0.8, force=112), 0),
        (0, play("brass", chords, step, hold=0.6), -3),
        (0, play("trombone", ".:3 C3:3 F3:3 G3:3 C4:8", step, hold=0.6), -7),
        (12 * step, play("glockenspiel", "C5 E5 G5 C6 E6 G6 C7", 0.07), -8),
        (0, play("orchestra drums", "snare " * 24 + "cymbals:16", step / 2), -10),
        (12 * step, cut(play("applause", "C4", 2), 2, 0.9), -9),
    )
    return cut(room(fanfare, 1.1), 3.5, 0.5)


def lose() -> Sound:
    """A sigh that ends in the major: never mind."""
    parts = mix(
        (0, play("clarinet", "A4 G4 F4 D4 E4:4", 0.26, hold=1, force=72), 0),
        (0, play("guitar", "F3+A3+C4:2 F3+Ab3+C4:2", 0.26), -4),
        (1.04, play("harp", "C4 G4 C5 E5 G5:9", 0.08), -2),
    )
    return cut(room(parts, 1.0), 2.4, 0.6)


FREQUENT = {
    "roll": [partial(roll, take) for take in range(3)],
    "card": [partial(card, take) for take in range(3)],
    "steps": [partial(steps, take) for take in range(2)],
    "turn": [turn],
    "tick": [partial(clock, 2, 0.3, 0)],
    "oops": [oops],
}
RARE = {"siren": siren, "door": door, "hurry": hurry, "last-turn": last_turn, "win": win, "lose": lose}
