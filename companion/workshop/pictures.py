"""The photographs in an edition's folder."""

from pathlib import Path

import cv2
import numpy as np

from companion.art.files import picture_file
from companion.art.raster import pixels
from companion.engine.errors import BadInput
from companion.storage.files import write_atomically
from companion.storage.photos import read_photo
from hardware.frames import Image

_LONGEST_SIDE = 2000
_DRAWN_MM = 40
_PAPER, _MOST_GAIN = 245, 1.6


def write_picture(folder: Path, stem: str, image: Image) -> str:
    """Returns the file's name within the folder."""
    clear = image.shape[2] == 4
    name = f"pictures/{stem}.{'png' if clear else 'jpg'}"
    packed = cv2.imencode(Path(name).suffix, image, [] if clear else [cv2.IMWRITE_JPEG_QUALITY, 95])[1]
    write_atomically(folder / name, packed.tobytes())
    return name


def read_picture(path: Path | None) -> Image | None:
    """B, G, R, with A if it has any. None for a file that is missing or unusable."""
    if path is None:
        return None
    try:
        if path.suffix.lower() == ".svg":
            return pixels(picture_file(path, _DRAWN_MM), 6)
        return read_photo(path, most=_LONGEST_SIDE, clear=True)
    except BadInput:
        return None


def as_card(face: Image) -> Image:
    """A round card loses the table that shows in the corners of its picture."""
    if getattr(face, "form", "") != "round":
        return brightened(face)
    height, width = face.shape[:2]
    disc = np.zeros((height, width), np.uint8)
    cv2.ellipse(disc, ((width / 2, height / 2), (width, height), 0), (255,), -1, cv2.LINE_AA)
    return np.dstack([brightened(face), disc])


def brightened(image: Image) -> Image:
    """A table under a lamp comes out dim, and these pictures are looked at for a whole game."""
    gain = np.clip(_PAPER / max(1, np.percentile(image[::4, ::4].max(axis=2), 99)), 1, _MOST_GAIN)
    return cv2.convertScaleAbs(image, alpha=float(gain))


def turned(image: Image) -> Image:
    return cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE)


def at_most(image: Image, longest: int) -> Image:
    scale = longest / max(image.shape[:2])
    return image if scale >= 1 else cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
