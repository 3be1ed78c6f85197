"""The picture of each game on the home screen."""

from functools import cache

from companion.art.palette import SKY, SUN
from companion.art.picture import Picture, drawing, emoji

WIDTH, HEIGHT = 160, 100


@cache
def cover(game_id: str, otherwise: str) -> Picture:
    """A game with no scene of its own gets the picture of its title."""
    scene = _SCENES.get(game_id)
    if scene is None:
        return emoji(otherwise)
    frame = f'<clipPath id="page"><rect width="{WIDTH}" height="{HEIGHT}" rx="6"/></clipPath>'
    return drawing(WIDTH, HEIGHT, f'{frame}<g clip-path="url(#page)">{scene()}</g>')


def _cast(*figures: tuple[str, float, float, float]) -> str:
    return "".join(emoji(name).placed(x, y, size) for name, x, y, size in figures)


def _land(sky: str, hills: str, road: str) -> str:
    return (
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="{sky}"/>'
        f'<path d="M0 58Q40 44 80 56T160 52V100H0z" fill="{hills}"/>'
        f'<path d="M0 78Q80 68 160 78V97Q80 90 0 97z" fill="{road}"/>'
    )


def _night() -> str:
    places = ((12, 12), (34, 22), (52, 8), (74, 17), (98, 9), (112, 24), (152, 30), (24, 34))
    stars = "".join(f'<circle cx="{x}" cy="{y}" r="0.9" fill="{SUN}"/>' for x, y in places)
    return (
        _land("#3d4a9a", "#2f7d5b", "#f3dfb4")
        + stars
        + _cast(
            ("crescent-moon", 134, 17, 22),
            ("house", 24, 48, 34),
            ("evergreen-tree", 52, 42, 24),
            ("houses", 132, 50, 36),
            ("money-bag", 116, 75, 28),
            ("raccoon", 74, 64, 60),
            ("key", 24, 85, 14),
        )
    )


def _town() -> str:
    line = (
        '<path d="M0 88Q80 79 160 88" fill="none" stroke="#fff" stroke-width="1.2" stroke-dasharray="7 6"/>'
    )
    return (
        _land(SKY, "#a8d878", "#6b7289")
        + line
        + _cast(
            ("sun", 18, 16, 22),
            ("cloud", 72, 13, 20),
            ("church", 44, 38, 32),
            ("deciduous-tree", 12, 48, 22),
            ("factory", 80, 41, 28),
            ("city-fred", 36, 70, 42),
            ("police-car", 116, 60, 64),
        )
    )


_SCENES = {"thieves": _night, "police": _town}
