"""Whatever stands on a dealt board and is no card."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.geometry import Array
from companion.vision.board.cell_reader import CellReader
from companion.vision.board.model import DOWN
from companion.vision.table.plan import Plan, unlike
from hardware.frames import Image

SMALLEST_MM, LARGEST_MM = 8, 45
PRINTED_TINT = 19
_KEYHOLE = 0.45
"""In cards from a cell's centre: where any colour of the back may show. Further out, only its main one."""


def standing(
    plan: Plan, reader: CellReader, bare: Image, dice: Sequence[Array]
) -> tuple[tuple[float, float], ...]:
    """In millimetres. A pawn of the very colour of what it stands on is missed."""
    model, white = reader.model, reader.light.white(reader.model.centres).mean(0)
    strange: Array = unlike(plan.table, bare, PRINTED_TINT) & plan.on_board
    if (back := model.shapes.looks.get(DOWN)) is not None:
        colours = (
            reader.light.printed(np.ascontiguousarray(back[..., :3]))[back[..., 3] > 0.9] * white
        ).astype(np.float32)
        near = np.zeros(strange.shape, np.uint8)
        for x, y in np.rint(plan.to_pixels(model.centres)).astype(int).tolist():
            cv2.circle(near, (x, y), round(_KEYHOLE * model.cell_mm * plan.per_mm), (1,), -1)
        by_lightness = colours[np.argsort(colours.sum(1))]
        for share in (0.4, 0.05, 0.8, 0.95):
            paint = np.full_like(bare, by_lightness[int(share * len(colours))].clip(0, 255))
            strange &= unlike(plan.table, paint, PRINTED_TINT) | (1 - near) * (share != 0.4)
    side = round(SMALLEST_MM * plan.per_mm)
    blobs = cv2.morphologyEx(strange.astype(np.uint8), cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
    _count, _labels, boxes, centres = cv2.connectedComponentsWithStats(blobs)
    places = plan.to_mm(centres[1:][boxes[1:, 2:4].max(1) < LARGEST_MM * plan.per_mm])
    feet = plan.raised(places, -8)
    return tuple((float(x), float(y)) for x, y in feet if all(np.hypot(*(die - (x, y))) > 20 for die in dice))
