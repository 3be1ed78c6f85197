"""The only loader of picture files. It handles phones' formats, rotation tags and very large photographs."""

import contextlib
import unicodedata
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import AvifImagePlugin, ExifTags, UnidentifiedImageError
from PIL import Image as Pillow

from companion.engine.errors import BadInput
from hardware.frames import Image

MAX_BYTES = 200 << 20
MAX_PIXELS = 120_000_000
_MAX_PIXELS_OF = {"HEIF": 70_000_000, "AVIF": 65_000_000, "progressive JPEG": 70_000_000}
_MAX_PIXELS_OF |= {"WEBP": 30_000_000, "TIFF": 70_000_000, "JPEG2000": 20_000_000}
"""Lower limits for formats whose decoders hold several copies of a picture, and would fill a Pi's memory."""
LONGEST_SIDE = 4096
"""A picture comes out with less than twice this on its longer side."""
_STRIP = 64
SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".gif"),
    *(".heic", ".heif", ".hif", ".avif"),
)
_TURNS = dict(
    zip(
        range(2, 9),
        map(Pillow.Transpose, (0, 3, 1, 5, 4, 6, 2)),
        strict=True,
    )
)
"""What makes a picture upright, by its EXIF orientation."""

_Rows = Callable[[int, int], Pillow.Image]
AvifImagePlugin.DEFAULT_MAX_THREADS = 1  # each further thread keeps buffers of its own


def open_photo(path: Path, enough: int | None = None) -> Pillow.Image:
    """The picture the right way up, as RGB or, if it has transparency, RGBA. Raises `BadInput`.

    It is shrunk by a whole factor, to no fewer than `enough` pixels on its longer side.
    """
    try:
        if not path.is_file():
            raise BadInput("is not a file" if path.exists() else "there is no such picture", path)
        if path.stat().st_size > MAX_BYTES:
            raise BadInput(f"is larger than the limit of {MAX_BYTES >> 20} MiB for a picture", path)
        with warnings.catch_warnings(action="ignore"):
            try:
                with Pillow.open(path) as picture:
                    return _decoded(picture, path, enough or LONGEST_SIDE)
            except UnidentifiedImageError:
                return _decoded_heif(path, enough or LONGEST_SIDE)
    except BadInput:
        raise
    except Pillow.DecompressionBombError:
        raise _too_large(path, "") from None
    except UnidentifiedImageError:
        raise BadInput("is not a JPEG, PNG, HEIC or AVIF picture", path) from None
    except Exception as error:  # the decoders raise all kinds on a damaged file
        raise BadInput(getattr(error, "strerror", None) or "is damaged or cut short", path) from error


def read_photo(path: Path, enough: int | None = None, *, most: int = 0, clear: bool = False) -> Image:
    """The picture as B, G, R. What is transparent is laid on white or, with `clear`, kept as A.

    On its longer side, it is shrunk by a whole factor to no fewer than `enough` pixels, or else to `most`.
    """
    return _levels(open_photo(Path(path), enough or most), 0 if enough else most, clear)


def read_scaled(path: Path, enough: int) -> tuple[Image, float]:
    """The same, with how many of the file's pixels make one of its own."""
    picture = open_photo(path, enough)
    return _levels(picture, 0, clear=False), picture.info["longer side"] / max(picture.size)


def _levels(picture: Pillow.Image, most: int, clear: bool) -> Image:
    if picture.mode == "RGBA" and not clear:
        picture = Pillow.alpha_composite(Pillow.new("RGBA", picture.size, "white"), picture).convert("RGB")
    if most:
        picture.thumbnail((most, most))
    data = bytearray(picture.tobytes("raw", picture.mode.replace("RGB", "BGR")))
    return np.frombuffer(data, np.uint8).reshape(picture.height, picture.width, -1)


def is_photo(path: Path) -> bool:
    """Whether a file is a picture, by its suffix or its first bytes: a phone's export can have any name."""
    if path.suffix.lower() in SUFFIXES:
        return not path.is_dir()
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(12)
            return head.startswith((b"\xff\xd8\xff", b"\x89PNG")) or head[4:] in _PHONES
    return False


_PHONES = (b"ftypheic", b"ftypheix", b"ftypmif1", b"ftypavif")


def photos_in(folder: Path) -> list[Path]:
    """The pictures in a folder, by name, without the files that systems leave there."""
    return list(filter(is_photo, visible(folder)))


def visible(folder: Path) -> list[Path]:
    entries = (path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX", "@eaDir")))
    return sorted(entries, key=lambda path: unicodedata.normalize("NFC", path.name))


def _too_large(path: Path, kind: str) -> BadInput:
    limit = f"has more than the limit of {_MAX_PIXELS_OF.get(kind, MAX_PIXELS) // 10**6} million pixels"
    return BadInput(f"{limit} for {kind}: save it as a plain JPEG" if kind in _MAX_PIXELS_OF else limit, path)


def _check_size(size: tuple[int, int], kind: str, path: Path) -> None:
    if size[0] * size[1] > _MAX_PIXELS_OF.get(kind, MAX_PIXELS):
        raise _too_large(path, kind)


def _decoded(picture: Pillow.Image, path: Path, enough: int) -> Pillow.Image:
    if picture.format == "EPS":  # a program, which Pillow would have Ghostscript run
        raise UnidentifiedImageError
    _check_size(
        picture.size, "progressive JPEG" if picture.info.get("progressive") else str(picture.format), path
    )
    longer = max(picture.size)
    factor = max(1, longer // enough)
    picture.draft(None, (max(1, picture.width // factor), max(1, picture.height // factor)))
    rows = _rows_of(picture)

    if picture.mode.startswith(("I", "F")):
        rows = _in_eight_bits(rows, picture.height)
    small = _shrunk(rows, picture.size, enough, "RGBA" if picture.has_transparency_data else "RGB")
    small.info["longer side"] = longer
    with contextlib.suppress(Exception):  # a damaged tag does not spoil the picture
        return small.transpose(_TURNS[picture.getexif()[ExifTags.Base.Orientation]])
    return small


def _rows_of(picture: Pillow.Image) -> _Rows:
    if picture.format == "AVIF":  # `load` would copy the decoder's pixels, a quarter of a gigabyte
        pixels = picture._decoder.get_frame(0)[0]  # type: ignore[attr-defined]
        levels = np.frombuffer(pixels, np.uint8).reshape(picture.height, picture.width, -1)
        return lambda top, bottom: Pillow.fromarray(
            levels[top:bottom, :, 0 if picture.mode == "L" else slice(None)]
        )
    picture.load()
    return lambda top, bottom: picture.crop((0, top, picture.width, bottom))


def _decoded_heif(path: Path, enough: int) -> Pillow.Image:
    """Not through Pillow, which would make a second copy. libheif turns the picture upright."""
    import pi_heif

    if not pi_heif.is_supported(path):
        raise UnidentifiedImageError
    picture = pi_heif.open_heif(path)
    _check_size(picture.size, "HEIF", path)
    levels = np.asarray(picture)
    mode = "RGBA" if picture.has_alpha else "RGB"
    return _shrunk(lambda top, bottom: Pillow.fromarray(levels[top:bottom]), picture.size, enough, mode)


def _in_eight_bits(rows: _Rows, height: int) -> _Rows:
    """Scale a deep picture to 8 bits. Its values may really run to 255 only, or from 0 to 1."""
    top = max(np.asarray(rows(row, min(row + _STRIP, height))).max() for row in range(0, height, _STRIP))
    scale = 1 / 256 if top > 255 else 255 if top <= 1 else 1
    return lambda *span: Pillow.fromarray((np.asarray(rows(*span)) * scale).clip(0, 255).astype(np.uint8))


def _shrunk(rows: _Rows, size: tuple[int, int], enough: int, mode: str) -> Pillow.Image:
    """A strip at a time, so that no second copy of a large picture is made."""
    width, height = size
    factor = max(1, max(size) // enough)
    small, step = Pillow.new(mode, (-(-width // factor), -(-height // factor))), -(-_STRIP // factor) * factor
    for top in range(0, height, step):
        small.paste(rows(top, min(top + step, height)).convert(mode).reduce(factor), (0, top // factor))
    small.info["longer side"] = max(size)
    return small
