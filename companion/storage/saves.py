"""The folder of saved games. Files are numbered, because a Pi's clock cannot be trusted."""

import contextlib
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from companion.storage import folders

_NUMBERED = re.compile(r"(\d{1,9})-([\w.-]+?)(\.won)?\.jsonl")


def folder() -> Path:
    return folders.home() / "games"


def unfinished(games: Collection[str] | None = None) -> Iterator[Path]:
    """Newest first, and with `games` only theirs. A file is not looked at until it is asked for."""
    for path in every(folder()):
        # A file that is still empty is only a reserved name.
        if not _is_won(path) and (games is None or game_of(path, games)) and _size(path):
            yield path


def every(place: Path) -> Iterator[Path]:
    """Newest first."""
    try:
        names = [name for name in os.listdir(place) if _NUMBERED.fullmatch(name)]  # noqa: PTH208 (faster)
    except OSError:
        names = []
    return (place / name for name in sorted(names, key=_number, reverse=True))


def game_of(path: Path, games: Collection[str]) -> str:
    """Empty for none of `games`. Where its name was taken, the journal has added a number to the id."""
    name = _NUMBERED.sub(r"\2", path.name)
    return next((game for game in (name, re.sub(r"-\d+$", "", name)) if game in games), "")


def reserve(game_id: str) -> Path:
    """The place for a new game."""
    number = next((_number(newest.name) for newest in every(folder())), 0) + 1
    while True:
        path = folder() / f"{number:06}-{game_id}.jsonl"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)  # two copies of the app never get the same name
        except OSError:  # the journal reports a disk that cannot be written
            if os.path.lexists(path):
                number += 1
                continue
        return path


def adopt(path: Path) -> None:
    """Move in a game from another folder, under the next number."""
    place = reserve(_NUMBERED.sub(r"\2", path.name))
    path.replace(place)
    if _is_won(path):
        mark_won(place)


def mark_won(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.rename(path.with_suffix(".won.jsonl"))


def discard(path: Path) -> None:
    """A game that another copy of the app is playing stays."""
    import fcntl  # Windows lacks it, and replays games

    with contextlib.suppress(OSError), path.open("rb") as file:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        path.unlink()


def _is_won(path: Path) -> bool:
    return path.name.endswith(".won.jsonl")


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _number(name: str) -> int:
    return int(name.partition("-")[0])
