"""A saved game's own copy of its box's pictures and deck, so that the box can change or go.

Games that were begun with the same pictures share one copy, which is named by their fingerprint.
"""

import contextlib
import glob
import hashlib
import json
import re
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from companion.engine.edition import DECK_FILE, Edition
from companion.engine.errors import BadInput
from companion.storage import files, folders, saves
from companion.storage.edition_files import find_file, picture_names
from companion.storage.logformat import Header, read_log

_HEAD = re.compile(rb'\{"format":(?:(1)|\d+,"game":"[^"]*","pictures":"([\w-]*)"),')


def fingerprint(edition: Edition) -> str:
    digest = hashlib.blake2b(digest_size=12)
    for name in picture_names(edition):
        digest.update(json.dumps(name).encode())
        with contextlib.suppress(OSError):
            if path := find_file(edition.folder, name):
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def name_of(header: Header) -> str:
    """The name of a game's copy: its fingerprint or, in format 1, one derived from the saved edition."""
    edition = header.setup.edition
    said = json.dumps([str(edition.folder), picture_names(edition)]).encode()
    return header.pictures or f"old-{hashlib.blake2b(said, digest_size=12).hexdigest()}"


def keep(header: Header) -> None:
    """Copy what the game's box holds now, unless that has been done. A full disk does not stop a game."""
    edition, copy = header.setup.edition, root() / name_of(header)
    if header.bundled or not edition.folder.is_dir():
        return
    with contextlib.suppress(OSError), files.locked(root()):
        if not copy.exists():
            draft = root() / ".part"
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            for name in picture_names(edition):
                if path := find_file(edition.folder, name):
                    inside = path.resolve().relative_to(edition.folder.resolve())
                    files.write_atomically(draft / inside, path.read_bytes())
            draft.rename(copy)
        if (deck := find_file(edition.folder, DECK_FILE)) and _is_unchanged(edition, copy):
            kept, data = copy / DECK_FILE, deck.read_bytes()
            if not kept.exists() or kept.read_bytes() != data:
                files.write_atomically(kept, data)


def edition_of(header: Header) -> Edition:
    """A saved game's edition: the original if its pictures are unchanged, or else the game's own copy.

    The original is preferred because its deck goes on learning.
    """
    edition, copy = header.setup.edition, root() / name_of(header)
    if copy.is_dir():
        # A restore may have brought the box to another folder, under a longer name.
        moved = (folders.home() / "editions").glob(f"{glob.escape(edition.folder.name)}*")
        places = (replace(edition, folder=place) for place in (edition.folder, *sorted(moved)))
        return next((one for one in places if _is_unchanged(one, copy)), replace(edition, folder=copy))
    known = header.pictures and not header.pictures.startswith("old-")
    return replace(edition, folder=copy) if known and fingerprint(edition) != header.pictures else edition


def keep_for_old_games() -> None:
    for path, name in _copies_in_use(saves.unfinished()):
        if name is None:
            with contextlib.suppress(BadInput):
                keep(read_log(path).header)


def prune() -> None:
    """Delete the copies that no game needs, even for the album. An unreadable game may need any."""
    if not root().is_dir():
        return
    with contextlib.suppress(BadInput, OSError), files.locked(root()):
        games = (path for path in saves.every(saves.folder()) if path.stat().st_size)
        used = {name or name_of(read_log(path, before=2).header) for path, name in _copies_in_use(games)}
        for copy in root().iterdir():
            if copy.name not in used:
                shutil.rmtree(copy)


def root() -> Path:
    return saves.folder() / "pictures"


def _is_unchanged(edition: Edition, copy: Path) -> bool:
    return fingerprint(edition) == fingerprint(replace(edition, folder=copy))


def _copies_in_use(games: Iterable[Path]) -> Iterator[tuple[Path, str | None]]:
    """The copy that each game uses, from its first bytes. None means that its whole header must be read."""
    for path in games:
        head = b""
        with contextlib.suppress(OSError), path.open("rb") as file:
            head = file.read(4096)
        found = _HEAD.match(head)
        if not (found and b',"folder":null,"bundled":"' in head):
            yield path, found[2].decode() if found and found[2] else None
