"""Reading a file up to a limit, and writing one so that a power cut leaves the old or the new, whole."""

import contextlib
import errno
import hashlib
import itertools
import os
import sys
import tempfile
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from companion.engine.errors import BadInput

MAX_TEXT_BYTES = 1 << 19
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise BadInput("this is not a file", path)
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}", path) from error
    if len(raw) > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise BadInput(f"is larger than the limit of {size}", path)
    return raw


def decode(raw: bytes, path: Path) -> str:
    from charset_normalizer import from_bytes

    # With no sample to judge, the first encoding that fits wins. Judged, "NoëlÀ" in UTF-8 passes for cp1252.
    found = from_bytes(raw, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if found is None:
        raise BadInput("is not text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8", path)
    return str(found)


def read_text(path: Path) -> str:
    """A text file's content, with its line ends and accents normalised."""
    text = decode(read_bytes(path, MAX_TEXT_BYTES), path)
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def checksum(path: Path) -> str:
    """The checksum of a file, or of the names and contents of a folder's files."""
    if path.is_dir():
        listing = [(one.name, checksum(one)) for one in sorted(path.glob("[!.]*"))]
        return hashlib.sha256(repr(listing).encode()).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def numbered(path: Path) -> Iterator[Path]:
    """Names to try in turn: the path itself, then NAME-2, NAME-3…"""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))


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


def keep_damaged(path: Path, name: str = "{0.stem}.damaged-{1}{0.suffix}") -> None:
    """Copy a file that could not be read to a numbered `name`, before it is replaced."""
    if not path.is_file():
        raise OSError(errno.EINVAL, "this is not a file", str(path))
    spares = (path.with_name(name.format(path, number)) for number in itertools.count(1))
    write_atomically(next(spare for spare in spares if not os.path.lexists(spare)), path.read_bytes())


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Replace a file atomically by writing to a stream, for one too large to build in memory."""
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
    sync(path.parent)


def sync(path: Path | str) -> None:
    """Put a file, or the names in a folder, on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Lock a folder against other running copies of the app, and sync its changes to the disk."""
    import fcntl  # Windows lacks it, and runs the commands that need no lock

    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
