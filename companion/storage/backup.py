"""All the family's data in one zip file. docs/reference/formats.md describes it."""

import errno
import json
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from companion.engine.errors import BadInput
from companion.engine.section import Section
from companion.storage import files, folders, game_pictures, merging
from companion.storage.archive import check_plain, safe_name

FORMAT = 1
SUFFIX = ".backup"
MAX_FILES, MAX_BYTES = 50_000, 4 * 10**9
_MANIFEST = "backup.json"
_NUMBERED = re.compile(rf"companion-(\d{{1,9}}){re.escape(SUFFIX)}")
_PARTS = ("settings.toml", "family.json", "games", "editions", "calibration", "reports", "album")


def write(folder: Path) -> Path:
    """A new file in `folder`, numbered because a Pi's clock cannot be trusted. Raises `OSError`."""
    game_pictures.keep_for_old_games()
    numbers = [int(found[1]) for path in folder.iterdir() if (found := _NUMBERED.fullmatch(path.name))]
    path, home = folder / f"companion-{max(numbers, default=0) + 1:03}{SUFFIX}", folders.home()
    with (
        files.replacing(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        archive.writestr(_MANIFEST, json.dumps({"format": FORMAT, "home": str(home.absolute())}))
        for member in _family_files(home):
            archive.write(member, member.relative_to(home).as_posix().encode(errors="replace").decode())
    return path


def restore(path: Path) -> merging.Added:
    """Add what a backup holds to the family's folder. A damaged one adds nothing, and raises `BadInput`."""
    scratch = folders.home() / ".restore"
    with files.locked(folders.home()):
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            return merging.merge(scratch, _unpack(path, scratch))
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _family_files(home: Path) -> Iterator[Path]:
    for part in (home / name for name in _PARTS):
        if part.is_file():
            yield part
        for parent, children, names in os.walk(part):
            children[:] = sorted(name for name in children if name[0] != ".")
            yield from filter(Path.is_file, (Path(parent, name) for name in sorted(names) if name[0] != "."))


def _unpack(path: Path, scratch: Path) -> Path:
    """Returns where the family's folder was on the box that made the backup."""
    try:
        with zipfile.ZipFile(path) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            size = sum(entry.file_size for entry in entries)
            if len(entries) > MAX_FILES or size > MAX_BYTES:
                raise BadInput(
                    f"holds more than the limit of {MAX_FILES} files or {MAX_BYTES // 10**9} GB", path
                )
            if size > shutil.disk_usage(scratch.parent).free:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            for entry in entries:
                check_plain(entry.filename, entry, path)
            with archive.open(_MANIFEST) as file:
                manifest = Section(dict(json.loads(file.read(files.MAX_TEXT_BYTES))), path)
            manifest.version(FORMAT)
            for entry in entries:
                with (
                    archive.open(entry) as source,
                    files.replacing(scratch / safe_name(entry.filename, path)) as to,
                ):
                    shutil.copyfileobj(source, to)
            return Path(manifest.text("home"))
    except BadInput:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        ValueError,
        KeyError,
        TypeError,
    ) as error:
        raise BadInput("is not a backup, or is a damaged one", path) from error
