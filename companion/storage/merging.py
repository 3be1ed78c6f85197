"""Adding another family folder to ours, as a union: neither repeats nor their order change the result."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from companion.engine.edition import DECK_FILE
from companion.engine.errors import BadInput, TooNew
from companion.storage import album, files, folders, saves, settings
from companion.storage.family import Family, encode_family, family_file, load_family
from companion.storage.merging_boxes import add_boxes
from companion.storage.merging_games import add_games
from companion.storage.transaction import Transaction


class Added(NamedTuple):
    games: int
    editions: int


def merge(other: Path, its_home: Path, changes: Transaction, new_box: bool) -> Added:
    """Add the unpacked backup `other`, which was made from the folder `its_home`.

    A `new_box` takes the backup's settings in place of its own.
    """
    boxes = add_boxes(other / "editions", changes)
    games = add_games(other / "games", changes)
    _add_pictures(other, changes)
    _add_old_album(other / "album", changes)
    _add_family(load_family(other / "family.json", its_home), boxes.theirs, boxes.ours, changes)
    if new_box or not os.path.lexists(settings.default_path()):
        _add_settings(other, changes)
    for pattern in ("reports/*", "*.damaged-*", "album/*.damaged-*", "games/*", "editions/*"):
        _add_by_content(other, pattern, changes)
    return Added(games, boxes.added)


def _add_pictures(other: Path, changes: Transaction) -> None:
    """Add the saved games' pictures.

    They are named by fingerprint, so only a deck can differ under one name.
    """
    patterns = ("games/pictures/**/*", "album/*.png", "earlier-editions/**/*")
    for theirs in (path for pattern in patterns for path in other.glob(pattern)):
        ours = folders.home() / theirs.relative_to(other)
        if theirs.is_file() and (not ours.exists() or (theirs.name == DECK_FILE and _is_newer(theirs, ours))):
            changes.put(theirs, ours)


def _is_newer(theirs: Path, ours: Path) -> bool:
    return (theirs.stat().st_mtime_ns, files.checksum(theirs)) > (
        ours.stat().st_mtime_ns,
        files.checksum(ours),
    )


def _add_old_album(place: Path, changes: Transaction) -> None:
    theirs, path = album.load(place), album.folder() / album.FILE
    if not theirs:
        return
    try:
        ours = album.load()
    except BadInput as problem:
        ours = {}
        _keep_damaged(path, problem, changes)
    both = ours | theirs if not ours or _is_newer(place / album.FILE, path) else theirs | ours
    if both == theirs != ours:
        changes.put(place / album.FILE, path)
    elif both != ours:
        changes.write(path, album.encode(both))


def _add_family(
    theirs: Family, their_boxes: Mapping[str, str], our_boxes: Mapping[str, str], changes: Transaction
) -> None:
    if theirs == Family():
        return
    try:
        ours = load_family()
    except BadInput as problem:
        ours = Family()
        _keep_damaged(family_file(), problem, changes)
    both = _with_boxes(ours, our_boxes).union(_with_boxes(theirs, their_boxes))
    if both != ours:
        changes.write(family_file(), encode_family(both))


def _with_boxes(family: Family, moved: Mapping[str, str]) -> Family:
    lineups = {
        game_id: lineup._replace(edition=moved.get(lineup.edition, lineup.edition))
        for game_id, lineup in family.lineups.items()
    }
    return Family(family.edits, lineups)


def _keep_damaged(path: Path, problem: BadInput, changes: Transaction) -> None:
    if isinstance(problem, TooNew):
        raise problem
    changes.copy(path, path.with_name(damaged_name(path)))


def damaged_name(path: Path) -> str:
    return f"{path.stem}.damaged-{files.checksum(path)[:8]}{path.suffix}"


def _add_settings(other: Path, changes: Transaction) -> None:
    """The camera's set-ups count as settings."""
    if isinstance(problem := settings.salvage(other / "settings.toml")[1], TooNew):
        raise problem
    for theirs in other.glob("settings.toml"):
        changes.put(theirs, settings.default_path())
    for theirs in other.glob("calibration/*"):
        if not os.path.lexists(ours := folders.home() / theirs.relative_to(other)):
            changes.put(theirs, ours)


def _add_by_content(other: Path, pattern: str, changes: Transaction) -> None:
    """A new file has its checksum in its name, so that no name depends on what came before."""
    found = _loose_files(other, pattern)
    known = {files.checksum(path) for path in _loose_files(folders.home(), pattern)} if found else set()
    for theirs in found:
        if (checksum := files.checksum(theirs)) not in known:
            known.add(checksum)
            place = folders.home() / theirs.relative_to(other)
            stem = place.stem.removesuffix(f"-{checksum[:8]}")
            changes.put(theirs, place.with_stem(f"{stem}-{checksum[:8]}"))


def _loose_files(home: Path, pattern: str) -> list[Path]:
    """The files that a person has left among the saved games and the editions."""
    games = set(saves.names(home / "games"))
    return [path for path in sorted(home.glob(pattern)) if path.name not in games and path.is_file()]
