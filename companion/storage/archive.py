"""An edition's folder as a zip file, and back."""

import contextlib
import io
import os
import re
import shutil
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from companion.engine.edition import EDITION_FILE
from companion.engine.errors import BadInput
from companion.engine.section import fold
from companion.storage.files import sync

MAX_FILES = 2000
MAX_BYTES = 128 << 20
"""The most that an edition's files may hold together. The zip may be larger by its index and headers."""
MAX_DEPTH = 8
_MAX_INDEX_BYTES = 1 << 20
_MAX_NAME_BYTES = 255
_CLUTTER = ("__macosx", "thumbs.db", "desktop.ini")
_TOO_MANY = f"holds more than the limit of {MAX_FILES} files"
_TOO_LARGE = f"holds more than the limit of {MAX_BYTES >> 20} MiB"


def pack(folder: Path) -> bytes:
    """A folder's files, without links, hidden files and other zips."""
    files: list[Path] = []
    for parent, children, names in os.walk(folder):
        children[:] = [name for name in children if not _is_clutter(name)]
        paths = (Path(parent, name) for name in names if not _is_clutter(name))
        files += [path for path in paths if stat.S_ISREG(path.lstat().st_mode) and path.suffix != ".zip"]
        if len(files) > MAX_FILES:
            break
    _check_limits([path.stat().st_size for path in files], folder)
    packed = io.BytesIO()
    # A Pi with no clock battery can date a file before 1980, which a zip cannot hold.
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(files):
            name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
            archive.write(path, safe_name(name, folder))
    return packed.getvalue()


def unpack(path: Path, folder: Path) -> None:
    """Write the edition that a zip holds into `folder`. Names and sizes are checked before any is written."""
    try:
        with opened(path) as archive:
            for name, entry in _edition_files(archive.infolist(), path).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(entry) as source, (folder / name).open("xb") as target:
                    shutil.copyfileobj(source, target)
                sync(folder / name)
    except BadInput:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise BadInput("is not a zip file, or is a damaged one", path) from error
    for parent, _children, _names in os.walk(folder):
        sync(parent)


@contextlib.contextmanager
def opened(path: Path) -> Iterator[zipfile.ZipFile]:
    """A zip within the limits. Read its files in parts of less than a MiB."""
    if not path.is_file():
        raise BadInput("this is not a file" if path.exists() else "there is no such file", path)
    if path.stat().st_size > MAX_BYTES + 2 * _MAX_INDEX_BYTES:
        raise BadInput(_TOO_LARGE, path)
    with _ShortReads(path) as file, zipfile.ZipFile(file) as archive:
        yield archive


class _ShortReads(io.FileIO):
    """`ZipFile` reads the whole index at once, and would take a minute over millions of entries."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._path = path

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _MAX_INDEX_BYTES:
            raise BadInput(_TOO_MANY, self._path)
        return super().read(size)


def _edition_files(entries: Sequence[zipfile.ZipInfo], path: Path) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """The files by their place in the edition, which may lie in a folder of the zip."""
    entries = [entry for entry in entries if not entry.filename.endswith(("/", "\\"))]
    _check_limits([entry.file_size for entry in entries], path)
    named = [(safe_name(_decoded_name(entry), path), entry) for entry in entries]
    named = [(name, entry) for name, entry in named if not any(map(_is_clutter, name.parts))]
    _check_distinct([name for name, _entry in named], path)
    for name, entry in named:
        check_plain(str(name), entry, path)
    roots = [name.parent for name, _entry in named if fold(name.name) == EDITION_FILE]
    if not roots:
        raise BadInput(f"holds no {EDITION_FILE}", path)
    root = min(roots, key=lambda root: len(root.parts))
    if not all(other.is_relative_to(root) for other in roots):
        raise BadInput("holds several editions: zip each on its own", path)
    return {name.relative_to(root): entry for name, entry in named if name.is_relative_to(root)}


def _check_limits(sizes: Sequence[int], path: Path) -> None:
    if len(sizes) > MAX_FILES:
        raise BadInput(_TOO_MANY, path)
    if sum(sizes) > MAX_BYTES:
        raise BadInput(_TOO_LARGE, path)


def _check_distinct(names: Sequence[PurePosixPath], path: Path) -> None:
    taken = {fold(str(parent)) for name in names for parent in name.parents}
    for name in names:
        if fold(str(name)) in taken:
            raise BadInput(f"holds {str(name)!r} twice", path)
        taken.add(fold(str(name)))


def check_plain(name: str, entry: zipfile.ZipInfo, path: Path) -> None:
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG):
        raise BadInput(f"{name!r} is a link or a device, not a file", path)
    if entry.flag_bits & 1:
        raise BadInput("is protected by a password", path)
    # Python unpacks the other methods with no bound on memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadInput("uses an unusual compression: zip it again with the standard one (deflate)", path)
    if not 0 <= entry.header_offset <= path.stat().st_size:
        raise zipfile.BadZipFile


def _decoded_name(entry: zipfile.ZipInfo) -> str:
    """An entry's name. If the zip gives no encoding, it is UTF-8 from macOS or code page 850 from Windows."""
    if entry.flag_bits & 0x800 or entry.filename != entry.orig_filename:  # the latter from a Unicode field
        return entry.filename
    raw = entry.orig_filename.encode("cp437")
    with contextlib.suppress(UnicodeError):
        return raw.decode()
    return raw.decode("cp850")


def safe_name(text: str, path: Path) -> PurePosixPath:
    name = PurePosixPath(unicodedata.normalize("NFC", text).replace("\\", "/"))
    if name.is_absolute() or ".." in name.parts or not name.parts or re.match("[A-Za-z]:", text):
        raise BadInput(f"{text[:80]!r} would lie outside its folder", path)
    if len(name.parts) > MAX_DEPTH:
        raise BadInput(f"{text[:80]!r} is nested deeper than the limit of {MAX_DEPTH} levels", path)
    if any(len(part.encode()) > _MAX_NAME_BYTES for part in name.parts):
        raise BadInput(f"{text[:80]!r} has a name longer than the limit of {_MAX_NAME_BYTES} bytes", path)
    return name


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or fold(name) in _CLUTTER
