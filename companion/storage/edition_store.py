"""The family's own editions: a folder each, which travels as one zip file.

What cannot be used raises `BadInput`. A disk that cannot be written raises `OSError`.
"""

import contextlib
import os
import re
import shutil
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from companion.engine.board import Board, Cell
from companion.engine.edition import BOARD_FILE, EDITION_FILE, Card, Edition, parse_edition
from companion.engine.errors import BadInput
from companion.storage import archive, files, folders, game_pictures
from companion.storage.edition_files import find_file, read_edition
from companion.storage.tomlfile import parse_toml, read_toml, to_toml

DRAFT_FILE = "tracing.toml"
"""A board that the rules cannot use yet. It is kept apart so that the edition still plays with no map."""
_DEFAULTS = {**Card._field_defaults, **Cell._field_defaults, "both": [], "to": []}


class Damaged(NamedTuple):
    folder: Path
    problem: BadInput


def own_editions(game_id: str | None = None) -> list[Edition]:
    """The editions that can be read, by name. `Game.check` tells the finished ones from the others."""
    found = [item for item in _stored() if isinstance(item, Edition) and game_id in (None, item.game)]
    return sorted(found, key=lambda edition: edition.name.casefold())


def damaged_editions(games: Collection[str]) -> list[Damaged]:
    """The editions that cannot be read, or that are of none of `games`, and why."""
    return [item for item in _stored(games) if isinstance(item, Damaged)]


def new_folder(game_id: str, name: str = "") -> Path:
    """Make an empty folder in the store that no other edition has."""
    letters = unicodedata.normalize("NFKD", f"{game_id} {name}").encode("ascii", "ignore").decode()
    stem = "-".join(re.findall("[a-z0-9]+", letters.lower()))[:48].rstrip("-") or "edition"
    _root().mkdir(parents=True, exist_ok=True)
    for folder in files.numbered(_root() / stem):
        with contextlib.suppress(FileExistsError):
            folder.mkdir()
            break
    return folder


def save_edition(edition: Edition, was: Edition | None = None) -> Edition:
    """Write an edition, finished or not, into its folder, and return it as it will be read.

    Write its pictures first. Each file is replaced whole, and one that would not read back is refused.
    A file for which the edition is as it `was` is left alone.
    """
    texts = {EDITION_FILE: _text(edition.to_data(), edition.folder, EDITION_FILE)}
    if edition.board:
        texts[BOARD_FILE] = _text(edition.board.to_data(), edition.folder, BOARD_FILE, DRAFT_FILE)
    read = {name: parse_toml(data.decode(), edition.folder / name) for name, data in texts.items()}
    saved = parse_edition(edition.folder, read[EDITION_FILE], read.get(BOARD_FILE))
    # The main file goes last: until it exists, the folder is no edition.
    for name in (BOARD_FILE, EDITION_FILE):
        same = was and (
            was.board == edition.board if name == BOARD_FILE else was.to_data() == edition.to_data()
        )
        if not same:
            _replace(find_file(edition.folder, name) or edition.folder / name, texts.get(name))
    return saved


def save_draft(folder: Path, board: Board) -> None:
    """Save an unfinished board. Comments in the board's file move to the draft, and later back again."""
    text = _text(board.to_data(), folder, BOARD_FILE, DRAFT_FILE)
    files.write_atomically(find_file(folder, DRAFT_FILE) or folder / DRAFT_FILE, text)


def remove_edition(folder: Path) -> None:
    """Delete an edition that is in the store."""
    if folder.is_symlink() or folder.resolve().parent != _root().resolve():
        raise BadInput("is not one of the family's editions", folder)
    game_pictures.keep_for_old_games()
    with _scratch() as scratch:
        folder.rename(scratch / "removed")


def export_zip(edition: Edition, target: Path) -> Path:
    """Write an edition as a zip file. Where `target` is a folder, such as a USB stick, pick a free name."""
    if target.is_dir():
        names = files.numbered(target / f"{edition.folder.resolve().name}.zip")
        target = next(path for path in names if not path.exists())
    files.write_atomically(target, archive.pack(edition.folder))
    return target


def import_zip(path: Path, games: Collection[str]) -> Edition:
    """Put a zipped edition of one of `games` in a new folder. It appears whole or not at all."""
    with _scratch() as scratch:
        unpacked = scratch / "edition"
        archive.unpack(path, unpacked)
        try:
            edition = read_edition(unpacked)
            edition.sources[EDITION_FILE].word("game", among=games)
        except BadInput as error:
            raise BadInput(str(error).removeprefix(f"{unpacked}{os.sep}"), path) from error
        folder = new_folder(edition.game, edition.name)
        unpacked.rename(folder)
    return read_edition(folder)


def _root() -> Path:
    return folders.home() / "editions"


def _stored(games: Collection[str] = ()) -> Iterator[Edition | Damaged]:
    for folder in sorted(_root().glob("[!.]*")):
        if find_file(folder, EDITION_FILE):
            try:
                edition = read_edition(folder)
                edition.sources[EDITION_FILE].word("game", among=games)
            except BadInput as problem:
                yield Damaged(folder, problem)
            else:
                yield edition


def _text(data: dict[str, Any], folder: Path, *names: str) -> bytes:
    """The data as TOML, with the comments of the first of these files that can be read."""
    old = ""
    for path in filter(None, (find_file(folder, name) for name in names)):
        with contextlib.suppress(BadInput):
            if not old and "#" in (text := files.read_text(path)):
                parse_toml(text, path)
                old = text
    if len(written := to_toml(data, old, _DEFAULTS)) > (limit := files.MAX_TEXT_BYTES):
        raise BadInput(f"would be larger than the limit of {limit >> 10} KiB", folder / names[0])
    return written


def _replace(path: Path, data: bytes | None) -> None:
    """Write or delete a file. One that somebody's edit has broken is kept beside it."""
    if path.is_file():
        if path.stat().st_size == len(data or b"") and path.read_bytes() == data:
            return
        try:
            read_toml(path)
        except BadInput:
            files.keep_damaged(path, "{0.name}.damaged-{1}")
    if data is None:
        path.unlink(missing_ok=True)
    else:
        files.write_atomically(path, data)


@contextlib.contextmanager
def _scratch() -> Iterator[Path]:
    """A hidden folder in the store, for one job at a time. What a power cut left in it is cleared."""
    scratch = _root() / ".work"
    with files.locked(_root()):
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
