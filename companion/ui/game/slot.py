"""A place on the screen that is built again only when what it shows has changed."""

from collections.abc import Callable
from typing import Any

from companion.ui.widgets.layout import Box


class Slot(Box):
    def __init__(self, vertical: bool = False) -> None:
        super().__init__(vertical=vertical)
        self._key: object = self

    def fill(self, key: object, build: Callable[[], list[Any]]) -> None:
        if key != self._key:
            self._key = key
            children = [child for child in build() if child is not None]
            # A widget that stays must not be taken out: a finger may be on it.
            if children != self.children[::-1]:
                self.hold(*children)
