"""More tiles than fit: a page of them at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import Any

from companion.art.palette import NIGHT
from companion.art.picture import Picture
from companion.ui.theme import TOUCH
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, Tiles, row, sized, space
from companion.ui.widgets.text import Text


class Pages(Box):
    def __init__(self, makers: Sequence[Callable[[], Any]], per_page: int, **tiles: Any) -> None:
        """Each of `makers` builds one tile, when its page is shown."""
        super().__init__(vertical=True, gap=4)
        self._makers, self._per_page, self._tiles = makers, per_page, tiles
        self._count = max(1, ceil(len(makers) / per_page))
        self.turn_to(0)

    def turn_to(self, page: int) -> None:
        self.page = page % self._count
        makers = self._makers[self.page * self._per_page :][: self._per_page]
        self.hold(
            Tiles([make() for make in makers], **self._tiles), self._arrows() if self._count > 1 else None
        )

    def _arrows(self) -> Box:
        before = square("page-before", partial(self.turn_to, self.page - 1), "back")
        after = square("page-after", partial(self.turn_to, self.page + 1), "next")
        number = sized(Text(f"{self.page + 1} / {self._count}"), 80)
        return sized(row(space(), before, number, after, space()), height=TOUCH)


def card_grid(cards: dict[str, Picture], pick: Callable[[str], object]) -> Pages:
    """Every card as a button. Oblong cards carry words, so they get more room."""
    width, height = next(iter(cards.values())).mm if cards else (1, 1)
    makers = [
        partial(Button, f"card-{card}", partial(pick, card), picture, colour=NIGHT, pad=0)
        for card, picture in cards.items()
    ]
    if abs(width / height - 1) > 0.1:
        return Pages(makers, 15, shape=width / height, gap=4)
    return Pages(makers, 54 if len(makers) <= 54 else 40, gap=4, largest=110)
