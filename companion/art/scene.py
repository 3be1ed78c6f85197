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


class Mark(NamedTuple):
    cell: str
    colour: str = SUN


class Trail(NamedTuple):
    cells: Sequence[str]
    colour: str = SUN


class Scene(NamedTuple):
    """From the bottom layer to the top one."""

    lying: Sequence[Sprite] = ()
    trails: Sequence[Trail] = ()
    marks: Sequence[Mark] = ()
    standing: Sequence[Sprite] = ()
    focus: Sequence[str] = ()
    """The cells to zoom to. None of them means the whole board."""
    lit: Collection[str] = ()
    """Where some cells are lit, the board and all that lies elsewhere is in the shade."""
