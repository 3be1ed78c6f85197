"""What is to be drawn on a map, as plain values."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from companion.art.palette import SUN
from companion.art.picture import Picture


class Sprite(NamedTuple):
    """A picture on a cell. Sizes and offsets are in cells, down and to the right."""

    picture: Picture
    cell: str
    size: float = 1
    offset: tuple[float, float] = (0, 0)
    angle: float = 0
    opacity: float = 1
    pinned: bool = False
    """It stands on its place by its lower edge, and stays large on a small map."""


class Mark(NamedTuple):
    cell: str
    colour: str = SUN


class Trail(NamedTuple):
    cells: Sequence[str]
    colour: str = SUN
    weight: float = 1
    """How many times thicker than usual it is."""


class Scene(NamedTuple):
    """What to draw on the map. The first fields are its layers, from the bottom one to the top one."""

    lying: Sequence[Sprite] = ()
    trails: Sequence[Trail] = ()
    marks: Sequence[Mark] = ()
    standing: Sequence[Sprite] = ()
    focus: Sequence[str] = ()
    """The cells to zoom to. None of them means the whole board."""
    lit: Collection[str] = ()
    """If any cells are listed, everything else on the map is dimmed."""
    whole: bool = False
    """True to go back to the whole board, though the map has zoomed in during this turn."""


class Actor(NamedTuple):
    """A picture in a short film. Between two poses it glides."""

    picture: Picture
    poses: Sequence[tuple[float, float, float, float]]
    """Seconds, then x and y from the top left and the width, on a stage 100 wide and 70 high."""
    until: float = float("inf")
    """When the actor leaves the stage, in seconds. It enters at its first pose."""
    spin: float = 0
    """Degrees a second."""
