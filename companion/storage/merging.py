"""Adding another family folder to ours. Nothing of ours is lost, and adding it again adds nothing."""

import contextlib
import filecmp
import hashlib
import json
import os
from collections import defaultdict
from dataclasses import fields, replace
from pathlib import Path
from typing import NamedTuple

from companion.engine.errors import BadInput
from companion.storage import album, files, folders, game_pictures, saves, settings
from companion.storage.family import Family, load_family, save_family
from companion.storage.logformat import MAX_BYTES, read_log


class Added(NamedTuple):
    games: int
    editions: int


def merge(other: Path, its_home: Path) -> Added:
    """`other` is used up. Its files name their editions by where they were, under `its_home`."""
    home = folders.home()
    moved, editions = {}, 0
    for folder in sorted(other.glob("editions/*/")):
        place, is_new = _add(folder, home / "editions" / folder.name)
        moved[str(its_home / "editions" / folder.name)] = str(place.absolute())
        editions += is_new
    games = _add_games(other / "games", moved)
    for path in other.glob("calibration/*"):
        if not (home / "calibration" / path.name).exists():
            _add(path, home / "calibration" / path.name)
    for path in (*other.glob("reports/*"), *other.glob("album/*.png")):
        _add(path, home / path.relative_to(other))
    with contextlib.suppress(BadInput):
        if played := album.load(other / "album"):
            album.add(played, replacing=False)
    _add_family(other / "family.json", moved)
    _add_settings(other / "settings.toml")
    return Added(games, editions)


def _add(theirs: Path, wanted: Path) -> tuple[Path, bool]:
    """Where it now is, and whether it is new."""
    place = next(path for path in files.numbered(wanted) if not os.path.lexists(path) or _same(theirs, path))
    if is_new := not os.path.lexists(place):
        place.parent.mkdir(parents=True, exist_ok=True)
        theirs.rename(place)
        files.sync(place.parent)
    return place, is_new


def _same(theirs: Path, ours: Path) -> bool:
    pairs = [
        (path, ours / path.relative_to(theirs)) for path in (theirs, *theirs.rglob("*")) if path.is_file()
    ]
    return all(other.is_file() and filecmp.cmp(path, other, shallow=False) for path, other in pairs)


def _add_games(folder: Path, moved: dict[str, str]) -> int:
    begun = defaultdict(list)
    for path in saves.every(saves.folder()):
        with contextlib.suppress(BadInput):
            begun[_parts(path)[0]].append(path)
    added = 0
    for path in reversed(list(saves.every(folder))):
        start, lines = _parts(path)
        if path.stat().st_size and not any(_parts(ours)[1].startswith(lines) for ours in begun[start]):
            _bring_pictures(path, moved)
            saves.adopt(path)
            added += 1
    return added


def _parts(path: Path) -> tuple[bytes, bytes]:
    """What tells a game's start from any other's, wherever it is and in any format, and its later lines."""
    head, _, lines = files.read_bytes(path, MAX_BYTES).partition(b"\n")
    with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
        header = json.loads(head)
        head = json.dumps([header[key] for key in ("seed", "players", "edition")]).encode()
    return hashlib.sha256(head).digest(), lines


def _bring_pictures(path: Path, moved: dict[str, str]) -> None:
    """And point the game at its box's new place."""
    with contextlib.suppress(BadInput, ValueError):  # a damaged game comes as it is
        copy = path.parent / "pictures" / game_pictures.name_of(read_log(path, before=2).header)
        head, _, lines = path.read_bytes().partition(b"\n")
        header = json.loads(head)
        if header.get("folder") in moved:
            header["folder"] = moved[header["folder"]]
            files.write_atomically(path, json.dumps(header, separators=(",", ":")).encode() + b"\n" + lines)
        place = game_pictures.root() / game_pictures.name_of(read_log(path, before=2).header)
        if copy.is_dir() and not place.exists():
            _add(copy, place)


def _add_family(path: Path, moved: dict[str, str]) -> None:
    try:
        theirs = load_family(path)
    except BadInput:
        return
    try:
        ours = load_family()
    except BadInput:
        ours = Family()
    for game_id, lineup in theirs.lineups.items():
        ours.lineups.setdefault(game_id, lineup._replace(edition=moved.get(lineup.edition, lineup.edition)))
    ours.ages = theirs.ages | ours.ages
    ours.names = theirs.names | {token: name for token, name in ours.names.items() if name}
    if path.exists():
        save_family(ours)


def _add_settings(path: Path) -> None:
    """A setting that was chosen on this box stays."""
    if not path.exists():
        return
    if not os.path.lexists(settings.default_path()):
        path.rename(settings.default_path())
        return
    ours, theirs, usual = settings.salvage()[0], settings.salvage(path)[0], settings.Settings()
    names = [field.name for field in fields(usual) if getattr(ours, field.name) == getattr(usual, field.name)]
    if (merged := replace(ours, **{name: getattr(theirs, name) for name in names})) != ours:
        settings.save(merged)
