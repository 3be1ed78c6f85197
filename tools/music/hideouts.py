"""Each kind of hideout's own noise. They differ in pitch and in rhythm, as well as in what makes them."""

import numpy as np

from tools.music import foley
from tools.music.foley import cry, held, hiss, steady, strikes
from tools.music.instruments import play
from tools.music.studio import Sound, add, cut, mix, room


def church() -> Sound:
    """Ding, dong."""
    return cut(room(play("church bell", "E5 C5:3", 0.5, hold=3, force=110), 1.0, -9), 1.45, 0.4)


def cafe() -> Sound:
    """A spoon goes round a cup, and two cups clink."""
    stirring = strikes(foley.CHINA, (0, 0.11, 0.19, 0.31, 0.39, 0.5), pitch=1.2, spread=0.004)
    cups = [
        (at, strikes(foley.CHINA, (0, 0.012), pitch=pitch, spread=0.08))
        for at, pitch in ((0, 0.9), (0.27, 1))
    ]
    return room(mix((0, stirring, -4), (0.75, add(*cups), 0)), 0.4)


def site() -> Sound:
    """Two bursts of a pneumatic drill."""
    blows = [start + 0.052 * n for start, length in ((0, 9), (0.68, 12)) for n in range(length)]
    puff = hiss([(0, 1), (0.04, 0)], 500, 5000)
    parts = mix(
        (0, strikes(foley.TABLE, blows, spread=0.05), 0),
        (0, strikes(foley.LATCH, blows, pitch=0.8, spread=0.03), -3),
        (0, add(*((at, puff) for at in blows)), -3),
    )
    return room(parts, 0.2, -14)


def boat() -> Sound:
    """A ship's horn, short and long, over the water."""

    def toot(seconds: float) -> Sound:
        pitches = ([(0, 0.94 * hertz), (0.06, hertz)] for hertz in (131, 196.5))
        horns = [cry(pitch, held(seconds, 0.04, 0.08), steady(390, 750), 0.06) for pitch in pitches]
        return sum(horns)

    horn = room(add((0, toot(0.32)), (0.44, toot(0.8))), 0.7, -10)
    return cut(mix((0, horn, 0), (0, play("sea", "E4", 1.5), -15)), 1.45, 0.2)


def factory() -> Sound:
    """Whirr, clonk, and a puff of steam. Twice."""
    whirr = cry([(0, 110), (0.33, 330)], held(0.35, 0.03), [[(0, 600), (0.33, 1600)], *steady(2400)], 0.35)
    steam = hiss(held(0.22, 0.02, 0.15), 3000, 8000)
    stroke = mix((0, whirr, -2), (0.34, strikes(foley.IRON, np.array([0, 0.03])), 0), (0.47, steam, -7))
    return cut(room(add((0, stroke), (0.7, stroke)), 0.4), 1.45)


RARE = {"church": church, "cafe": cafe, "site": site, "boat": boat, "factory": factory}
