"""The one loader of pictures, which opens them as people take them."""

import contextlib
import unicodedata
import warnings
from pathlib import Path

import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from companion.engine.errors import BadInput
from hardware.frames import Image

MAX_BYTES = 200 << 20
MAX_PIXELS = 120_000_000
_HEIC = (".heic", ".heif")
SUFFIXES = (".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".gif", *_HEIC)


def open_photo(path: Path, enough: int | None = None) -> Pillow.Image:
    """The picture the right way up, as RGB or, if it has transparency, RGBA. Raises `BadInput`.

    A large JPEG is decoded smaller, with no fewer than `enough` pixels on its longer side.
    """
    try:
        if not path.is_file():
            raise BadInput("is not a file" if path.exists() else "there is no such picture", path)
        if path.stat().st_size > MAX_BYTES:
            raise BadInput(f"is larger than the limit of {MAX_BYTES >> 20} MiB for a picture", path)
        with warnings.catch_warnings(action="ignore"), Pillow.open(path) as picture:
            if picture.format == "EPS":  # a program, which Pillow would have Ghostscript run
                raise UnidentifiedImageError
            if picture.width * picture.height > MAX_PIXELS:
                raise Pillow.DecompressionBombError
            return _decoded(picture, enough)
    except BadInput:
        raise
    except Pillow.DecompressionBombError:
        raise BadInput(f"has more than the limit of {MAX_PIXELS // 10**6} million pixels", path) from None
    except UnidentifiedImageError:
        heic = path.suffix.lower() in _HEIC
        cause = "is HEIC: export it as JPEG" if heic else "is not a JPEG or PNG picture"
        raise BadInput(cause, path) from None
    except Exception as error:  # Pillow's decoders raise all kinds on a damaged file
        raise BadInput(getattr(error, "strerror", None) or "is damaged or cut short", path) from error


def read_photo(path: Path, enough: int | None = None, *, most: int = 0, clear: bool = False) -> Image:
    """The picture as B, G, R. What is transparent is laid on white or, with `clear`, kept as A.

    On its longer side, it is shrunk by a whole factor to no fewer than `enough` pixels, or else to `most`.
    """
    picture = open_photo(Path(path), enough or most)
    if picture.mode == "RGBA" and not clear:
        picture = Pillow.alpha_composite(Pillow.new("RGBA", picture.size, "white"), picture).convert("RGB")
    if enough and (factor := max(picture.size) // enough) > 1:
        picture = picture.reduce(factor)
    elif most:
        picture.thumbnail((most, most))
    data = bytearray(picture.tobytes("raw", picture.mode.replace("RGB", "BGR")))
    return np.frombuffer(data, np.uint8).reshape(picture.height, picture.width, -1)


def photos_in(folder: Path) -> list[Path]:
    """The pictures in a folder, by name, without the files that systems leave there."""
    return [path for path in visible(folder) if path.suffix.lower() in SUFFIXES and not path.is_dir()]


def visible(folder: Path) -> list[Path]:
    entries = (path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX", "@eaDir")))
    return sorted(entries, key=lambda path: unicodedata.normalize("NFC", path.name))


def _decoded(picture: Pillow.Image, enough: int | None) -> Pillow.Image:
    if enough and (factor := max(picture.size) // enough) > 1:
        picture.draft(None, (max(1, picture.width // factor), max(1, picture.height // factor)))
    picture.load()
    with contextlib.suppress(Exception):  # a damaged tag does not spoil the picture
        picture = ImageOps.exif_transpose(picture) or picture
    if picture.mode.startswith("I"):
        levels = np.asarray(picture)  # some programs keep 8-bit levels in a 16-bit file
        picture = Pillow.fromarray((levels >> (8 if levels.max() > 255 else 0)).clip(0, 255).astype(np.uint8))
    mode = "RGBA" if picture.mode in ("RGBA", "LA", "PA") or "transparency" in picture.info else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)
