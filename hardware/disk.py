"""Writing a file so that a power cut leaves the old one or the new one, whole."""

import contextlib
import errno
import itertools
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO


def trim(folder: Path, limit: float) -> int:
    """Delete the oldest files of a cache until it holds `limit` bytes at most. Returns what is left."""
    files = sorted(((file.stat(), file) for file in folder.glob("*")), key=lambda found: found[0].st_mtime)
    size = sum(status.st_size for status, _file in files)
    for status, file in files:
        if size <= limit:
            break
        file.unlink(missing_ok=True)
        size -= status.st_size
    return size


def keep_damaged(path: Path) -> None:
    """Copy a file that could not be read to NAME.damaged-N, before it is replaced."""
    if not path.is_file():
        raise OSError(errno.EINVAL, "this is not a file", str(path))
    names = (path.with_suffix(f".damaged-{number}{path.suffix}") for number in itertools.count(1))
    write_atomically(next(name for name in names if not os.path.lexists(name)), path.read_bytes())


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """For a file that is too large to be put together in memory."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            draft.chmod(0o644)
            yield file
            file.flush()
            os.fsync(descriptor)
            if sys.platform == "win32":  # it renames no open file, and opens no folder
                file.close()
                draft.replace(path)
                return
            draft.replace(path)
            os.fsync(descriptor)  # FAT keeps a file's size beside its name, so a new name starts out empty
    finally:
        draft.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
