"""The union of two folders of a family's own editions.

An edition has no id. Two folders hold the same one if they have the same name and most of the same pictures.
"""

import re
from pathlib import Path
from typing import NamedTuple

from companion.engine.edition import DECK_FILE
from companion.storage import files, folders
from companion.storage.transaction import Transaction

_RESTORED = ".restored"
"""This file marks a folder that a restore made, and that a later restore may therefore rename."""


class Boxes(NamedTuple):
    added: int
    theirs: dict[str, str]
    ours: dict[str, str]
    """Where each folder of that side will be, by where its line-ups have it."""


class _Box(NamedTuple):
    folder: Path
    checksums: dict[str, str]
    """By file, without the deck, which learns in play and is rewritten by new releases."""
    changed: int
    checksum: str

    @classmethod
    def read(cls, folder: Path) -> "_Box":
        paths = {
            path.relative_to(folder).as_posix(): path for path in folder.rglob("[!.]*") if path.is_file()
        }
        checksums = {name: files.checksum(path) for name, path in paths.items() if name != DECK_FILE}
        changed = max((path.stat().st_mtime_ns for path in paths.values()), default=0)
        return cls(folder, checksums, changed, files.checksum(folder))

    @property
    def name(self) -> str:
        return re.sub(r"-[0-9a-f]{8}$", "", self.folder.name)

    @property
    def long_name(self) -> str:
        return f"{self.name}-{self.checksum[:8]}"

    @property
    def was_restored(self) -> bool:
        return (self.folder / _RESTORED).exists()

    def is_same_as(self, other: "_Box") -> bool:
        one, two = (
            {its for name, its in box.checksums.items() if ".toml" not in name} for box in (self, other)
        )
        shared = 2 * len(one & two) > min(len(one), len(two))
        return self.name == other.name and (shared or self.checksums == other.checksums)


def add_boxes(folder: Path, changes: Transaction) -> Boxes:
    root, added, theirs_moved, ours_moved = folders.home() / "editions", 0, {}, {}
    theirs = [_Box.read(path) for path in sorted(folder.glob("[!.]*/"))]
    ours = [_Box.read(path) for path in sorted(root.glob("[!.]*/"))] if theirs else []
    holders = {box.folder.name: box for box in ours}
    for box in theirs:
        name = box.folder.name
        if same := next((one for one in ours if one.is_same_as(box)), None):
            ours.remove(same)
            name = next(name for name, holder in holders.items() if holder is same)
            _keep_the_later(same, box, root / name, changes)
        else:
            added += 1
            (box.folder / _RESTORED).touch()
            holder = holders.get(name)
            if holder and holder in ours and holder.was_restored and box.checksum < holder.checksum:
                # Of two restored boxes with one name, the same one gets it whichever came first.
                holders[holder.long_name] = holder
                changes.copy(holder.folder, root / holder.long_name)
                ours_moved[str(holder.folder.absolute())] = str(root.absolute() / holder.long_name)
            elif holder:
                name = box.long_name
            holders[name] = box
            changes.put(box.folder, root / name)
        theirs_moved[str(root.absolute() / box.folder.name)] = str(root.absolute() / name)
    return Boxes(added, theirs_moved, ours_moved)


def _keep_the_later(ours: _Box, theirs: _Box, place: Path, changes: Transaction) -> None:
    """Keep the newer edition. The older is put aside and not deleted, as a Pi's clock may be wrong."""
    earlier, later = sorted((theirs, ours), key=lambda box: (box.changed, box.checksum))
    if later is theirs and theirs.checksum != ours.checksum:
        if ours.was_restored:
            (theirs.folder / _RESTORED).touch()
        changes.put(theirs.folder, place)
    aside = folders.home() / "earlier-editions" / earlier.long_name
    if earlier.checksums != later.checksums and not aside.exists():
        for path in earlier.folder.rglob("[!.]*"):
            if path.is_file():
                changes.copy(path, aside / path.relative_to(earlier.folder))
