"""The folder of saved games. Files are numbered, because a Pi's clock cannot be trusted."""

import contextlib
import hashlib
import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from companion.engine.errors import BadInput
from companion.engine.match import LogLine
from companion.storage import files, folders
from companion.storage.logformat import MAX_BYTES, encode_line, read_log

_NUMBERED = re.compile(r"(\d{1,9})-([\w.-]+?)(\+\w+)?(\.won)?\.jsonl")
"""A file's name: a number, the game, `+MARK` if it was restored, and `.won` if the game is over."""
_ID = re.compile(rb'\{"format":\d+,"game":"[^"]*","pictures":"[\w-]*","id":"([\w.-]+)"')


def folder() -> Path:
    return folders.home() / "games"


def unfinished(games: Collection[str] | None = None) -> Iterator[Path]:
    """Newest first, and with `games` only theirs. A file is not looked at until it is asked for."""
    for path in every(folder()):
        # A file that is still empty is only a reserved name.
        if not is_over(path) and (games is None or game_of(path, games)) and _size(path):
            yield path


def every(place: Path) -> Iterator[Path]:
    """Newest first."""
    return (place / name for name in names(place))


def names(place: Path) -> list[str]:
    """Newest first."""
    try:
        return in_order(filter(_NUMBERED.fullmatch, os.listdir(place)))  # noqa: PTH208 (faster)
    except OSError:
        return []


def in_order(names: Iterable[str]) -> list[str]:
    """Newest first."""
    return sorted(sorted(names, reverse=True), key=number, reverse=True)


def statuses(place: Path) -> Iterator[tuple[str, os.stat_result]]:
    """Each game's file name, with its size and time, in no order."""
    with contextlib.suppress(OSError), os.scandir(place) as entries:
        for entry in entries:
            try:
                if _NUMBERED.fullmatch(entry.name):
                    yield entry.name, entry.stat()
            except OSError:  # it has just been renamed
                continue


def last_number(place: Path) -> int:
    return next(map(number, names(place)), 0)


def id_of(path: Path) -> str:
    """The game's own id. A file with no readable header is known by its bytes."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        if found := _ID.match(file.read(512)):
            return found[1].decode()
    try:
        return read_log(path, before=2).header.id
    except BadInput:
        return digest_of(path)


def digest_of(path: Path) -> str:
    """A checksum of the game's progress, which is the same in every format."""
    try:
        return digest(line for _number, line in read_log(path).lines)
    except BadInput:
        with contextlib.suppress(BadInput):
            return hashlib.blake2b(files.read_bytes(path, MAX_BYTES), digest_size=8).hexdigest()
        return path.name


def digest(lines: Iterable[LogLine]) -> str:
    return hashlib.blake2b(b"".join(map(encode_line, lines)), digest_size=8).hexdigest()


def game_of(path: Path, games: Collection[str]) -> str:
    """Which of `games` a file belongs to, by its name, or "". The name may have a number after the id."""
    name = _NUMBERED.sub(r"\2", path.name)
    return next((game for game in (name, re.sub(r"-\d+$", "", name)) if game in games), "")


def reserve(game_id: str) -> Path:
    """The place for a new game."""
    count = last_number(folder()) + 1
    while True:
        path = folder() / f"{count:06}-{game_id}.jsonl"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)  # two copies of the app never get the same name
        except OSError:  # the journal reports a disk that cannot be written
            if os.path.lexists(path):
                count += 1
                continue
        return path


def restored_name(path: Path, mark: str) -> str:
    """The name for a restored game. It keeps its number, and the mark sets it apart from our own games."""
    return _NUMBERED.sub(rf"\1-\2+{mark}.jsonl", path.name)


def was_restored(path: Path) -> bool:
    return "+" in path.name


def is_over(path: Path) -> bool:
    """Whether a game is over, going by its file's name, so that the home screen need not read every game."""
    return path.name.endswith(".won.jsonl")


def marked(path: Path, over: bool) -> Path:
    stem = path.name.removesuffix(".jsonl").removesuffix(".won")
    return path.with_name(f"{stem}{'.won' * over}.jsonl")


def mark_over(path: Path, over: bool = True) -> None:
    with contextlib.suppress(OSError):
        if not os.path.lexists(marked(path, over)):
            path.rename(marked(path, over))


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def number(name: str) -> int:
    return int(name.partition("-")[0])
