"""The screen's own small pictures: control signs, die faces and players' badges."""

from collections.abc import Sequence
from functools import cache, lru_cache

from companion.art.palette import INK, LEAF, TOKEN_LOOKS, WHITE
from companion.art.picture import Picture, drawing, emoji

_SIGNS = {
    "back": "M19 12H5M11 5l-7 7 7 7",
    "next": "M5 12h14M13 5l7 7-7 7",
    "undo": "M9 3.5 4 8.5l5 5M5 8.5h9.5a5.75 5.75 0 0 1 0 11.5H10",
    "redo": "M15 3.5l5 5-5 5M19 8.5H9.5a5.75 5.75 0 0 0 0 11.5H14",
    "pause": "M8 5v14M16 5v14",
    "play": "M7.5 5v14l11.5-7zM10 9v6l4-3z",
    "yes": "M4 13l5.5 5.5L20 6.5",
    "no": "M6 6l12 12M18 6 6 18",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "up": "M12 19V5M5 11l7-7 7 7",
    "erase": "M8 4.5h14v15H8l-6.5-7.5zM12 9.5l5 5M17 9.5l-5 5",
    "again": "M19 13a7 7 0 1 1-2.5-6.4M18 3v5h-5",
}
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


@cache
def icon(name: str, ink: str = INK) -> Picture:
    """A control sign in a colour, or else the emoji of that name."""
    if name not in _SIGNS:
        return emoji(name)
    weight = 2.2 if name == "erase" else 3.2
    stroke = f'stroke="{ink}" stroke-width="{weight}" stroke-linecap="round" stroke-linejoin="round"'
    return drawing(24, 24, f'<path d="{_SIGNS[name]}" fill="none" {stroke}/>')


@cache
def die_face(face: int) -> Picture:
    places = (divmod(int(place), 3) for place in _PIPS[face])
    pips = "".join(f'<circle cx="{11 + 9 * x}" cy="{11 + 9 * y}" r="3.5" fill="{INK}"/>' for y, x in places)
    body = f'<rect x="2" y="2" width="36" height="36" rx="8" fill="{WHITE}" stroke="{INK}" stroke-width="2"/>'
    return drawing(40, 40, body + pips)


@cache
def badge(token: str) -> Picture:
    """A player's animal in a ring of its colour."""
    look = TOKEN_LOOKS[token]
    rings = "".join(
        f'<circle cx="20" cy="20" r="{radius}" fill="{colour}"/>'
        for radius, colour in ((20, WHITE), (18.8, look.colour), (14.8, WHITE))
    )
    return drawing(40, 40, rings + emoji(look.emoji).placed(20, 20, 24))


@cache
def pin(token: str) -> Picture:
    """A player on the map. Its tip is at the middle of its lower edge."""
    drop = "M20 52Q3 33 2 20a18 18 0 0 1 36 0Q37 33 20 52z"
    body = f'<path d="{drop}" fill="{TOKEN_LOOKS[token].colour}" stroke="{INK}" stroke-width="2.5"/>'
    return drawing(40, 54, body + badge(token).placed(20, 20, 33))


@cache
def swatch(colour: str) -> Picture:
    return drawing(
        40, 40, f'<rect x="1" y="1" width="38" height="38" rx="7" fill="{colour}" stroke="{INK}"/>'
    )


def mosaic(pictures: Sequence[Picture]) -> Picture:
    """Up to a dozen, four abreast."""
    tiles = (one.placed(5 + 10 * (n % 4), 5 + 10 * (n // 4), 9.5, 9.5) for n, one in enumerate(pictures))
    return drawing(40, 30, "".join(tiles))


@lru_cache(16)
def touched(picture: Picture) -> Picture:
    """A picture with a finger on it."""
    return drawing(
        40, 40, picture.placed(16, 15, 30) + emoji("backhand-index-pointing-up").placed(27, 28, 24)
    )


@cache
def flag(language: str) -> Picture:
    red, blue = "#d52b1e", "#1f3f94"
    if language == "fr":
        stripes = enumerate((blue, WHITE, red))
        return drawing(60, 40, "".join(f'<path d="M{20 * n} 0h20v40h-20z" fill="{c}"/>' for n, c in stripes))
    slant, upright = "M0 0L60 40M60 0L0 40", "M30 0V40M0 20H60"
    crosses = ((slant, WHITE, 8), (slant, red, 3), (upright, WHITE, 13), (upright, red, 7.5))
    lines = "".join(
        f'<path d="{path}" stroke="{ink}" stroke-width="{width}"/>' for path, ink, width in crosses
    )
    return drawing(60, 40, f'<rect width="60" height="40" fill="{blue}"/>{lines}')


@cache
def ring(colour: str) -> Picture:
    """What marks a cell on the map."""
    circles = (
        f'<circle cx="20" cy="20" r="16" fill="none" stroke="{ink}" stroke-width="{width}"/>'
        for ink, width in ((INK, 7.5), (WHITE, 5.8), (colour, 4))
    )
    return drawing(40, 40, "".join(circles))


@cache
def on_disc(picture: Picture, colour: str = WHITE) -> Picture:
    disc = f'<circle cx="20" cy="20" r="18" fill="{colour}" stroke="{INK}" stroke-width="2"/>'
    return drawing(40, 40, disc + picture.placed(20, 20, 24))


@cache
def tick() -> Picture:
    disc = f'<circle cx="20" cy="20" r="18" fill="{LEAF}" stroke="{WHITE}" stroke-width="3"/>'
    return drawing(40, 40, disc + icon("yes", WHITE).placed(20, 20, 24))


@lru_cache(64)
def stamped(picture: Picture) -> Picture:
    """A picture with a tick on it: done."""
    width, height = picture.mm
    side = min(width, height)
    frame = f'<rect width="{width}" height="{height}" rx="{side * 0.12}" fill="{LEAF}"/>'
    inside = picture.placed(width / 2, height / 2, width * 0.84)
    return drawing(
        width, height, frame + inside + tick().placed(width - side * 0.3, height - side * 0.3, side * 0.6)
    )


def numbered(picture: Picture, number: int) -> Picture:
    disc = f'<circle cx="20" cy="20" r="12" fill="{WHITE}"/>'
    lettering = f'font-size="19" font-weight="bold" text-anchor="middle" fill="{INK}"'
    digit = f'<text x="20" y="27" {lettering}>{number}</text>'
    return drawing(40, 40, picture.placed(20, 20, 40, 40) + disc + digit)


def counted(picture: Picture, rolls: int) -> Picture:
    """A picture over the dice that it is worth."""
    dice = (emoji("game-die").placed(20 + 12.5 * (place - (rolls - 1) / 2), 33, 12) for place in range(rolls))
    return drawing(40, 40, picture.placed(20, 14, 25) + "".join(dice))
