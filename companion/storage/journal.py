"""Writes a saved game. Lines are only appended, each is synced at once, and there is one writer at a time."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.engine.errors import BadInput
from companion.engine.match import LogLine
from companion.storage.files import locked, numbered
from companion.storage.logformat import Header, Log, encode_header, encode_line, encode_log, read_log


class InUse(BadInput):
    """Another copy of the app is playing this game."""


class Journal:
    """The writer of one saved game.

    A full or read-only disk does not stop the game: lines wait in memory, `fault` says why, and
    the next `flush` that can write catches up.
    """

    def __init__(self, path: Path, written: int, waiting: bytes) -> None:
        self.path = path
        self.fault: OSError | None = None
        self._written = written
        self._waiting = waiting
        self._lock: int | None = None
        self._gathering = False
        self._named = written > 0
        self._replacing = False
        self._closed = False

    @classmethod
    def create(cls, path: Path, header: Header) -> "Journal":
        """Start a saved game. If `path` is taken by a file that is not empty, the next free name is used."""
        journal = cls(path, 0, encode_header(header))
        journal.flush()
        return journal

    @classmethod
    def resume(cls, path: Path) -> tuple["Journal", Log]:
        """Open a saved game.

        Nothing is written before the first new line, so a damaged file is left as it is.
        """
        lock = _lock(path)
        try:
            log = read_log(path)
            ends_line = os.pread(lock, 1, log.whole_bytes - 1) == b"\n"
        except BaseException:
            os.close(lock)
            raise
        journal = cls(path, log.whole_bytes, b"" if ends_line else b"\n")
        journal._lock = lock
        return journal, log

    @property
    def is_whole(self) -> bool:
        """True while every line so far is on the disk."""
        return self.fault is None and not self._waiting.strip()

    def migrate(self, log: Log) -> None:
        """Replace the whole file in one step, with the same game in today's format."""
        self._waiting, self._named, self._replacing = encode_log(log), False, True
        self.flush()

    def append(self, line: LogLine) -> None:
        self._waiting += encode_line(line)
        if not self._gathering:
            self.flush()

    @contextmanager
    def together(self) -> Iterator[None]:
        """Write the block's lines at once.

        A correction is an undo and new events, and must not be cut in two.
        """
        self._gathering = True
        try:
            yield
        finally:
            self._gathering = False
            self.flush()

    def flush(self) -> None:
        if self._closed or not (self._waiting or self.fault):
            return
        try:
            if not self._named:
                self._write_first()
            if self._waiting:
                _write_at(self.path, self._written, self._waiting)
        except OSError as error:
            self.fault = error
        else:
            self._written += len(self._waiting)
            self._waiting = b""
            self.fault = None

    def close(self) -> None:
        if self.fault:
            self.flush()
        self._closed = True
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _write_first(self) -> None:
        """The file gets its name only once its header is whole."""
        with locked(self.path.parent):
            if self._replacing:
                self._take_name(self.path)
            elif self._lock is None:
                self._take_name(next(filter(_is_free, numbered(self.path))))
        self._named = True

    def _take_name(self, path: Path) -> None:
        """Give the new file its name. It is locked first, so that no other copy of the app can open it."""
        draft = path.with_name(".new.part")
        draft.touch()
        _write_at(draft, 0, self._waiting)
        lock = os.open(draft, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            draft.rename(path)
        except OSError:
            os.close(lock)
            raise
        if self._lock is not None:
            os.close(self._lock)
        self.path, self._lock, self._replacing = path, lock, False
        self._written, self._waiting = len(self._waiting), b""


def _is_free(path: Path) -> bool:
    """An empty file is a name that was reserved for the game."""
    return not os.path.lexists(path) or (path.is_file() and path.stat().st_size == 0)


def _write_at(path: Path, offset: int, data: bytes) -> None:
    with path.open("r+b") as file:
        file.truncate(offset)  # drops what a power cut or a failed write left of a line
        file.seek(offset)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _lock(path: Path) -> int:
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}", path) from error
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        os.close(descriptor)
        raise InUse("is being played in another copy of the app", path) from error
    return descriptor
