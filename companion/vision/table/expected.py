"""How the board's own art should look to this camera, in this light."""

import cv2
import numpy as np

from calibration.finder import BoardFinder
from calibration.geometry import Array
from companion.vision.board.cell_reader import CellReader
from hardware.caches import game_cache
from hardware.frames import Image

_BAND_ROWS = 96
"""The light takes much memory to work out, so a large picture is lit in bands."""


def as_seen(reader: CellReader, points: Array, per_mm: float) -> Image:
    """The bare board at rows of points, as a camera with so many pixels to the millimetre sees it."""
    target = reader.model.finder.target
    art = _softened(reader.model.finder, round(per_mm, 2), round(reader.fix.blur, 1))
    places = (points * np.divide(art.shape[1::-1], target.mm) - 0.5).astype(np.float32)
    return lit(reader, points, cv2.remap(art, places, None, cv2.INTER_LINEAR).astype(np.float32) / 255)


def lit(reader: CellReader, points: Array, colours: Array) -> Image:
    """Colours from 0 to 1 as they look, once printed, in the light at each point."""
    light, picture = reader.light, np.empty(colours.shape, np.uint8)
    for rows in (slice(top, top + _BAND_ROWS) for top in range(0, len(colours), _BAND_ROWS)):
        flat, band = points[rows].reshape(-1, 2).clip(0, reader.model.finder.target.mm), colours[rows]
        white, glare = (part.reshape(band.shape) for part in (light.white(flat), light.reflected(flat)))
        picture[rows] = (light.printed(band) * white + glare).clip(0, 255)
    return picture


@game_cache(4)
def _softened(finder: BoardFinder, per_mm: float, blur: float) -> Image:
    size = np.rint(np.multiply(finder.target.mm, 2 * per_mm)).astype(int).tolist()
    art = cv2.resize(finder.target.art, size, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.GaussianBlur(art, (0, 0), float(np.hypot(0.8, 2 * per_mm * blur))))
