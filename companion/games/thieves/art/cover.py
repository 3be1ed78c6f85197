"""The game's picture on the home screen."""

from companion.art.covers import landscape
from companion.art.palette import SUN
from companion.art.picture import Picture


def cover() -> Picture:
    places = ((12, 12), (34, 22), (52, 8), (74, 17), (98, 9), (112, 24), (152, 30), (24, 34))
    stars = "".join(f'<circle cx="{x}" cy="{y}" r="0.9" fill="{SUN}"/>' for x, y in places)
    village = ("house", 24, 48, 34), ("evergreen-tree", 52, 42, 24), ("houses", 132, 50, 36)
    cast = ("money-bag", 116, 75, 28), ("raccoon", 74, 64, 60), ("key", 24, 85, 14)
    return landscape("#3d4a9a", "#2f7d5b", "#f3dfb4", stars, ("crescent-moon", 134, 17, 22), *village, *cast)
