"""Whatever stands on a dealt board and is no card."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.geometry import Array
from companion.vision.board.cell_reader import CellReader
from companion.vision.board.model import DOWN
from companion.vision.table.plan import Plan, as_seen, lit, unlike
from hardware.frames import Image

SMALLEST_MM, LARGEST_MM, _HOLE_MM = 8, 45, 13
PRINTED_TINT, SHADOW = 14, 32
ON_BARE_BOARD = (11, 20)
"""The same two, where no card lies."""
_KEYHOLE, _CARD = 0.45, 0.8
"""In cards from a cell's centre: where any colour of the back may show, and where its main one may."""
_BACK_COLOURS = ((0.4, _CARD), (0.05, _KEYHOLE), (0.8, _KEYHOLE), (0.95, _KEYHOLE))
"""By their rank in lightness."""
_SPECKLE = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


class Pawns:
    """Good for one plan, in one light. A pawn of the very colour of what it stands on is missed."""

    def __init__(self, plan: Plan, reader: CellReader) -> None:
        self.plan, model = plan, reader.model
        self._bare = as_seen(reader, plan.points, plan.per_mm)

        def near_cells(reach: float) -> Array:
            near = np.zeros_like(plan.on_board)
            for x, y in np.rint(plan.to_pixels(model.centres)).astype(int).tolist():
                cv2.circle(near, (x, y), round(reach * model.cell_mm * plan.per_mm), (1,), -1)
            return near

        self._usual = [(self._bare, near_cells(_CARD))]
        """What may show round the cards where there is no pawn, and where it may."""
        if (back := model.shapes.looks.get(DOWN)) is not None:
            colours = back[..., :3][back[..., 3] > 0.9].astype(np.float32)
            colours = colours[np.argsort(colours.sum(1))]
            for rank, reach in _BACK_COLOURS:
                paint = np.full(self._bare.shape, colours[int(rank * len(colours))])
                self._usual.append((lit(reader, plan.points, paint), near_cells(reach)))

    def standing(self, dice: Sequence[Array]) -> tuple[tuple[float, float], ...]:
        """In millimetres."""
        plan = self.plan
        strange: Array = (
            unlike(plan.table, _tuned(self._bare, plan.table, plan.on_board), *ON_BARE_BOARD) & plan.on_board
        )
        for picture, where in self._usual:
            strange &= unlike(plan.table, _tuned(picture, plan.table, where), PRINTED_TINT, SHADOW) | (
                1 - where
            )
        side = round(SMALLEST_MM * plan.per_mm)
        whole: Array = cv2.morphologyEx(
            strange, cv2.MORPH_CLOSE, _SPECKLE
        )  # parts of a pawn match what is beneath
        _count, holes, sizes, _centres = cv2.connectedComponentsWithStats(1 - whole, connectivity=4)
        whole |= (sizes[:, 2:4].max(1) < _HOLE_MM * plan.per_mm)[holes]
        blobs = cv2.morphologyEx(whole, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
        _count, _labels, boxes, centres = cv2.connectedComponentsWithStats(blobs)
        places = plan.to_mm(centres[1:][boxes[1:, 2:4].max(1) < LARGEST_MM * plan.per_mm])
        feet = plan.raised(places, -8)
        return tuple(
            (float(x), float(y)) for x, y in feet if all(np.hypot(*(die - (x, y))) > 20 for die in dice)
        )


def _tuned(picture: Image, table: Image, where: Array) -> Image:
    """In the ink that the table really shows: the cards may come from another printer than the board."""
    ours, theirs = (np.ascontiguousarray(each[::3, ::3]) for each in (picture, table))
    alike = (where[::3, ::3] > 0) & (unlike(theirs, ours, 2 * PRINTED_TINT, SHADOW) == 0)
    if alike.sum() < 50:
        return picture
    return np.asarray(
        cv2.transform(picture, np.diag(np.median((theirs[alike] + 1.0) / (ours[alike] + 1.0), 0)))
    )
