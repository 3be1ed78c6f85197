"""The animals' calls. Each is a line of pitch, sung through a mouth that opens and closes."""

from tools.music.foley import cry, held, hiss, steady
from tools.music.instruments import play
from tools.music.studio import Sound, add, cut, mix, room


def rooster() -> Sound:
    """Co-co-ri-cooo."""
    syllables = (
        (0.0, 0.15, [(0, 430), (0.04, 560), (0.15, 540)]),
        (0.19, 0.17, [(0, 520), (0.04, 660), (0.17, 630)]),
        (0.40, 0.22, [(0, 600), (0.06, 770), (0.22, 740)]),
        (0.65, 0.95, [(0, 600), (0.08, 735), (0.55, 715), (0.8, 640), (0.95, 430)]),
    )
    beak = [[(0, 900), (0.06, 1350), (0.6, 1300), (0.95, 850)], *steady(2150, 3100)]
    calls = [(at, cry(pitch, held(length, 0.025, length / 4), beak, 0.55)) for at, length, pitch in syllables]
    return room(add(*calls), 0.6)


def owl() -> Sound:
    def hoot(seconds: float) -> Sound:
        pitch = [(0, 400), (0.05, 470), (seconds - 0.08, 450), (seconds, 390)]
        return cry(pitch, held(seconds, 0.04, seconds / 2), steady(430), 0.12)

    return room(add((0, hoot(0.17)), (0.27, hoot(0.42))), 0.5)


def cat() -> Sound:
    """The mouth goes from "ee" through "ah" to "oo"."""
    pitch = [(0, 520), (0.14, 740), (0.3, 760), (0.52, 610), (0.68, 450)]
    mouth = [
        [(0, 500), (0.12, 800), (0.28, 1500), (0.45, 1200), (0.68, 600)],
        [(0, 3300), (0.14, 3200), (0.32, 2300), (0.68, 1200)],
        [(0, 4500), (0.4, 4000), (0.68, 2000)],
    ]
    return room(cry(pitch, [(0, 0), (0.02, 0.3), (0.2, 1), (0.45, 0.8), (0.68, 0)], mouth, 0.2), 0.3)


def duck() -> Sound:
    bill = [[(0, 650), (0.05, 1150), (0.18, 1000)], [(0, 1200), (0.05, 1900), (0.18, 1750)], *steady(2700)]
    quack = cry([(0, 230), (0.04, 270), (0.18, 195)], held(0.18, 0.015, 0.07), bill, 0.7)
    return room(add((0, quack), (0.24, 0.9 * quack), (0.46, 0.7 * quack)), 0.25)


def parrot() -> Sound:
    beak = [[(0, 1100), (0.07, 1700), (0.27, 1300)], *steady(2700, 3700)]
    squawk = cry([(0, 600), (0.07, 980), (0.2, 900), (0.27, 620)], held(0.27), beak, 1)
    whistle = play("ocarina", "A6", 0.3, bend=[(0, -9), (0.12, 3), (0.3, -6)])
    return room(mix((0, add((0, squawk), (0.33, squawk)), 0), (0.66, whistle, -3)), 0.25)


def barks() -> Sound:
    return room(play("dog", "C4 D4 . C4", 0.2, hold=1.2), 0.35)


def panting() -> Sound:
    """A yap, and a dog that is out of breath."""
    breaths = [
        (0.1 * n, hiss(held(0.08, 0.025, 0.045), *((900, 1900), (1400, 2800))[n % 2], seed=n))
        for n in range(5)
    ]
    return mix((0, cut(play("dog", "F4", 0.25), 0.25), 0), (0.22, add(*breaths), -5))
