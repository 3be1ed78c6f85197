"""Where an edition can be exported to and imported from, with no path to type."""

import contextlib
import errno
import os
from collections.abc import Callable
from itertools import filterfalse, islice
from pathlib import Path
from typing import NamedTuple

MOUNT_FOLDERS = (Path("/media"), Path("/run/media"), Path("/mnt"), Path("/Volumes"))
_MOST_ENTRIES = 500
_MOST_FOLDERS = 60


class Place(NamedTuple):
    folder: Path
    is_drive: bool


def places() -> list[Place]:
    """The mounted drives, then the home folder."""
    drives: list[Path] = []
    for root in MOUNT_FOLDERS:
        # A Mac lists its own disk there too, as a link.
        for folder in filterfalse(os.path.islink, _folders(root)):
            # A desktop mounts them one level down, under the user's name.
            drives += [folder] if os.path.ismount(folder) else filter(os.path.ismount, _folders(folder))
    return [*(Place(drive, True) for drive in drives), Place(Path.home(), False)]


def zips(suffix: str = ".zip") -> list[tuple[Place, Path]]:
    """The files with this suffix at the top of each place or one folder down."""
    return [
        (place, path)
        for place in places()
        for folder in (place.folder, *_folders(place.folder))
        for path in _entries(folder)
        if path.suffix.lower() == suffix and os.path.isfile(path)  # noqa: PTH113 - Path's can raise
    ]


def has_entry(name: str) -> bool:
    """Whether a file or a folder of this name lies at the top of any place, in any case or with a suffix."""
    return any(path.stem.lower() == name for place in places() for path in _entries(place.folder))


def require_mounted(stick: Path) -> None:
    """A pulled stick can leave its folder behind, on the Pi's own disk."""
    if not os.path.ismount(stick):
        raise OSError(errno.ENODEV, os.strerror(errno.ENODEV), str(stick))


def write_to(place: Place, write: Callable[[Path], Path]) -> Path:
    """Raises `OSError` unless what `write` put in the place's folder is really there."""
    if place.is_drive:
        require_mounted(place.folder)
    path = write(place.folder)
    if place.is_drive:
        require_mounted(place.folder)
    return path


def _entries(folder: Path) -> list[Path]:
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        return sorted(Path(entry.path) for entry in islice(entries, _MOST_ENTRIES) if entry.name[0] != ".")
    return []


def _folders(folder: Path) -> list[Path]:
    return list(filter(os.path.isdir, _entries(folder)))[:_MOST_FOLDERS]
