"""The signs that board, cards and screen share. Each of Fred's colours has its own shape."""

from typing import NamedTuple

from companion.art.palette import INK, NIGHT, WHITE
from companion.games.police.art.pen import deep, disc, edge, line, pale, rect, shape, soft
from companion.games.police.art.text import text

BLUE = "#1e6fd0"
STOP = "#e5382e"


class Paint(NamedTuple):
    colour: str
    outline: str


PAINTS = {
    "red": Paint("#dc2f3c", "M50 88C20 66 8 52 8 36C8 14 40 6 50 30C60 6 92 14 92 36C92 52 80 66 50 88z"),
    "orange": Paint("#ff8a1c", "M50 8L91 80H9z"),
    "yellow": Paint("#ffd92b", "M50 5L63 34L95 38L71 60L78 91L50 75L22 91L29 60L5 38L37 34z"),
    "violet": Paint("#8a48cf", "M54 8A42 42 0 1 0 90 66A33 33 0 0 1 54 8z"),
    "green": Paint("#23a566", "M39 44A19 19 0 1 1 61 44A19 19 0 1 1 54 68L59 92H41L46 68A19 19 0 1 1 39 44z"),
}
"""A heart, a triangle, a star, a moon and a clover."""

RADIO = (
    line("M38 34V9", NIGHT, 8)
    + rect(26, 30, 46, 66, NIGHT, 10)
    + rect(34, 39, 30, 18, "#8fe3f5", 4)
    + line("M37 68H61M37 77H61M37 86H61", WHITE, 4)
    + line("M54 6Q60 13 54 21M66 1Q77 13 66 25M22 6Q16 13 22 21M10 1Q-1 13 10 25", BLUE, 5.5)
)


def emblem(colour: str) -> str:
    paint = PAINTS[colour]
    return shape(paint.outline, paint.colour, edge(deep(paint.colour, 0.55), 5))


def number_sign(number: str) -> str:
    return disc(50, 50, 48, NIGHT) + text(number, 50, 50, 78, WHITE)


def barrier(stripes: str = STOP) -> str:
    return (
        line("M24 36V84M76 36V84M15 86H33M67 86H85", INK, 7)
        + disc(24, 21, 8, "#ffb300", edge(INK, 3))
        + disc(76, 21, 8, "#ffb300", edge(INK, 3))
        + rect(5, 33, 90, 30, WHITE, 3)
        + shape("M5 63L20 33H35L20 63zM35 63L50 33H65L50 63zM65 63L80 33H95L80 63z", stripes)
        + rect(5, 33, 90, 30, "none", 3, edge(INK, 4))
    )


def fingerprint(colour: str) -> str:
    ridges = (
        "M50 46Q54 70 44 90M39 50Q38 34 50 34Q63 34 63 52Q64 74 57 91M39 61Q39 74 32 85"
        "M22 76Q29 66 28 50Q28 23 50 23Q62 23 69 33M73 43Q77 66 70 84"
        "M16 62Q17 56 17 48Q17 32 25 23M34 16Q50 8 66 16Q88 29 85 68"
    )
    return line(ridges, deep(colour, 0.5), 7.5) + line(ridges, colour, 5)


def arrow(colour: str = BLUE) -> str:
    return soft("M10 39H52V19L91 50L52 81V61H10z", colour, 6)


def painted_panel(colour: str) -> str:
    """A pale panel in a frame of the colour."""
    return rect(4, 4, 92, 92, pale(colour, 0.8), 14, edge(colour, 7))
