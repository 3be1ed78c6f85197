"""Opening photographs as people take them."""

import contextlib
import unicodedata
import warnings
from pathlib import Path

import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from companion.engine.errors import BadInput
from hardware.frames import Image

MAX_BYTES = 100 * 2**20
MAX_PIXELS = 120_000_000
SUFFIXES = (
    ".jpg",
    ".jpeg",
    ".jpe",
    ".jfif",
    ".png",
    ".webp",
    ".bmp",
    ".tif",
    ".tiff",
    ".gif",
    ".heic",
    ".heif",
)
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")


def read_photo(path: Path, enough: int | None = None) -> Image:
    """The picture as B, G, R, the right way up, with anything transparent laid on white.

    A larger picture is shrunk by a whole factor, to no fewer than `enough` pixels on its longer side.
    """
    path = Path(path)
    try:
        if not path.is_file():
            raise BadInput("is not a file" if path.exists() else "there is no such picture", path)
        if path.stat().st_size > MAX_BYTES:
            raise BadInput(f"is larger than the limit of {MAX_BYTES // 2**20} MB for a picture", path)
        with warnings.catch_warnings(action="ignore"), Pillow.open(path, formats=_FORMATS) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise Pillow.DecompressionBombError
            return _decoded(picture, enough)
    except BadInput:
        raise
    except Pillow.DecompressionBombError:
        raise BadInput(f"has more than the limit of {MAX_PIXELS // 10**6} million pixels", path) from None
    except UnidentifiedImageError:
        heic = path.suffix.lower() in (".heic", ".heif")
        raise BadInput(
            "is HEIC: export it as JPEG" if heic else "is not a JPEG or PNG picture", path
        ) from None
    except Exception as error:  # Pillow's decoders raise all kinds on a damaged file
        raise BadInput(getattr(error, "strerror", None) or "is damaged or cut short", path) from error


def photos_in(folder: Path) -> list[Path]:
    """The pictures in a folder, by name, without the files that systems leave there."""
    return [path for path in visible(folder) if path.suffix.lower() in SUFFIXES and not path.is_dir()]


def visible(folder: Path) -> list[Path]:
    entries = (path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX", "@eaDir")))
    return sorted(entries, key=lambda path: unicodedata.normalize("NFC", path.name))


def _decoded(picture: Pillow.Image, enough: int | None) -> Image:
    if enough and (factor := max(picture.size) // enough) > 1:
        picture.draft(None, (max(1, picture.width // factor), max(1, picture.height // factor)))
    picture.load()
    with contextlib.suppress(Exception):  # a damaged tag does not spoil the picture
        picture = ImageOps.exif_transpose(picture) or picture
    if picture.mode.startswith("I"):
        picture = Pillow.fromarray((np.asarray(picture) >> 8).clip(0, 255).astype(np.uint8))
    if picture.mode in ("RGBA", "LA", "PA") or "transparency" in picture.info:
        picture = Pillow.alpha_composite(Pillow.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    picture = picture if picture.mode == "RGB" else picture.convert("RGB")
    if enough and (factor := max(picture.size) // enough) > 1:
        picture = picture.reduce(factor)
    data = bytearray(picture.tobytes("raw", "BGR"))
    return np.frombuffer(data, np.uint8).reshape(picture.height, picture.width, 3)
