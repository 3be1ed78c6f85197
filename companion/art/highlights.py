"""The big moments of a game, each as a short film.

No two share a colour, a pattern or a movement, so a child can tell them apart from across the table.
"""

from cmath import rect, tau
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from random import Random
from typing import NamedTuple

from companion.art.icons import icon
from companion.art.palette import INK, SUN, WHITE
from companion.art.picture import Picture, drawing
from companion.art.scene import Actor

SECONDS = 1.8
_RED, _BLUE, _SKY, _GREEN, _PURPLE, _PINK = "#e23b3b", "#2470d8", "#4db8f0", "#2fa84f", "#9b51d6", "#f78fc8"
_CONFETTI = (_RED, _BLUE, _GREEN, SUN, _PINK, _PURPLE)


class Kind(IntEnum):
    """Where two come together, the greater one is shown."""

    CLUE = 1
    NEAR_MISS = 2
    ALARM = 3
    THEFT = 4
    ARREST = 5
    WIN = 6


class Highlight(NamedTuple):
    kind: Kind
    colour: str
    """Of the window's edge, and of the backdrop."""
    actors: Sequence[Actor]
    has_backdrop: bool = True
    seconds: float = SECONDS


def theft(loot: Picture, taker: Picture, onlooker: Picture) -> Highlight:
    """In golden rays, the loot swells, and then dives into the player's sack."""
    dive = [(0, 50, 35, 10), (0.2, 50, 35, 62), (0.65, 50, 35, 58), (0.9, 50, 15, 26), (1.1, 50, 40, 8)]
    sack = [(0.6, 50, 80, 0), (0.85, 50, 46, 44), (1.1, 50, 46, 44), (1.25, 50, 38, 60), (1.4, 50, 42, 52)]
    return Highlight(
        Kind.THEFT,
        SUN,
        [
            Actor(_rays(12, "#ffe9a0", SUN), [(0, 50, 35, 190)], spin=30),
            Actor(onlooker, [(0.6, 16, 20, 0), (0.85, 16, 20, 31)]),
            Actor(loot, dive, until=1.1),
            Actor(_sack(), sack),
            Actor(taker, _hops(0.7, 85, 22, 27)),
        ],
    )


def clue(shown: Picture, teller: Picture) -> Highlight:
    """In blue ripples, a magnifying glass searches, stops, and shows what has been found."""
    search = [(0, 20, 30, 50), (0.25, 80, 30, 50), (0.5, 64, 43, 84)]
    return Highlight(
        Kind.CLUE,
        _SKY,
        [
            Actor(_ripples(), [(0, 56, 35, 120), (SECONDS, 56, 35, 200)]),
            Actor(teller, [(0.3, 15, 53, 0), (0.55, 15, 53, 29)]),
            Actor(_magnifier(), search),
            Actor(shown, [(0.45, 55.6, 34.6, 0), (0.65, 55.6, 34.6, 44), (0.8, 55.6, 34.6, 39)]),
        ],
    )


def near_miss(runner: Picture, chaser: Picture) -> Highlight:
    """Among purple streaks, the chaser pounces on a cloud of dust, and the runner peeps back in."""
    dash = [(0, 56, 35, 50), (0.35, 56, 35, 50), (0.6, 135, 20, 40), (0.85, 135, 24, 42), (1.1, 78, 24, 42)]
    pounce = [(0, -20, 46, 32), (0.25, 16, 46, 32), (0.45, 34, 22, 32), (0.65, 40, 46, 32), (1, 18, 52, 30)]
    return Highlight(
        Kind.NEAR_MISS,
        _PURPLE,
        [
            Actor(_streaks(), [(0, 90, 35, 240), (SECONDS, 10, 35, 240)]),
            Actor(icon("dashing-away"), [(0.4, 56, 42, 10), (0.7, 54, 46, 52), (1.3, 48, 50, 34)]),
            Actor(chaser, pounce),
            Actor(runner, dash),
        ],
    )


def alarm(guard: Picture, player: Picture) -> Highlight:
    """Red and blue beams go round, a guard looms up, and the player trembles in a corner."""
    trembling = [(0.3 + 0.1 * step, 85 + 2 * (step % 2), 56, 22) for step in range(13)]
    return Highlight(
        Kind.ALARM,
        _RED,
        [
            Actor(_rays(2, _BLUE, _RED), [(0, 50, 35, 190)], spin=200),
            Actor(_beacon(), [(0.1, 13, 14, 0), (0.35, 13, 14, 24)]),
            Actor(guard, [(0, 48, 35, 10), (0.25, 48, 35, 62), (0.45, 48, 35, 54)]),
            Actor(player, [(0.1, 85, 56, 0), *trembling]),
        ],
    )


def arrest(startled: Picture, caught: Picture, captor: Picture) -> Highlight:
    """On green, a cage slams down over the crook, and the player jumps for joy."""
    slam = [(0.15, 38, -70, 68), (0.45, 38, 35, 68), (0.55, 38, 30, 68), (0.65, 38, 35, 68)]
    return Highlight(
        Kind.ARREST,
        _GREEN,
        [
            Actor(_spotlight(), [(0, 38, 35, 150), (0.45, 38, 35, 84)]),
            Actor(startled, [(0, 38, 38, 30), (0.15, 38, 38, 56)], until=0.6),
            Actor(caught, [(0.6, 38, 38, 56)]),
            Actor(_cage(), slam),
            Actor(captor, _hops(0.5, 86, 42, 26)),
        ],
    )


def win() -> Highlight:
    """A cup bursts into confetti, which falls over whatever the window shows."""
    cup = [(0, 50, 35, 10), (0.25, 50, 35, 62), (0.8, 50, 35, 56), (1.1, 50, 35, 0)]
    actors = [*_confetti(), Actor(icon("trophy"), cup, until=1.1)]
    return Highlight(Kind.WIN, _PINK, actors, has_backdrop=False, seconds=2.4)


def _hops(start: float, x: float, y: float, width: float) -> list[tuple[float, float, float, float]]:
    return [(start, x, y, 0), *((start + 0.2 * hop, x, y - 7 * (hop % 2), width) for hop in range(1, 6))]


def _confetti() -> Iterator[Actor]:
    random = Random(1)
    for piece in range(60):
        out, width = rect(random.uniform(15, 62), tau * piece / 60), random.uniform(3.5, 6)
        x, y = 50 + out.real, 30 + out.imag
        fall = [(0.15, 50, 35, 0), (0.6, x, y, width), (random.uniform(2.6, 3.6), x + 6, y + 70, width)]
        yield Actor(_scrap(_CONFETTI[piece % len(_CONFETTI)]), fall, spin=random.uniform(-400, 400))


@cache
def _scrap(colour: str) -> Picture:
    return drawing(10, 6, f'<rect x=".5" y=".5" width="9" height="5" rx="1" fill="{colour}" stroke="#fff"/>')


@cache
def _rays(count: int, colour: str, between: str) -> Picture:
    edges = [rect(80, tau * edge / count / 2) for edge in range(2 * count)]
    wedges = "".join(
        f"M50 50l{one.real:.1f} {one.imag:.1f}L{50 + other.real:.1f} {50 + other.imag:.1f}z"
        for one, other in zip(edges[::2], edges[1::2], strict=True)
    )
    return drawing(
        100, 100, f'<path d="M0 0H100V100H0z" fill="{between}"/><path d="{wedges}" fill="{colour}"/>'
    )


@cache
def _ripples() -> Picture:
    rings = "".join(f'<circle cx="50" cy="50" r="{radius}"/>' for radius in range(12, 50, 9))
    return drawing(100, 100, f'<g fill="none" stroke="#a5dcfa" stroke-width="4.5">{rings}</g>')


@cache
def _streaks() -> Picture:
    lines = "".join(f"M{(row * 37) % 30 - 30} {3 + 6 * row}h260" for row in range(16))
    paint = 'stroke="#c79af0" stroke-width="2" stroke-linecap="round" stroke-dasharray="22 9 8 14"'
    return drawing(200, 100, f'<path d="{lines}" {paint}/>')


@cache
def _spotlight() -> Picture:
    return drawing(100, 100, '<circle cx="50" cy="50" r="49" fill="#d5f5c4"/>')


@cache
def _sack() -> Picture:
    cloth = "M38 30Q8 48 10 76Q12 96 50 96T90 76Q92 48 62 30L72 8Q60 14 50 6Q40 14 28 8z"
    body = f'<path d="{cloth}" fill="#a5683a" stroke="#5b3a29" stroke-width="3" stroke-linejoin="round"/>'
    cord = f'<path d="M36 30H64l10 8" fill="none" stroke="{_RED}" stroke-width="6" stroke-linecap="round"/>'
    return drawing(100, 100, body + cord + icon("star").placed(50, 66, 40))


@cache
def _magnifier() -> Picture:
    handle = f'<path d="M66 66L90 90" stroke="{INK}" stroke-width="11" stroke-linecap="round"/>'
    lens = f'<circle cx="40" cy="40" r="35" fill="{WHITE}" stroke="{INK}" stroke-width="6"/>'
    return drawing(100, 100, handle + lens)


@cache
def _beacon() -> Picture:
    flashes = '<path d="M20 2v5M5 8l4 4M35 8l-4 4M2 22h4M34 22h4" stroke-linecap="round"/>'
    lamp = f'<path d="M10 32V21a10 10 0 0 1 20 0v11z" fill="{SUN}"/>'
    foot = f'<rect x="6" y="32" width="28" height="6" rx="2" fill="{INK}"/>'
    return drawing(40, 40, f'<g stroke="{WHITE}" stroke-width="2">{flashes}{lamp}{foot}</g>')


@cache
def _cage() -> Picture:

    bars = "".join(f"M{x} 6V94" for x in (5, 26, 50, 74, 95))
    frame = f'<path d="M4 6H96M4 94H96" stroke="{INK}" stroke-width="8" stroke-linecap="round"/>'
    steel = "".join(
        f'<path d="{bars}" stroke="{colour}" stroke-width="{width}"/>'
        for colour, width in ((INK, 3.6), ("#c9cde0", 1.8))
    )
    return drawing(100, 100, steel + frame + icon("locked").placed(84, 78, 28))
