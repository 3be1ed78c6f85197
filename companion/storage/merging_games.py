"""The union of two folders of saved games, by each game's id."""

import fcntl
import hashlib
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from companion.engine.errors import BadInput, TooNew
from companion.storage import files, saves
from companion.storage.journal import InUse
from companion.storage.logformat import MAX_BYTES, encode_line, read_log
from companion.storage.transaction import Transaction


class _Copy(NamedTuple):
    """One file of a game."""

    path: Path
    lines: bytes
    """As today's format writes them. For a damaged file, all its bytes."""
    rank: tuple[int, int, int, int, str]
    """A newer copy ranks higher. Earlier releases changed seats by rewriting the header, with no new line."""


def add_games(folder: Path, changes: Transaction) -> int:
    """Add saved games. Of two copies of a game, the one played further is kept. Returns how many are new."""
    ours, theirs = _by_id(saves.folder()), _by_id(folder)
    return sum(_add_game(game, ours.get(game, []), paths, changes) for game, paths in theirs.items())


def _by_id(folder: Path) -> dict[str, list[Path]]:
    games = defaultdict(list)
    for path in saves.every(folder):
        if path.is_file() and path.stat().st_size:
            games[saves.id_of(path)].append(path)
    return games


def _add_game(game: str, ours: list[Path], theirs: list[Path], changes: Transaction) -> int:
    if all(any(_is_settled(path, mine) for mine in ours) for path in theirs):
        return 0
    # A game that went on differently on two boxes has two branches, and both are kept.
    branches: list[list[_Copy]] = []
    for copy in sorted(map(_read, (*ours, *theirs)), key=lambda copy: copy.rank, reverse=True):
        if branch := next((one for one in branches if one[0].lines.startswith(copy.lines)), None):
            branch.append(copy)
        else:
            branches.append([copy])
    for branch in branches:
        _keep(game, branch, ours, changes)
    return sum(not any(copy.path in ours for copy in branch) for branch in branches)


def _is_settled(theirs: Path, ours: Path) -> bool:
    """True if both files have the same bytes and ours keeps its name. Most games then need no reading."""
    keeps_number = not saves.was_restored(ours) or saves.number(ours.name) <= saves.number(theirs.name)
    keeps_mark = saves.is_over(ours) or not saves.is_over(theirs)
    return keeps_number and keeps_mark and files.checksum(ours) == files.checksum(theirs)


def _keep(game: str, branch: list[_Copy], ours: list[Path], changes: Transaction) -> None:
    """Leave one file of a branch: the latest, under the name that it has here if it was begun here."""
    latest, here = branch[0], [copy for copy in branch if copy.path in ours]
    if len(here) == len(branch):
        return
    mark = hashlib.blake2b(game.encode() + latest.lines, digest_size=5).hexdigest()
    native = [copy.path for copy in here if not saves.was_restored(copy.path)]
    place = native[0] if native else saves.folder() / min(saves.restored_name(c.path, mark) for c in branch)
    place = saves.marked(place, any(saves.is_over(c.path) for c in branch if c.lines == latest.lines))
    for copy in here:
        if copy is not latest or copy.path != place:
            _require_closed(copy.path)
            changes.remove(copy.path)
    if latest.path not in ours:
        changes.put(latest.path, place)
    elif latest.path != place:
        changes.copy(latest.path, place)


def _read(path: Path) -> _Copy:
    try:
        log = read_log(path)
    except BadInput as problem:
        if isinstance(problem.__cause__, TooNew):
            raise
        return _Copy(path, b"damaged " + files.read_bytes(path, MAX_BYTES), (-1, 0, 0, 0, path.name))
    lines = b"".join(encode_line(line) for _number, line in log.lines)
    players, changed = len(log.header.setup.players), path.stat().st_mtime_ns
    return _Copy(path, lines, (len(lines), log.header.format, players, changed, files.checksum(path)))


def _require_closed(path: Path) -> None:
    with path.open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise InUse("is being played: leave the game, and restore again", path) from error
