"""What is known of a board before any camera sees it."""

from collections.abc import Mapping
from typing import NamedTuple

from calibration.geometry import Array
from hardware.frames import Image


class Target(NamedTuple):
    art: Image
    """The whole board, edge to edge."""
    mm: tuple[float, float]
    markers: Mapping[int, tuple[float, float, float]]
    """Centre and side of each upright DICT_4X4_50 marker. With none, the art alone is looked for."""
    grid: tuple[int, int]
    """Columns and rows of sheets, each of which may lie a little askew."""
    bare: Array
    """For each pixel of the art: False where something usually lies on it."""
    cell_mm: float
    other_print: Image | None = None
    """The same board with the same markers, in other inks."""

    @property
    def is_all_cells(self) -> bool:
        """True where cards may hide nearly all of the board."""
        return bool(self.bare.mean() < 0.25)

    @property
    def per_mm(self) -> float:
        return float(self.art.shape[1] / self.mm[0])
