"""A place on the screen that is built again only when what it shows has changed."""

from collections.abc import Callable, Hashable
from typing import Any

from companion.ui.widgets.layout import Box


class Slot(Box):
    def __init__(self, vertical: bool = False, kept: int = 12) -> None:
        super().__init__(vertical=vertical)
        self._key: object = self
        self._most = kept
        self._kept: dict[Hashable, list[Any]] = {}

    def fill(self, key: object, build: Callable[[], list[Any]]) -> None:
        if key != self._key:
            self._key = key
            children = [child for child in build() if child is not None]
            # A widget that stays must not be taken out: a finger may be on it.
            if children != self.children[::-1]:
                self.hold(*children)

    def recall(self, key: Hashable, build: Callable[[], list[Any]]) -> None:
        """Like `fill`, but keeps the widgets for reuse, because making widgets is Kivy's slowest work."""

        def kept_or_new() -> list[Any]:
            self._kept[key] = self._kept.pop(key, []) or build()
            if len(self._kept) > self._most:
                del self._kept[next(iter(self._kept))]
            return self._kept[key]

        self.fill(key, kept_or_new)
