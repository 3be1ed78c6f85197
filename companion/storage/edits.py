"""What the parent has said about the children and the games, as records that are only ever added to.

Two lists of edits merge by their union, so the order of restores makes no difference.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

Value = bool | int | str | None


class Edit(NamedTuple):
    number: int
    """Higher than that of every edit known when it was made. It stands in for a clock, which a Pi lacks."""
    kind: str
    """`child` or `game`."""
    id: str
    key: str
    value: Value


class Edits:
    """The parent's edits. For each key of a child or a game, the edit with the highest number applies."""

    def __init__(self, edits: Iterable[Edit] = ()) -> None:
        self._all: list[Edit] = []
        self._current: dict[str, dict[str, dict[str, Value]]] = {}
        self.extend(edits)

    def __iter__(self) -> Iterator[Edit]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Edits) and self._all == other._all

    def extend(self, edits: Iterable[Edit]) -> None:
        self._all = sorted({*self._all, *edits}, key=lambda edit: (*edit[:4], json.dumps(edit.value)))
        current: dict[str, dict[str, dict[str, Value]]] = {}
        for edit in self._all:
            current.setdefault(edit.kind, {}).setdefault(edit.id, {})[edit.key] = edit.value
        self._current = current

    def add(self, kind: str, subject: str, values: Mapping[str, Value]) -> None:
        number, now = self._all[-1].number + 1 if self._all else 1, self.about(kind).get(subject, {})
        changed = {key: value for key, value in values.items() if now.get(key) != value}
        self.extend(Edit(number, kind, subject, key, value) for key, value in changed.items())

    def about(self, kind: str) -> Mapping[str, Mapping[str, Value]]:
        """The current values, by id and key. The ids are in the order in which they first appeared."""
        return self._current.get(kind, {})

    def latest(self) -> list[tuple[Edit, Value]]:
        """The edits that apply now, newest first, each with the value that it replaced."""
        found: dict[tuple[str, str, str], tuple[Edit, Value]] = {}
        for edit in self._all:
            before = found.pop((edit.kind, edit.id, edit.key), None)
            found[edit.kind, edit.id, edit.key] = edit, before and before[0].value
        return list(reversed(found.values()))
