"""Whatever stands on a dealt board and is no card."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.geometry import Array
from companion.vision.board.cell_reader import CellReader
from companion.vision.board.model import DOWN
from companion.vision.table.plan import Plan, as_seen, lit, unlike
from hardware.frames import Image

SMALLEST_MM, LARGEST_MM = 8, 45
PRINTED_TINT, SHADOW = 14, 32
_KEYHOLE, _CARD = 0.45, 0.8
"""In cards from a cell's centre: where any colour of the back may show, and where its main one may."""
_BACK_COLOURS = ((0.4, _CARD), (0.05, _KEYHOLE), (0.8, _KEYHOLE), (0.95, _KEYHOLE))
"""By their rank in lightness."""
_SPECKLE = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


class Pawns:
    """Good for one plan, in one light. A pawn of the very colour of what it stands on is missed."""

    def __init__(self, plan: Plan, reader: CellReader) -> None:
        self.plan, model = plan, reader.model
        self._usual: list[tuple[Image, Array]] = [(as_seen(reader, plan.points, plan.per_mm), plan.on_board)]
        """What may show where there is no pawn, and where it may."""
        if (back := model.shapes.looks.get(DOWN)) is not None:
            colours = back[..., :3][back[..., 3] > 0.9].astype(np.float32)
            colours = colours[np.argsort(colours.sum(1))]
            for rank, reach in _BACK_COLOURS:
                near = np.zeros_like(plan.on_board)
                for x, y in np.rint(plan.to_pixels(model.centres)).astype(int).tolist():
                    cv2.circle(near, (x, y), round(reach * model.cell_mm * plan.per_mm), (1,), -1)
                paint = np.full((*near.shape, 3), colours[int(rank * len(colours))])
                self._usual.append((lit(reader, plan.points, paint), near))

    def standing(self, dice: Sequence[Array]) -> tuple[tuple[float, float], ...]:
        """In millimetres."""
        plan, strange = self.plan, self.plan.on_board.copy()
        for picture, where in self._usual:
            strange &= unlike(plan.table, picture, PRINTED_TINT, SHADOW) | (1 - where)
        side = round(SMALLEST_MM * plan.per_mm)
        whole = cv2.morphologyEx(strange, cv2.MORPH_CLOSE, _SPECKLE)  # parts of a pawn match what is beneath
        blobs = cv2.morphologyEx(whole, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
        _count, _labels, boxes, centres = cv2.connectedComponentsWithStats(blobs)
        places = plan.to_mm(centres[1:][boxes[1:, 2:4].max(1) < LARGEST_MM * plan.per_mm])
        feet = plan.raised(places, -8)
        return tuple(
            (float(x), float(y)) for x, y in feet if all(np.hypot(*(die - (x, y))) > 20 for die in dice)
        )
