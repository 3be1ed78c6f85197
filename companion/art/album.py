"""The album's own pictures: stickers, medals, empty slots and envelopes."""

import math
from functools import cache, lru_cache

from companion.art.icons import tick
from companion.art.palette import BERRY, INK, SAND, SUN, WHITE
from companion.art.picture import Picture, drawing, emoji

FAINT = "#c9b48a"
_DASHED = f'stroke="{FAINT}" stroke-width="1" stroke-dasharray="2.6 2"'
_GREY = '<filter id="grey"><feColorMatrix type="saturate" values="0"/></filter>'


@lru_cache(64)
def sticker(name: str) -> Picture:
    """A little askew, as a child sticks it."""
    tilt = sum(name.encode()) % 25 - 12
    discs = "".join(
        f'<circle cx="20" cy="{y}" r="18.5" fill="{ink}"/>' for y, ink in ((21, FAINT), (20, WHITE))
    )
    return drawing(40, 40, discs + emoji(name).placed(20, 20, 27, angle=tilt))


@cache
def no_sticker() -> Picture:
    return drawing(40, 40, f'<circle cx="20" cy="20" r="17" fill="none" {_DASHED}/>')


@lru_cache(128)
def slot(picture: Picture) -> Picture:
    """The place of a thing that has yet to be found, with its ghost."""
    ghost = f'<g filter="url(#grey)" opacity=".25">{_fitted(picture, 34)}</g>'
    return drawing(
        40, 40, f'{_GREY}{ghost}<rect x="1" y="1" width="38" height="38" rx="5" fill="none" {_DASHED}/>'
    )


@lru_cache(128)
def filled_slot(picture: Picture) -> Picture:
    return drawing(40, 40, f'<rect width="40" height="40" rx="6" fill="{SUN}"/>{_fitted(picture, 36)}')


def _fitted(picture: Picture, side: float) -> str:
    return picture.placed(20, 20, side * picture.mm[0] / max(picture.mm))


@cache
def medal(name: str, earned: bool) -> Picture:
    if not earned:
        ghost = f'<g filter="url(#grey)" opacity=".3">{emoji(name).placed(20, 18, 20)}</g>'
        return drawing(40, 40, f'{_GREY}<circle cx="20" cy="18" r="15.5" fill="none" {_DASHED}/>{ghost}')
    corners = ((17.5 - 2 * (n % 2), math.tau * n / 32) for n in range(32))
    rim = " ".join(
        f"{20 + far * math.cos(turn):.1f},{18 + far * math.sin(turn):.1f}" for far, turn in corners
    )
    return drawing(
        40,
        40,
        f'<path d="M12 26 7 38l5.5-1 3 3L20 29l4.5 11 3-3 5.5 1-5-12z" fill="{BERRY}"/>'
        f'<polygon points="{rim}" fill="{SUN}"/><circle cx="20" cy="18" r="13" fill="{WHITE}"/>'
        + emoji(name).placed(20, 18, 19),
    )


@cache
def envelope(number: int) -> Picture:
    """A mission that is still sealed."""
    line = f'stroke="{INK}" stroke-width="1" stroke-linejoin="round"'
    return drawing(
        48,
        40,
        f'<rect x="2" y="6" width="44" height="30" rx="2.5" fill="{WHITE}" {line}/>'
        f'<path d="M3 35l17-15M45 35 28 20" {line}/><path d="M3 6 24 24 45 6z" fill="{SAND}" {line}/>'
        + _seal(24, 23, number),
    )


@lru_cache(32)
def opened(name: str, number: int, won: bool) -> Picture:
    """A mission that can be played. One that was won has a tick."""
    done = tick().placed(40, 8, 15) if won else ""
    return drawing(48, 40, emoji(name).placed(24, 21, 33) + _seal(7.5, 8, number) + done)


def _seal(x: float, y: float, number: int) -> str:
    lettering = f'font-size="10" font-weight="bold" text-anchor="middle" fill="{WHITE}"'
    wax = f'<circle cx="{x}" cy="{y}" r="7" fill="{BERRY}"/>'
    return f'{wax}<text x="{x}" y="{y + 3.6}" {lettering}>{number}</text>'


@cache
def on_envelope(name: str) -> Picture:
    return drawing(48, 40, emoji("envelope").placed(22, 20, 42) + emoji(name).placed(35, 27, 25))
