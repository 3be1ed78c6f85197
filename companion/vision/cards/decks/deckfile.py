"""The deck file. docs/reference/formats.md describes it."""

import contextlib
import io
import json
import operator
import re
import struct
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL.JpegImagePlugin import JpegImageFile

from companion.engine.edition import MAX_CARDS
from companion.engine.errors import BadInput, TooNew
from companion.storage.files import keep_damaged, read_bytes, write_atomically
from companion.vision.cards.close_up.limits import Pair
from companion.vision.cards.finding import descriptors
from companion.vision.cards.finding.face import (
    LONGEST_SIDE,
    REGIONS,
    SHAPES,
    SHORTEST_SIDE,
    SPOTS,
    Face,
)
from companion.vision.cards.scene import Array
from companion.vision.cards.tuning import LOOSEST

FORMAT = 2
MAX_FACES = 6
MAX_LABEL = 200
MAX_BYTES = 400 * 2**20
_MAX_CONTENTS = 8 * 2**20
_MAGIC = b"CARDDECK"
_HEAD = struct.Struct("<8sIII")
_ENTRY = re.compile(rb'"label": ("(?:[^"\\]|\\.){1,1200}"), "shape": "(\w+)", "jpeg": (\d{1,7}),')
_JPEG_START, _JPEG_END = b"\xff\xd8\xff\xe0\x00\x10JFIF", b"\xff\xd9"


def check_label(label: str) -> None:
    if not label.strip() or len(label) > MAX_LABEL or any(ord(letter) < 32 for letter in label):
        raise BadInput(f"a card's name needs 1 to {MAX_LABEL} printable characters, not {label[:40]!r}")


def check_replaceable(path: Path) -> None:
    """Refuse a path at which a new deck would destroy something other than an old one."""
    if path.is_dir():
        raise BadInput("is a folder; give the name of a file, such as cards.deck", path)
    if path.exists():
        if not path.is_file():
            raise BadInput("is not a file", path)
        with path.open("rb") as file:
            head = file.read(_HEAD.size)
        if head and not head.startswith(_MAGIC):
            raise BadInput("exists and is not a deck, so it was left alone", path)
        _refuse_newer(head, path)


def _refuse_newer(raw: bytes, path: Path) -> None:
    if raw.startswith(_MAGIC) and len(raw) >= _HEAD.size and (version := _HEAD.unpack_from(raw)[1]) > FORMAT:
        raise TooNew(f"is a deck of format {version}, and this version reads up to format {FORMAT}", path)


def _protect(path: Path) -> None:
    """Before a deck is replaced: a damaged one is copied aside, and a newer one is refused."""
    if not path.is_file() or not (raw := read_bytes(path, MAX_BYTES)):
        return
    _refuse_newer(raw, path)
    magic, version, length, checksum = _HEAD.unpack_from(raw.ljust(_HEAD.size))
    body = memoryview(raw)[_HEAD.size :]
    if (
        (magic, checksum) != (_MAGIC, zlib.crc32(body))
        or not version
        or bytes(body[length - 1 : length]) != b"}"
    ):
        keep_damaged(path)


def salvage(path: Path) -> Iterator[tuple[str, str, bytes]]:
    """The label, shape and JPEG of each face that can still be found in a damaged deck."""
    raw = read_bytes(path, MAX_BYTES)
    starts = [found.start() for found in re.finditer(re.escape(_JPEG_START), raw)]
    for entry in _ENTRY.finditer(raw, 0, _MAX_CONTENTS):
        size = int(entry[3])
        # An entry or a picture may be lost, so each picture is known by its length.
        place = next((n for n, at in enumerate(starts[:8]) if raw.startswith(_JPEG_END, at + size - 2)), None)
        if place is None:
            continue
        start, starts = starts[place], starts[place + 1 :]
        with contextlib.suppress(ValueError):
            _aspect(raw[start : start + size], "")
            yield json.loads(entry[1]), entry[2].decode(), raw[start : start + size]


def write(path: Path, faces: Sequence[Face], pairs: Sequence[Pair]) -> None:
    number = {face: n for n, face in enumerate(faces)}
    contents = {
        "faces": [
            {
                "label": face.label,
                "shape": face.shape,
                "jpeg": len(face.jpeg),
                "anchors": len(face.anchors),
                "regions": face.regions,
            }
            for face in faces
        ],
        "pairs": [
            [number[first], number[second], *(round(value, 4) for value in (likeness, *worst))]
            for first, second, likeness, worst in pairs
        ],
    }
    parts = [json.dumps(contents).encode()]
    for face in faces:
        parts += [face.jpeg, face.anchors.astype("<f4").tobytes(), face.spectra.tobytes()]
        parts += [face.thumb.astype("<f2").tobytes(), face.coarse.tobytes(), face.fine.tobytes()]
    body = b"".join(parts)
    _protect(path)
    write_atomically(path, _HEAD.pack(_MAGIC, FORMAT, len(parts[0]), zlib.crc32(body)) + body)


def read(path: Path) -> tuple[list[Face], list[Pair] | None]:
    """The pairs are None for format 1, whose comparisons knew nothing of shade, texture or marks."""
    if not path.is_file():
        raise BadInput("is not a file" if path.exists() else "there is no such deck", path)
    if path.stat().st_size > MAX_BYTES:
        raise BadInput(f"is larger than the limit of {MAX_BYTES // 2**20} MB for a deck", path)
    with path.open("rb") as file:
        head = file.read(_HEAD.size)
        if len(head) < _HEAD.size or not head.startswith(_MAGIC):
            raise BadInput("is not a deck; `companion teach` makes one", path)
        _, version, length, checksum = _HEAD.unpack(head)
        _refuse_newer(head, path)
        body = file.read()
    try:
        _require(version, "it has no format")
        _require(zlib.crc32(body) == checksum, "it was cut short or changed")
        _require(length <= _MAX_CONTENTS, "its list of cards is too long")
        stream = io.BytesIO(body)
        contents = json.loads(stream.read(length))
        faces = _faces(contents, stream)
        return faces, _pairs(contents, faces) if version == FORMAT else None
    except BadInput as error:
        raise BadInput(f"is damaged: {error.cause}", path) from error
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        raise BadInput("is damaged: its list of cards makes no sense", path) from error


def _faces(contents: Any, stream: io.BytesIO) -> list[Face]:
    counts = Counter(entry["label"] for entry in contents["faces"])
    _require(len(counts) <= MAX_CARDS, f"it holds more than the limit of {MAX_CARDS} cards")
    _require(max(counts.values(), default=0) <= MAX_FACES, f"a card has more than {MAX_FACES} pictures")
    return [_face(entry, stream) for entry in contents["faces"]]


def _pairs(contents: Any, faces: list[Face]) -> list[Pair]:
    _require(len(contents["pairs"]) <= 16 * len(faces), "it compares too many pictures")
    pairs = [
        Pair(faces[a], faces[b], float(likeness), tuple(map(float, worst)))
        for a, b, likeness, *worst in contents["pairs"]
    ]
    _require(all(len(pair.worst) == 2 * len(LOOSEST) for pair in pairs), "a comparison is incomplete")
    _require(
        all(0 <= value < 1e6 for pair in pairs for value in (pair.likeness, *pair.worst)),
        "a number is out of range",
    )
    return pairs


def _face(entry: Any, stream: io.BytesIO) -> Face:
    label, count = entry["label"], entry["anchors"]
    check_label(label)
    regions = operator.index(entry["regions"])
    _require(
        entry["shape"] in SHAPES and 1 <= regions <= REGIONS and 0 <= count - regions <= SPOTS,
        f"the entry of {label!r} makes no sense",
    )
    jpeg = stream.read(entry["jpeg"])
    anchors = _array(stream, "<f4", count, 3, 3)
    _require((np.abs(np.linalg.det(anchors)) > 1e-6).all(), "a number is out of range")
    spectra = _array(stream, "i1", count, descriptors.BANDS, 2 * descriptors.HARMONICS)
    thumb = _array(stream, "<f2", 3 * descriptors.THUMB**2).astype(np.float32)
    coarse, fine = (_array(stream, "i1", size, size) for size in (descriptors.COARSE, descriptors.FINE))
    return Face(
        label, entry["shape"], _aspect(jpeg, label), jpeg, anchors, spectra, regions, thumb, coarse, fine
    )


def _aspect(jpeg: bytes, label: str) -> float:
    try:
        with JpegImageFile(io.BytesIO(jpeg)) as picture:
            width, height = picture.size
            fits = min(width, height) >= SHORTEST_SIDE and max(width, height) <= LONGEST_SIDE
            _require(
                fits and picture.mode == "RGB", f"the picture of {label!r} has the wrong size or colours"
            )
            picture.draft("RGB", (1, 1))
            picture.load()
    except (OSError, SyntaxError) as error:
        raise BadInput(f"the picture of {label!r} cannot be read") from error
    return float(width / height)


def _array(stream: io.BytesIO, kind: str, *shape: int) -> Array:
    values = np.frombuffer(stream.read(np.dtype(kind).itemsize * int(np.prod(shape))), kind).reshape(shape)
    _require(kind == "i1" or (np.abs(values) < 1e4).all(), "a number is out of range")
    return values


def _require(condition: Any, cause: str) -> None:
    if not condition:
        raise BadInput(cause)
