"""How the chief's orders, and the count of a walk, are drawn."""

from cmath import rect, tau
from functools import lru_cache

from companion.art.icons import icon
from companion.art.palette import BERRY, INK, PAPER, SUN, WHITE
from companion.art.picture import Picture, drawing

_KEYHOLE = "M14.6 22.6a10 10 0 1 1 10.8 0L29 36H11z"
_SIGN_DISC = f'<circle cx="30" cy="30" r="9.4" fill="{SUN}" stroke="{INK}"/>'


def _tile(colour: str, edge: str = WHITE) -> str:
    paint = f'fill="{colour}" stroke="{edge}" stroke-width="1.5"'
    return f'<rect x="1" y="1" width="38" height="38" rx="4" {paint}/>'


@lru_cache(32)
def clue(picture: str) -> Picture:
    return drawing(
        40, 40, _tile(PAPER) + icon(picture).placed(17, 22, 27) + icon("red-question-mark").placed(33, 11, 17)
    )


@lru_cache(16)
def through_the_keyhole(card: Picture) -> Picture:
    hole = f'<clipPath id="hole"><path d="{_KEYHOLE}"/></clipPath>'
    glimpse = f'<g clip-path="url(#hole)">{card.placed(20, 19, 50)}</g>'
    rim = f'<path d="{_KEYHOLE}" fill="none" stroke="{SUN}" stroke-width="1.2"/>'
    return drawing(40, 40, _tile(INK) + hole + glimpse + rim)


@lru_cache(1)
def in_the_dark() -> Picture:
    return drawing(40, 40, _tile("#101020", "#5a5a80") + icon("white-question-mark").placed(20, 20, 22))


@lru_cache(1)
def empty_place() -> Picture:
    paint = f'fill="none" stroke="{INK}" stroke-opacity=".4" stroke-width="2" stroke-dasharray="4 3"'
    return drawing(40, 40, f'<rect x="2" y="2" width="36" height="36" rx="4" {paint}/>')


@lru_cache(2)
def danger(face: str) -> Picture:
    """In a red burst, which stands out from the night and looks like no player's badge."""
    spikes = (rect(19.5 if spike % 2 else 14.5, tau * spike / 24) for spike in range(24))
    points = " ".join(f"{20 + spike.real:.1f},{20 + spike.imag:.1f}" for spike in spikes)
    burst = f'<polygon points="{points}" fill="{WHITE}" stroke="{BERRY}" stroke-width="2"/>'
    return drawing(42, 42, f'<g transform="translate(1 1)">{burst}{icon(face).placed(20, 19.5, 27)}</g>')


@lru_cache(32)
def in_gold(card: Picture) -> Picture:
    return drawing(40, 40, _tile("#f2b01e", "#a8700a") + card.placed(20, 20, 31, 31))


@lru_cache(32)
def with_sign(picture: Picture, sign: str) -> Picture:
    return drawing(40, 40, picture.placed(18, 18, 36, 36) + _SIGN_DISC + icon(sign).placed(30, 30, 16))


@lru_cache(16)
def for_the_sandman(picture: Picture, turns: int) -> Picture:
    """With a grain of sand for each turn that he will wait."""
    grains = (f'<circle cx="{4 + 6.5 * n}" cy="4" r="3" fill="{SUN}" stroke="{INK}"/>' for n in range(turns))
    return drawing(40, 40, with_sign(picture, "man-mage").placed(20, 20, 40) + "".join(grains))


@lru_cache(16)
def with_steps(picture: Picture, step: int, die: int) -> Picture:
    """Over a dot for each step of the roll. Those that are taken are lit, and the last shows its number."""
    dots = ""
    for number in range(1, die + 1):
        x, radius = 24 + 8 * (number - (die + 1) / 2), 4.6 if number == step else 2.8
        fill = SUN if number <= step else "none"
        dots += f'<circle cx="{x:g}" cy="47" r="{radius}" fill="{fill}" stroke="{SUN}"/>'
        if number == step:
            lettering = f'font-size="8.5" font-weight="bold" text-anchor="middle" fill="{INK}"'
            dots += f'<text x="{x:g}" y="50" {lettering}>{step}</text>'
    return drawing(50, 53, f'<g transform="translate(1)">{picture.placed(24, 20, 40, 40)}{dots}</g>')
