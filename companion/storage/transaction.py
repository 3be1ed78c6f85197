"""Many changes to the family's folder, of which all are made or none, even if the power is cut."""

import contextlib
import itertools
import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from companion.storage import files, folders

_SCRATCH, _PLAN = ".restore", "plan.json"


class Transaction:
    """Collects the changes. The family's folder stays as it is until the `with` block ends."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self._numbers = itertools.count()
        self._out: dict[Path, Path] = {}
        self._in: dict[Path, Path] = {}

    def spare(self) -> Path:
        """A free name in the scratch folder."""
        return self.scratch / f"spare-{next(self._numbers)}"

    def put(self, new: Path, place: Path) -> None:
        """Move a file or a folder out of the scratch folder, in place of whatever is there."""
        if os.path.lexists(place):
            self.remove(place)
        self._in[place] = new

    def write(self, place: Path, data: bytes) -> None:
        (new := self.spare()).write_bytes(data)
        self.put(new, place)

    def copy(self, ours: Path, place: Path) -> None:
        new = self.spare()
        if ours.is_dir():
            shutil.copytree(ours, new)
        else:
            shutil.copy2(ours, new)
        self.put(new, place)

    def remove(self, place: Path) -> None:
        self._out.setdefault(place, self.spare())

    def commit(self) -> None:
        home, plan = self.scratch.parent, self.scratch / _PLAN
        moves = [*self._out.items(), *((new, place) for place, new in self._in.items())]
        named = [[str(path.relative_to(home)) for path in move] for move in moves]
        for new in self._in.values():
            for path in (new, *new.rglob("*")):
                files.sync(path)
        files.write_atomically(plan, json.dumps(named).encode())
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
        for folder in {home, *(path.parent for move in moves for path in move)}:
            with contextlib.suppress(FileNotFoundError):  # it was itself moved
                files.sync(folder)
        plan.unlink()
        files.sync(self.scratch)


@contextlib.contextmanager
def transaction() -> Iterator[Transaction]:
    scratch = folders.home() / _SCRATCH
    with files.locked(scratch.parent):
        _roll_back(scratch)
        scratch.mkdir()
        try:
            yield (changes := Transaction(scratch))
            changes.commit()
        finally:
            _roll_back(scratch)


def recover() -> None:
    """Undo what a power cut left half done. Call it before the folder is read."""
    scratch = folders.home() / _SCRATCH
    if scratch.exists():
        with contextlib.suppress(OSError), files.locked(scratch.parent):
            _roll_back(scratch)


def _roll_back(scratch: Path) -> None:
    home, plan = scratch.parent, scratch / _PLAN
    if plan.exists():
        moves = json.loads(plan.read_bytes())
        for source, target in reversed(moves):
            if os.path.lexists(home / target) and not os.path.lexists(home / source):
                (home / target).rename(home / source)
                files.sync((home / source).parent)
        plan.unlink()
    shutil.rmtree(scratch, ignore_errors=True)
