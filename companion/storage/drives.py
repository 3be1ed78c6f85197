"""Where an edition can be exported to and imported from, with no path to type."""

import contextlib
import os
from itertools import islice
from pathlib import Path
from typing import NamedTuple

MOUNT_FOLDERS = (Path("/media"), Path("/run/media"), Path("/mnt"))
_MOST_ENTRIES = 500
_MOST_FOLDERS = 60


class Place(NamedTuple):
    folder: Path
    is_drive: bool


def places() -> list[Place]:
    """The mounted drives, then the home folder."""
    drives: list[Path] = []
    for root in MOUNT_FOLDERS:
        for folder in _folders(root):
            # A desktop mounts them one level down, under the user's name.
            drives += [folder] if os.path.ismount(folder) else filter(os.path.ismount, _folders(folder))
    return [*(Place(drive, True) for drive in drives), Place(Path.home(), False)]


def zips() -> list[tuple[Place, Path]]:
    """The zip files at the top of each place or one folder down."""
    return [
        (place, path)
        for place in places()
        for folder in (place.folder, *_folders(place.folder))
        for path in _entries(folder)
        if path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113 - Path's can raise
    ]


def _entries(folder: Path) -> list[Path]:
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        return sorted(Path(entry.path) for entry in islice(entries, _MOST_ENTRIES) if entry.name[0] != ".")
    return []


def _folders(folder: Path) -> list[Path]:
    return list(filter(os.path.isdir, _entries(folder)))[:_MOST_FOLDERS]
