"""The town's buildings as sketches: five kinds of hideout in any colour, and the white buildings."""

from collections.abc import Callable
from typing import NamedTuple

from companion.art.palette import INK, NIGHT, WHITE
from companion.games.police.art.pen import deep, disc, edge, line, noto, oval, pale, put, rect, shape, soft
from companion.games.police.art.signs import PAINTS, barrier, emblem
from companion.words import N_

_GLASS = "#bfe9fb"
_WOOD = "#7a4a2a"
_STONE = "#8f9bb0"
_UNPAINTED = "#9aa5b8"


def _arch(x: float, top: float, width: float, bottom: float, fill: str, more: str = "") -> str:
    half = width / 2
    return shape(
        f"M{x - half:g} {bottom:g}V{top + half:g}a{half:g} {half:g} 0 0 1 {width:g} 0V{bottom:g}z", fill, more
    )


def _badge(mark: str, x: float, y: float, size: float) -> str:
    return disc(x, y, size / 2, WHITE, edge(INK, 1)) + put(mark, x, y, size * 0.8) if mark else ""


def _church(colour: str, mark: str) -> str:
    roof = deep(colour, 0.45)
    return (
        rect(12, 64, 76, 32, deep(colour, 0.1))
        + soft("M7 66L22 50H78L93 66z", roof)
        + rect(34, 32, 32, 64, colour, 0, edge(roof, 1))
        + line("M50 2V14M45 6.500H55", _WOOD, 2.8)
        + soft("M31 33L50 13L69 33z", roof)
        + _arch(50, 36, 13, 49, INK)
        + shape("M45 47Q46 39 50 39Q54 39 55 47z", "#ffd54f")
        + "".join(_arch(x, 72, 10, 89, _GLASS, edge(WHITE, 1.6)) for x in (22.5, 77.5))
        + _arch(50, 77, 17, 96, _WOOD, edge(WHITE, 1.6))
        + line("M50 78V95", deep(_WOOD), 1)
        + (_badge(mark, 50, 63, 27) or disc(50, 63, 8, _GLASS, edge(WHITE, 2)))
    )


def _cafe(colour: str, mark: str) -> str:
    dark = deep(colour, 0.45)
    awning = "".join(
        shape(f"M{14 + 10.3 * n:g} 47h10.300L{5 + 12.86 * (n + 1):g} 61a6.430 6 0 0 1 -12.860 0z", fill)
        for n, fill in enumerate((dark, WHITE) * 3 + (dark,))
    )
    return (
        line("M41 11Q37 7 41 3M50 11Q46 7 50 3M59 11Q55 7 59 3", _STONE, 2.2)
        + line("M68 20Q82 18 79 27Q77 33 64 32", dark, 3.5)
        + shape("M29 15H71Q71 39 50 40Q29 39 29 15z", WHITE, edge(dark, 2))
        + oval(50, 16, 20, 3.2, _WOOD, edge(dark, 1.5))
        + rect(11, 42, 78, 54, colour)
        + rect(8, 39, 84, 7, dark, 3)
        + rect(17, 66, 38, 22, _GLASS, 2, edge(WHITE, 2))
        + rect(63, 66, 19, 30, _WOOD, 2, edge(WHITE, 1.6))
        + rect(67, 71, 11, 11, _GLASS, 1)
        + awning
        + (_badge(mark, 36, 81, 29) or line("M36 68V88", WHITE, 2))
    )


def _site(colour: str, mark: str) -> str:
    dark = deep(colour, 0.45)
    girders = (
        "M17 94V22H31V94M17 94L31 82L17 70L31 58L17 46L31 34"
        "M5 14H93L87 24H5zM36 24L44 14L52 24L60 14L68 24L76 14L84 24"
    )
    bricks = "".join(
        rect(x, 87 - 9 * row, 14, 9, colour, 1, edge(dark, 1.2))
        for row, starts in enumerate(((39, 53, 67, 81), (46, 60, 74), (67, 81)))
        for x in starts
    )
    return (
        line("M8 14L24 3L70 14M66 24V38", INK, 1.4)
        + line(girders, dark, 5.6)
        + line(girders, colour, 3.4)
        + rect(13, 20, 22, 17, colour, 3, edge(dark, 1.3))
        + rect(22, 24, 10, 8, _GLASS, 1.5)
        + rect(8, 89, 31, 7, dark, 2)
        + bricks
        + line("M54 42L66 33L78 42", INK, 1.4)
        + rect(51, 41, 30, 24, colour, 3, edge(dark, 1.3))
        + _badge(mark, 66, 53, 29)
    )


def _boat(colour: str, mark: str) -> str:
    dark = deep(colour, 0.45)
    return (
        line("M50 5V68", _WOOD, 3)
        + soft("M52 4L66 8L52 12z", dark, 1.5)
        + shape("M54 15Q84 32 88 62H54z", colour, edge(dark, 1.3))
        + shape("M46 16Q24 36 13 62H46z", WHITE, edge(dark, 1.3))
        + shape("M5 68H95Q89 92 72 92H28Q11 92 5 68z", colour, edge(dark, 1.3))
        + rect(3, 66, 94, 6, dark, 3)
        + "".join(disc(x, 80, 3.8, _GLASS, edge(WHITE, 1.8)) for x in (30, 50, 70))
        + line("M8 92q7 5 14 0q7 5 14 0q7 5 14 0q7 5 14 0q7 5 14 0q7 5 14 0", "#2f9be0", 4)
        + _badge(mark, 69, 49, 29)
    )


def _factory(colour: str, mark: str) -> str:
    dark = deep(colour, 0.45)
    smoke = ((73, 11, 6), (63, 9, 7), (53, 11, 5), (41, 13, 3.5))
    return (
        "".join(disc(x, y, radius, WHITE, edge(_STONE, 2)) for x, y, radius in smoke)
        + "".join(disc(x, y, radius, WHITE) for x, y, radius in smoke)
        + shape("M73 20H87L90 60H70z", dark)
        + shape("M72.500 26H87.500L88 33H72zM71.500 40H88.500L89 47H71z", WHITE)
        + shape("M7 96V52L28 35V52L49 35V52L70 35V56H93V96z", colour, edge(dark, 1))
        + line("M6 52L28 35M28 52L49 35M49 52L70 35", dark, 4)
        + "".join(rect(x, 60, 11, 11, _GLASS, 1.5, edge(WHITE, 1.5)) for x in (14, 31, 48))
        + rect(14, 78, 45, 18, dark, 1.5)
        + line("M18 83H55M18 88H55M18 93H55", pale(colour, 0.4), 1.3)
        + _badge(mark, 77, 76, 29)
    )


HIDEOUTS: dict[str, Callable[[str, str], str]] = {
    "church": _church,
    "cafe": _cafe,
    "site": _site,
    "boat": _boat,
    "factory": _factory,
}


def hideout(kind: str, colour: str = "") -> str:
    """Grey where the colour is not given, so that one clue never hints at the other."""
    return HIDEOUTS[kind](PAINTS[colour].colour, emblem(colour)) if colour else HIDEOUTS[kind](_UNPAINTED, "")


class Landmark(NamedTuple):
    name: str
    emoji: str
    outline: str
    roof: str


LANDMARKS = {
    "1": Landmark(
        N_("School"), "backpack", "M8 96V44H26V26L50 8L74 26V44H92V96z", "M5 44H26M22 28L50 7L78 28M74 44H95"
    ),
    "2": Landmark(N_("Garage"), "wrench", "M8 96V38Q50 -10 92 38V96z", "M5 41Q50 -13 95 41"),
    "3": Landmark(N_("Hospital"), "ambulance", "M8 96V32H24V12H76V32H92V96z", "M5 32H24M21 12H79M76 32H95"),
    "4": Landmark(N_("Optician"), "glasses", "M12 96V32L26 12H74L88 32V96z", "M8 37L26 12H74L92 37"),
    "5": Landmark(N_("Pharmacy"), "pill", "M12 96V24H30Q50 -6 70 24H88V96z", "M9 24H30Q50 -6 70 24H91"),
    "6": Landmark(N_("Library"), "books", "M10 96V30L50 8L90 30V96z", "M5 33L50 8L95 33"),
}


def landmark(number: str) -> str:
    _, sign, outline, roof = LANDMARKS[number]
    door = (
        rect(20, 66, 60, 30, "#c5cddb", 2, edge(_STONE, 1.5))
        + line("M22 73H78M22 80H78M22 87H78", _STONE, 1.5)
        if number == "2"
        else "".join(_arch(x, 68, 13, 86, _GLASS, edge(_STONE, 1.5)) for x in (26, 74))
        + _arch(50, 68, 20, 96, NIGHT)
    )
    return (
        shape(outline, WHITE, edge(_STONE, 1.8))
        + line(roof, NIGHT, 5.5)
        + put(noto(sign), 50, 43, 54 if sign == "glasses" else 41)
        + door
    )


DEPOT = (
    soft("M8 96V34L50 14L92 34V96z", "#b07c4f", 2)
    + line("M4 36L50 12L96 36", _WOOD, 7)
    + rect(16, 40, 68, 56, WHITE, 3)
    + put(barrier(), 50, 68, 58)
)
