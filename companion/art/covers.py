"""A scene for a game's cover on the home screen."""

from functools import cache

from companion.art.picture import Picture, drawing, emoji


@cache
def landscape(
    sky: str, hills: str, road: str, details: str, *cast: tuple[str, float, float, float]
) -> Picture:
    """A cover of 160 by 100, from three colours, some SVG elements, and emoji with their centre and width."""
    scene = (
        f'<rect width="160" height="100" fill="{sky}"/>'
        f'<path d="M0 58Q40 44 80 56T160 52V100H0z" fill="{hills}"/>'
        f'<path d="M0 78Q80 68 160 78V97Q80 90 0 97z" fill="{road}"/>{details}'
    ) + "".join(emoji(name).placed(x, y, size) for name, x, y, size in cast)
    frame = '<clipPath id="page"><rect width="160" height="100" rx="6"/></clipPath>'
    return drawing(160, 100, f'{frame}<g clip-path="url(#page)">{scene}</g>')
