"""The large panel beside the map: the die, the card just read, and what the mover is after."""

from companion.games.presenter import Display
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.layout import Box, Plate, Tiles, column, row, weighted


def shape_of(display: Display) -> tuple[bool, bool, int]:
    return display.die is not None, display.card is not None, len(display.small)


class Stage(Plate):
    """Shows any display of the shape that it was made for."""

    def __init__(self, display: Display) -> None:
        self.die, self.card = (picture and Art(picture) for picture in (display.die, display.card))
        self._small = [Art(picture) for picture in display.small]
        if self.card and portrait():  # the stage is low and wide there
            content = row(self.die, weighted(self.card, 1.5), *(weighted(art, 0.7) for art in self._small))
        elif self.card:
            side = column(self.die, *self._small, gap=4) if self.die or self._small else None
            content = row(side, weighted(self.card, 2.2))
        else:
            small = weighted(Tiles(self._small, gap=4), 2.2 if portrait() else 0.77) if self._small else None
            content = Box(self.die, small, vertical=not portrait(), gap=6)
        super().__init__(content, colour=DUSK, pad=6)

    def show(self, display: Display) -> None:
        for art, picture in zip(
            (self.die, self.card, *self._small), (*display[:2], *display.small), strict=True
        ):
            if art and picture:
                art.show(picture)
