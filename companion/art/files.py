"""An edition's picture file, SVG or photograph, as a picture of a given size."""

import hashlib
import io
import re
from pathlib import Path
from xml.parsers import expat

from companion.art.picture import Picture, data_uri, drawing
from companion.engine.errors import BadInput
from companion.storage.files import read_bytes

MAX_SVG_BYTES = 2 << 20
MAX_SVG_DEPTH = 64
_PIXELS_PER_MM = 12
_LONGEST_SIDE = 3000
_INSIDE = re.compile(r"\s*(#|data:image/)")
_checked: set[bytes] = set()
"""Digests of the drawings that have passed. Each game opens the same sixty, once for each language."""


def picture_file(path: Path, mm: tuple[float, float] | float) -> Picture:
    """The file as a picture of `mm`: a width and a height, or the longer side alone.

    A photograph is stretched to a width and a height, and keeps its shape under a longer side.
    A drawing always keeps its shape. Raises `BadInput` for a file that is unreadable or too large.
    """
    if path.suffix.lower() == ".svg":
        source, fit = data_uri(svg_bytes(path), "image/svg+xml"), "xMidYMid meet"
        shape = (1, 1)
    else:
        source, shape = _photo(path, max(mm) if isinstance(mm, tuple) else mm)
        fit = "none"
    width, height = mm if isinstance(mm, tuple) else (mm * side / max(shape) for side in shape)
    body = f'<image width="{width:g}" height="{height:g}" preserveAspectRatio="{fit}" href="{source}"/>'
    return drawing(width, height, body)


def svg_bytes(path: Path) -> bytes:
    """The file's bytes, once they are known to be an SVG drawing that stands alone."""
    raw = read_bytes(path, MAX_SVG_BYTES)
    digest = hashlib.blake2b(raw, digest_size=16).digest()
    if digest not in _checked:
        _check(raw, path)
        _checked.add(digest)
    return raw


def _check(raw: bytes, path: Path) -> None:
    parser = expat.ParserCreate(namespace_separator=" ")
    depth = 0

    def refuse(cause: str) -> None:
        raise BadInput(cause, path, parser.CurrentLineNumber)

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if depth == 0 and tag != "http://www.w3.org/2000/svg svg":
            refuse("is not an SVG drawing")
        depth += 1
        if depth > MAX_SVG_DEPTH:
            refuse(f"is nested deeper than the limit of {MAX_SVG_DEPTH} levels")
        if tag == "http://www.w3.org/2000/svg text":
            refuse("holds text, which would not be drawn: convert the text to paths")
        links = (value for name, value in attributes.items() if name.split(" ")[-1] == "href")
        if not tag.endswith(" a") and not all(_INSIDE.match(link) for link in links):
            refuse("links to another file: embed the picture instead")

    def leave(_tag: str) -> None:
        nonlocal depth
        depth -= 1

    parser.StartElementHandler, parser.EndElementHandler = enter, leave
    parser.EntityDeclHandler = lambda *_: refuse("declares an XML entity: save it as plain SVG")
    try:
        parser.Parse(raw, True)
    except expat.ExpatError as error:
        raise BadInput(f"is not valid SVG: {expat.ErrorString(error.code)}", path, error.lineno) from error
    except BadInput:
        raise
    except (LookupError, ValueError) as error:
        raise BadInput("is not valid SVG: its encoding is unknown", path) from error


def _photo(path: Path, longer_mm: float) -> tuple[str, tuple[int, int]]:
    """The photograph upright and no sharper than print needs, and its size in pixels."""
    from companion.storage.photos import open_photo

    side = max(1, min(_LONGEST_SIDE, round(longer_mm * _PIXELS_PER_MM)))
    photo = open_photo(path, side)
    photo.thumbnail((side, side))
    kind, packed = "png" if photo.mode == "RGBA" else "jpeg", io.BytesIO()
    photo.save(packed, kind, quality=92)
    return data_uri(packed.getvalue(), f"image/{kind}"), photo.size
