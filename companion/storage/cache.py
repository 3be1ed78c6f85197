"""Files that can be made again. Each ends in a checksum, so that a bad one counts as missing."""

import contextlib
import os
import zlib
from pathlib import Path

from companion.storage import folders
from companion.storage.files import trim, write_atomically

MEGABYTES = {"pictures": 200, "decks": 100, "results": 20, "typed-words": 20}


def load(path: Path) -> bytes | None:
    with contextlib.suppress(OSError):
        raw = path.read_bytes()
        if len(raw) > 4 and raw[-4:] == _checksum(raw[:-4]):
            mark_used(path)
            return raw[:-4]
        path.unlink()
    return None


def store(path: Path, data: bytes) -> bool:
    """Write a file of the cache. Returns False on a full disk, which only makes the app slower."""
    try:
        write_atomically(path, data + _checksum(data))
    except OSError:
        return False
    return True


def mark_used(path: Path) -> None:
    with contextlib.suppress(OSError):
        os.utime(path)


def bound() -> None:
    """Keep the cache within its size, by deleting the files that were used longest ago."""
    for name, megabytes in MEGABYTES.items():
        with contextlib.suppress(OSError):
            trim(folders.cache() / name, megabytes * 1e6)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)
