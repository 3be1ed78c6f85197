"""The settings and the family, in memory and on a disk that may be full."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.engine.errors import BadInput
from companion.health.faults import Fault, storage_fault
from companion.storage import saves
from companion.storage import settings as stored
from companion.storage.family import Family, family_file, load_family, save_family
from companion.storage.transaction import recover


class Household:
    """A change takes effect at once. What cannot be written waits for `retry_saving`."""

    def __init__(self, **for_this_run: Any) -> None:
        recover()
        self._saved, problem = stored.salvage()
        self.settings = replace(self._saved, **for_this_run)
        self.problems: list[BadInput] = [problem] if problem else []
        """Mistakes in the family's files, to be shown once."""
        self.family = self._read_family()
        self._changes: dict[str, Any] = {}
        self._unsaved: dict[str, Callable[[], None]] = {}
        self._disk = Fault("storage", "")

    @property
    def is_new(self) -> bool:
        """True until the box knows a family."""
        return not family_file().exists() and not any(saves.every(saves.folder()))

    @property
    def fault(self) -> str | None:
        return self._disk.code if self._unsaved else None

    def read_again(self) -> dict[str, Any]:
        """Read the files again after a restore, and return the settings that it changed."""
        before, self._saved, self.family = self._saved, stored.salvage()[0], self._read_family()
        return {name: value for name, value in vars(self._saved).items() if value != getattr(before, name)}

    def remember_settings(self, **settings: Any) -> None:
        self._changes |= settings
        self._unsaved["settings"] = self._save_settings
        self.retry_saving()

    def remember_family(self) -> None:
        self._unsaved["family"] = lambda: save_family(self.family)
        self.retry_saving()

    def retry_saving(self) -> None:
        for name, save in list(self._unsaved.items()):
            try:
                save()
            except OSError as error:
                self._disk = storage_fault(error)
            else:
                del self._unsaved[name]

    def _save_settings(self) -> None:
        # From the file as it is now: an editor, or another copy of the app, may have changed it.
        stored.save(replace(stored.salvage()[0], **self._changes))
        self._changes.clear()

    def _read_family(self) -> Family:
        try:
            return load_family()
        except BadInput as problem:
            self.problems.append(problem)
            return Family()
