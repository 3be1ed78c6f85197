"""The cast: Fred the eel, La Fouine the weasel, the patrol cars and the roadblock."""

from companion.art.palette import INK, TOKEN_LOOKS, WHITE
from companion.art.picture import Picture, drawing, emoji
from companion.games.police.art_pen import deep, disc, edge, line, oval, rect, shape, soft

_EEL = "#48b8a6"
FRED = (
    line("M55 58L72 48", "#8d5a2b", 2.5)
    + shape("M72 47C66 52 63 70 77 71C93 71 91 54 80 46L84 38L76 41L70 38z", "#d9a55b", edge("#8d5a2b", 1.5))
    + line("M71 47L81 45", "#8d5a2b", 2.5)
    + disc(77, 60, 5.5, "#ffd92b", edge("#8d5a2b", 1.2))
    + shape("M58 80Q74 80 91 73Q88 96 58 97z", _EEL)
    + line("M50 38C52 56 32 58 33 75C34 88 48 89 60 88.5", _EEL, 17)
    + shape("M50 38C52 56 32 58 33 75", "none", f' stroke="{INK}" stroke-width="21"')
    + shape("M50 38C52 56 32 58 33 75", "none", ' stroke="#fff" stroke-width="18" stroke-dasharray="5 5"')
    + line("M52 59Q58 63 62 54M32 57Q22 56 19 47", _EEL, 6)
    + oval(48, 30, 21, 18, _EEL)
    + oval(48, 38, 15, 9, "#bdeedd")
    + shape("M28 20Q30 2 48 3Q66 2 68 20z", "#3d3a52")
    + rect(26, 14, 44, 6.5, "#585478", 3)
    + shape("M26 25Q37 19 48 24Q59 19 70 25Q70 36 58 35Q52 35 48 32Q44 35 38 35Q26 36 26 25z", INK)
    + soft("M27 26L18 22L20 28L17 33z", INK, 1.5)
    + "".join(oval(x, 28, 5, 4.2, WHITE) + disc(x + 1.8, 28, 2.4, INK) for x in (38.5, 57.5))
    + shape("M39 38.500Q49 41 58 37.500Q56 45 48 45Q42 45 39 38.500z", WHITE, edge(INK, 1.5))
)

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
    + f'<g transform="translate(20 0) scale(.6)">{WEASEL_FACE}</g>'
)

CAR_MM = (21.0, 13.0)
ROADBLOCK_MM = (18.0, 18.0)


def car(token: str) -> Picture:
    """A car from above, heading right. It is bright with a pale middle: no square is."""
    colour, animal, _ = TOKEN_LOOKS[token]
    return drawing(
        *CAR_MM,
        "".join(rect(x, 0, 4, 13, INK, 0.8) for x in (2.6, 14.2))
        + rect(0.3, 0.7, 20.4, 11.6, colour, 3.6, edge(INK, 0.6))
        + shape("M14 2.600L16.200 2.200Q17.600 6.500 16.200 10.800L14 10.400z", "#cdeeff", edge(INK, 0.3))
        + "".join(oval(19.2, y, 0.7, 1.1, "#fff7c2", edge(INK, 0.2)) for y in (3.7, 9.3))
        + rect(2.1, 3.7, 1.5, 2.8, "#3fa9ff", 0.4, edge(INK, 0.25))
        + rect(2.1, 6.5, 1.5, 2.8, "#ff5a4d", 0.4, edge(INK, 0.25))
        + disc(9.4, 6.5, 4.7, WHITE, edge(INK, 0.3))
        + emoji(animal).placed(9.4, 6.5, 7.6),
    )


def roadblock() -> Picture:
    """Square, black and boldly striped, so that it blurs into nothing like a car."""
    stripes = "M1.500 11.500L4.500 4.500H8.200L5.200 11.500zM9.300 11.500L12.300 4.500H16L13 11.500z"
    return drawing(
        *ROADBLOCK_MM,
        rect(0, 0, 18, 18, INK, 2)
        + line("M4.500 12V15.800M13.500 12V15.800M3 16H6M12 16H15", "#c9ccd8", 1.1)
        + rect(1, 4.5, 16, 7, WHITE, 0.6)
        + shape(stripes, "#f0402e")
        + "".join(disc(x, 2.6, 1.4, "#ffb300") for x in (4.5, 13.5)),
    )
