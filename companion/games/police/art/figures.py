"""The cast: Fred the eel, La Fouine the weasel, the patrol cars and the roadblock."""

from companion.art.palette import INK, TOKEN_LOOKS, WHITE
from companion.art.picture import Picture, drawing
from companion.games.police.art.pen import deep, disc, edge, line, noto, oval, put, rect, shape, soft

_EEL = "#48b8a6"
LOOT = (
    line("M55 58L72 48", "#8d5a2b", 2.5)
    + shape("M72 47C66 52 63 70 77 71C93 71 91 54 80 46L84 38L76 41L70 38z", "#d9a55b", edge("#8d5a2b", 1.5))
    + line("M71 47L81 45", "#8d5a2b", 2.5)
    + disc(77, 60, 5.5, "#ffd92b", edge("#8d5a2b", 1.2))
)
_FRED = (
    shape("M24 70Q22 97 52 97Q86 97 92 70Q78 82 56 82Q42 82 42 70z", _EEL)
    + shape("M27 82Q33 97 52 97Q78 97 88 80Q72 92 53 92Q36 92 27 82z", "#2f9484")
    + line("M34 56Q21 57 17 46", _EEL, 6)
    + shape("M40 42H59Q60 55 50 63Q43 68 43 75H23Q23 62 32 55Q39 50 40 42z", WHITE, edge(INK, 1.5))
    + shape("M38 49L58 51L55 57L33 54zM28 59L50 63L46 68L25 65zM24 70L44 72L43 76H23z", INK)
    + line("M52 57Q58 64 63 53", "#2f9484", 6)
    + oval(48, 30, 21, 18, _EEL)
    + oval(48, 38, 15, 9, "#bdeedd")
    + shape("M28 20Q30 2 48 3Q66 2 68 20z", "#3d3a52")
    + rect(26, 14, 44, 6.5, "#585478", 3)
    + shape("M26 25Q37 19 48 24Q59 19 70 25Q70 36 58 35Q52 35 48 32Q44 35 38 35Q26 36 26 25z", INK)
    + soft("M27 26L18 22L20 28L17 33z", INK, 1.5)
    + "".join(oval(x, 28, 5, 4.2, WHITE) + disc(x + 1.8, 28, 2.4, INK) for x in (38.5, 57.5))
)
FRED = LOOT + _FRED + shape("M39 38.5Q49 41 58 37.5Q56 45 48 45Q42 45 39 38.5z", WHITE, edge(INK, 1.5))
FRED_CAUGHT = _FRED + line("M41 43.500Q48 37.500 55 43.500", INK, 2) + oval(65, 38, 2, 3, "#3fa9ff")
BARS = line("".join(f"M{x} 3V97" for x in range(6, 100, 22)) + "M6 3H94M6 97H94", "#6b7089", 3.5)

COAT = "#c8964f"
_FUR = "#9a5f35"
WEASEL_FACE = (
    "".join(disc(x, 40, 11, _FUR) + disc(x, 41, 6, "#f3b9a4") for x in (16, 84))
    + shape("M16 50Q16 26 50 26Q84 26 84 50Q84 72 50 93Q16 72 16 50z", _FUR)
    + shape("M19 62Q36 60 50 70Q64 60 81 62Q73 79 50 93Q27 79 19 62z", "#fff1d8")
    + "".join(oval(x, 55, 8, 7, WHITE) + disc(x + 3, 56, 4, INK) for x in (35, 65))
    + line("M26 49H43M57 49H74", deep(_FUR, 0.5), 3.5)
    + soft("M44 70H56L50 76z", INK, 4)
    + line("M42 81Q52 86 60 79M30 71L8 68M31 76L11 81M70 71L92 68M69 76L89 81", INK, 1.8)
    + shape("M26 36L31 9Q33 3 40 6L50 9L60 6Q67 3 69 9L74 36z", "#56516e")
    + shape("M27.500 26H72.500L74 36H26z", "#e5382e")
    + oval(50, 37, 40, 6.5, "#3d3a52")
)
WEASEL = (
    shape("M62 88Q80 88 79 70Q78 56 90 52Q99 68 92 84Q84 99 62 96z", _FUR)
    + shape("M79 66Q80 55 90 52Q95 60 95 67Q86 71 79 66z", deep(_FUR, 0.55))
    + oval(40, 96, 9, 3.5, "#3d3a52")
    + oval(60, 96, 9, 3.5, "#3d3a52")
    + soft("M36 48H64L72 92H28z", COAT)
    + soft("M28 42L50 54L72 42L64 60L50 68L36 60z", "#e3ba7a", 2)
    + rect(30, 75, 40, 5, deep(COAT))
    + rect(46, 73.5, 8, 8, "#ffd92b", 1.5)
    + line("M50 83V92", deep(COAT), 1.5)
    + line("M66 58Q77 68 67 75M34 58Q21 70 19 56", deep(COAT, 0.12), 8)
    + disc(19, 52, 4.5, _FUR)
    + put(WEASEL_FACE, 50, 30, 60)
)

CAR_MM = (21.0, 13.0)
CAR_HEIGHT = 15.0
ROADBLOCK_MM = (18.0, 18.0)
_PALE, _DARK = "#e4f6ff", "#3a3f6b"
_WINDOWS = {
    "red": (_PALE, _DARK),
    "blue": (_PALE, _PALE),
    "green": (_DARK, _PALE),
    "yellow": (_DARK, _DARK),
    "pink": (_DARK, _PALE),
    "black": (_DARK, _DARK),
}
"""Front and rear. Glare bleaches colour, so cars of like colours differ in light and dark too."""


def car(token: str) -> Picture:
    """A car from above, heading right."""
    colour, animal, _ = TOKEN_LOOKS[token]
    front, rear = _WINDOWS[token]
    doors = rect(4.6, 1, 9.4, 11, WHITE, 1) if token == "black" else ""
    return drawing(
        *CAR_MM,
        rect(0, 0, 21, 13, INK, 3.6)
        + rect(0.7, 0.7, 19.6, 11.6, colour, 2.9)
        + doors
        + shape("M14.2 3.2L16.2 2.5Q17.6 6.5 16.2 10.5L14.2 9.8Q15 6.5 14.2 3.2z", front, edge(INK, 0.3))
        + shape("M4.4 3.4L2.9 3Q2 6.5 2.9 10L4.4 9.6Q3.7 6.5 4.4 3.4z", rear, edge(INK, 0.3))
        + oval(19, 3.6, 0.7, 1.1, "#3fa9ff", edge(INK, 0.25))
        + oval(19, 9.4, 0.7, 1.1, "#ff5a4d", edge(INK, 0.25))
        + disc(9.3, 6.5, 4.1, WHITE, edge(INK, 0.3))
        + put(noto(animal), 9.3, 6.5, 6.8),
    )


def car_side(token: str) -> Picture:
    """The wall of a car that is folded up, heading right. Its colour reaches every edge."""
    colour, animal, _ = TOKEN_LOOKS[token]
    wheels = "".join(
        disc(x, 12.2, 2.6, INK, edge(WHITE, 0.35)) + disc(x, 12.2, 1, "#c9ccd8") for x in (4, 17)
    )
    return drawing(
        CAR_MM[0],
        CAR_HEIGHT,
        rect(0, 0, CAR_MM[0], CAR_HEIGHT, colour)
        + shape("M2 6V1.500H9.800V6zM11.200 6V1.500H16L19 6z", _PALE, edge(INK, 0.4))
        + put(noto(animal), 13.8, 3.9, 4.2)
        + rect(0, 7.4, CAR_MM[0], 1.6, WHITE)
        + wheels,
    )


def roadblock() -> Picture:
    """Square and boldly striped, so that it blurs into nothing like a car."""
    stripes = "M1.2 1.2H6.4L1.2 6.4zM11.6 1.2H16.8L1.2 16.8V11.6zM16.8 6.4V11.6L11.6 16.8H6.4z"
    return drawing(
        *ROADBLOCK_MM,
        rect(0, 0, 18, 18, INK, 1.5)
        + rect(1.2, 1.2, 15.6, 15.6, WHITE)
        + shape(stripes, "#f0402e")
        + rect(0.8, 0.8, 16.4, 4, INK)
        + rect(0.8, 12.6, 16.4, 4.6, INK)
        + line("M4.5 13V16M13.5 13V16M3 16.2H6M12 16.2H15", "#c9ccd8", 1)
        + "".join(disc(x, 2.9, 1.6, "#ffb300") for x in (4.5, 13.5)),
    )
