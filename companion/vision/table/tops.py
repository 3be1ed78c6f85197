"""One of the edition's own pieces, known by its top although it stands well above its square."""

import cv2
import numpy as np

from calibration.geometry import sample
from companion.vision.board.model import BoardModel, grids
from companion.vision.top_view import TopView
from hardware.frames import Image

HEIGHT = 13
TURNS = 24
LEAST_SCORE, LEAD = 0.8, 0.1
_SHRINK = 0.5


def printed_top(frame: Image, view: TopView, model: BoardModel, cell: int) -> str | None:
    per_mm = model.per_mm * _SHRINK
    side = round(1.7 * model.cell_mm * per_mm)
    points = view.raised(
        grids(model.centres[cell : cell + 1], np.zeros(1), side / per_mm, 2 * side)[0], HEIGHT
    )
    seen = cv2.resize(
        sample(frame, view.calibration.project(points)), (side, side), interpolation=cv2.INTER_AREA
    )
    scores = {
        name: _score(seen.astype(np.float32), look)
        for name, look in model.shapes.looks.items()
        if name not in model.photographed
    }
    best, second, *_others = (*sorted(scores.values(), reverse=True), 0, 0)
    return max(scores, key=scores.__getitem__) if best > max(LEAST_SCORE, second + LEAD) else None


def _score(seen: Image, look: Image) -> float:
    soft, middle = cv2.GaussianBlur(look, (0, 0), 1.2), (np.array(look.shape[1::-1]) - 1) / 2
    side, best = min(round(np.hypot(*look.shape[:2]) * _SHRINK), len(seen)), 0.0
    for turn in range(TURNS):
        warp = cv2.getRotationMatrix2D(middle.tolist(), 360 * turn / TURNS, _SHRINK)
        warp[:, 2] += (side - 1) / 2 - middle
        top = cv2.warpAffine(soft, warp, (side, side))
        mask = (top[..., 3] > 0.9).view(np.uint8)
        scores = cv2.matchTemplate(seen, np.ascontiguousarray(top[..., :3]), cv2.TM_CCOEFF_NORMED, mask=mask)
        best = max(best, float(np.nan_to_num(scores, posinf=0).max()))
    return best
