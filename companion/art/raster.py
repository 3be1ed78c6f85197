"""Pictures as pixels. Drawn ones are kept on disk, because a Pi takes seconds over a board."""

import hashlib
from typing import TYPE_CHECKING

from companion.art.picture import FONTS, Picture
from companion.storage import cache, folders

if TYPE_CHECKING:
    from hardware.frames import Image


def png(picture: Picture, width: int) -> bytes:
    """The picture as a PNG, `width` pixels wide."""
    digest = hashlib.blake2b(picture.svg.encode(), digest_size=12).hexdigest()
    kept = folders.cache() / "pictures" / f"{digest}-{width}.png"
    if drawn := cache.load(kept):
        return drawn
    import resvg_py

    drawn = bytes(
        resvg_py.svg_to_bytes(
            svg_string=picture.svg,
            width=width,
            skip_system_fonts=True,
            font_files=[str(font) for font in FONTS.values()] if "<text" in picture.svg else [],
            font_family="Andika",
        )
    )
    cache.store(kept, drawn)
    return drawn


def pixels(picture: Picture, per_mm: float) -> "Image":
    """The picture as B, G, R, A, at `per_mm` pixels to the millimetre."""
    import cv2
    import numpy as np

    data = np.frombuffer(png(picture, max(1, round(picture.mm[0] * per_mm))), np.uint8)
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_UNCHANGED))
