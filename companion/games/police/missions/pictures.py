"""The missions' pictures, put together from the edition's own so that a child knows them."""

from collections.abc import Sequence
from functools import cache, lru_cache

from companion.art.icons import icon
from companion.art.palette import BERRY, INK, SUN, WHITE
from companion.art.picture import Picture, drawing
from companion.games.police.art.pen import disc, edge, line, put
from companion.games.police.art.signs import BLUE, emblem
from companion.games.police.missions.view import FRED, OCTOPUS

FACES = {FRED: "city-fred", OCTOPUS: "cast-olive"}
AT_HOME = {
    "church": "owl",
    "cafe": "cat-face",
    "site": "construction-worker",
    "boat": "duck",
    "factory": "robot",
}
"""Who opens the door of each kind of building when Fred is not there."""


def in_a_row(pictures: Sequence[Picture], arrows: Sequence[int] = ()) -> Picture:
    """`arrows` are the places of those that are drawn small."""
    widths = [18 if place in arrows else 40 for place in range(len(pictures))]
    parts = (
        picture.placed(sum(widths[:place]) + widths[place] / 2, 20, widths[place] - 3)
        for place, picture in enumerate(pictures)
    )
    return drawing(sum(widths), 40, "".join(parts))


def mirrored(picture: Picture) -> Picture:
    return drawing(40, 40, f'<g transform="matrix(-1 0 0 1 40 0)">{picture.placed(20, 20, 40)}</g>')


@lru_cache(32)
def poster(crook: str, buildings: tuple[Picture, ...], colours: tuple[str, ...], is_heard: bool) -> Picture:
    """Who is wanted, the kind of building that was heard, and the colours that it can still have."""
    side = 48 if len(buildings) > 1 else 70 if colours else 90
    houses = (
        one.placed(50 + side * (place - (len(buildings) - 1) / 2), 44 if colours else 54, side - 2)
        for place, one in enumerate(buildings)
    )
    waves = line("M78 15q4-3 3-9M85 20q9-6 7-18", SUN, 3.5) if is_heard else ""
    signs = (
        disc(x, 90, 9.5, WHITE) + put(emblem(colour), x, 90, 14)
        for place, colour in enumerate(colours)
        for x in [50 + 20 * (place - (len(colours) - 1) / 2)]
    )
    return drawing(100, 100, "".join((*houses, waves, *signs, on_a_badge(FACES[crook]).placed(16, 16, 32))))


@cache
def on_a_badge(name: str) -> Picture:
    return drawing(40, 40, disc(20, 20, 18.5, SUN, edge(INK, 2)) + icon(name).placed(20, 20, 29))


@cache
def question_mark() -> Picture:
    mark = line("M13 15q0-7 7-7t7 6q0 4-7 8v3", INK, 5) + disc(20, 32, 3, INK)
    return drawing(40, 40, disc(20, 20, 18.5, SUN, edge(INK, 2)) + mark)


@cache
def blue_dot() -> Picture:
    return drawing(40, 40, disc(20, 20, 16, BLUE, edge(WHITE, 6)))


@lru_cache(32)
def crossed(picture: Picture) -> Picture:
    """Ruled out, and still easy to make out."""
    ring = disc(20, 20, 18, "none", edge(BERRY, 3)) + line("M7.500 32.500L32.500 7.500", BERRY, 3)
    return drawing(40, 40, disc(20, 20, 18, WHITE) + picture.placed(20, 20, 26) + ring)


@lru_cache(32)
def in_front(picture: Picture, behind: Picture) -> Picture:
    """Somebody who has come out of a building, or who holds a clue."""
    return drawing(40, 40, behind.placed(15, 15, 30) + picture.placed(27, 27, 26))


@cache
def countdown(name: str, left: int, total: int) -> Picture:
    """A ring that empties, a part each turn, round what Fred will run off with."""
    colour, arc = BERRY if left == 1 else SUN, 110 / total
    parts = (
        disc(
            20,
            20,
            17.5,
            "none",
            f' stroke="{colour if n < left else INK}" stroke-width="5" '
            f'stroke-dasharray="{arc - 1.5:.2f} 110" transform="rotate({360 * n / total - 88:.1f} 20 20)"',
        )
        for n in range(total)
    )
    return drawing(40, 40, disc(20, 20, 15, WHITE) + "".join(parts) + icon(name).placed(20, 20, 22))
