"""All the family's data in one zip file. docs/reference/formats.md describes it."""

import contextlib
import errno
import json
import os
import re
import shutil
import time
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from companion.engine.errors import BadInput, TooNew
from companion.engine.section import Section
from companion.storage import album, files, folders, game_pictures, merging
from companion.storage.archive import check_plain, safe_name
from companion.storage.family import family_file, load_family
from companion.storage.journal import InUse
from companion.storage.transaction import recover, transaction

FORMAT = 2
SUFFIX = ".backup"
MAX_FILES, MAX_BYTES = 50_000, 4 * 10**9
_MANIFEST, _MAX_MANIFEST_BYTES = "backup.json", 32 << 20
_NUMBERED = re.compile(rf"companion-(\d{{1,9}}){re.escape(SUFFIX)}")
_FILES = ("settings.toml", "family.json", "*.damaged-*")
_FOLDERS = ("games", "editions", "earlier-editions", "calibration", "reports", "album")
_ZIP_END = b"PK\5\6"
_TOO_LARGE = f"holds more than the limit of {MAX_FILES} files or {MAX_BYTES // 10**9} GB"


def write(folder: Path) -> Path:
    """Write a new backup in `folder`. It is numbered, as a Pi's clock cannot be trusted. Raises `OSError`."""
    numbers = [int(found[1]) for path in folder.iterdir() if (found := _NUMBERED.fullmatch(path.name))]
    return write_as(folder / f"companion-{max(numbers, default=0) + 1:03}{SUFFIX}")


def write_as(path: Path) -> Path:
    recover()
    game_pictures.keep_for_old_games()
    home = folders.home()
    members = {_name_of(member, home): member for member in _family_files(home)}
    changed = {name: member.stat().st_mtime_ns for name, member in members.items()}
    if len(members) >= MAX_FILES or sum(member.stat().st_size for member in members.values()) > MAX_BYTES:
        raise BadInput(f"{_TOO_LARGE}, so its backup could not be restored", home)
    with (
        files.replacing(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        archive.writestr(
            _MANIFEST, json.dumps({"format": FORMAT, "home": str(home.absolute()), "files": changed})
        )
        for name, member in members.items():
            archive.write(member, name)
    return path


def may_replace(path: Path) -> bool:
    """True for an empty file or an earlier backup."""
    if not path.is_file():
        return False
    with contextlib.suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return _MANIFEST in archive.namelist()
    return path.suffix == SUFFIX or not path.stat().st_size


def restore(path: Path, new_box: bool = False) -> merging.Added:
    """Add all that a backup holds to the family's folder, or raise `BadInput` or `OSError` and add nothing.

    The backup's settings are taken by a box that has none, and by a `new_box`.
    """
    if not path.is_file():
        raise BadInput("this is not a file" if path.exists() else "there is no such file", path)
    with transaction() as changes:
        unpacked = changes.scratch / "backup"
        its_home = _unpack(path, unpacked)
        try:
            return merging.merge(unpacked, its_home, changes, new_box)
        except BadInput as problem:
            if problem.path and problem.path.is_relative_to(unpacked) and not isinstance(problem, InUse):
                raise BadInput(f"{problem.path.relative_to(unpacked)}: {problem.cause}", path) from problem
            raise


def _family_files(home: Path) -> Iterator[Path]:
    yield from (path for pattern in _FILES for path in sorted(home.glob(pattern)) if path.is_file())
    for folder in _FOLDERS:
        for parent, children, names in os.walk(home / folder):
            children[:] = sorted(name for name in children if name[0] != ".")
            yield from filter(Path.is_file, (Path(parent, name) for name in sorted(names) if name[0] != "."))


def _name_of(member: Path, home: Path) -> str:
    """A damaged file goes under a name that says so, or a restore would refuse the whole backup."""
    try:
        if member == family_file():
            load_family()
        elif member == album.folder() / album.FILE:
            album.load()
    except TooNew:
        pass
    except BadInput:
        member = member.with_name(merging.damaged_name(member))
    return member.relative_to(home).as_posix().encode(errors="replace").decode()


def _unpack(path: Path, folder: Path) -> Path:
    """Returns where the family's folder was on the box that made the backup."""
    try:
        with zipfile.ZipFile(path) as archive:
            _check_index(archive.infolist(), path)
            with archive.open(_MANIFEST) as file:
                manifest = dict(json.loads(file.read(_MAX_MANIFEST_BYTES)))
            Section(manifest, path).version(FORMAT)
            changed = dict(manifest.get("files", {}))
            if missing := changed.keys() - archive.namelist():
                raise BadInput(f"is damaged: {min(missing)!r} is missing", path)
            for entry in archive.infolist():
                with archive.open(entry) as source:
                    if not entry.is_dir():
                        dated = int(time.mktime((*entry.date_time, 0, 0, -1))) * 10**9
                        _copy(
                            source,
                            folder / safe_name(entry.filename, path),
                            changed.get(entry.filename, dated),
                        )
            return Path(manifest["home"])
    except BadInput:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        FileExistsError,
        NotADirectoryError,
        NotImplementedError,
        OverflowError,
        RecursionError,
        ValueError,
        KeyError,
        TypeError,
    ) as error:
        raise BadInput("is not a backup, or is a damaged one", path) from error


def _copy(source: IO[bytes], place: Path, changed_ns: int) -> None:
    """Copy a file with its time of change, which a merge uses when nothing else says which copy is newer."""
    place.parent.mkdir(parents=True, exist_ok=True)
    with place.open("xb") as target:
        shutil.copyfileobj(source, target)
    os.utime(place, ns=(changed_ns, changed_ns))


def _check_index(entries: list[zipfile.ZipInfo], path: Path) -> None:
    size = sum(entry.file_size for entry in entries)
    if len(entries) > MAX_FILES or size > MAX_BYTES:
        raise BadInput(_TOO_LARGE, path)
    for entry in entries:
        if not entry.is_dir():
            check_plain(entry.filename, entry, path)
    # No checksum covers the index, where one wrong length hides the files that follow. Its end counts them.
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - (1 << 16) - 22))
        end = file.read().rpartition(_ZIP_END)[2]
    if int.from_bytes(end[6:8], "little") != len(entries):
        raise zipfile.BadZipFile
    if size > shutil.disk_usage(folders.home()).free:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
