"""Rows, columns and rounded panels. Sizes are in the theme's units."""

from collections.abc import Sequence
from math import ceil
from typing import Any, TypeVar

from kivy.graphics import Color, RoundedRectangle
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.layout import Layout
from kivy.uix.widget import Widget

from companion.art.palette import PAPER
from companion.ui.theme import GAP, portrait, rgba, u

Child = TypeVar("Child", bound=Widget)


def sized(widget: Child, width: float | None = None, height: float | None = None) -> Child:
    """Fix a width, a height or both. What is fixed is centred in its row or column."""
    if width is not None:
        widget.size_hint_x, widget.width = None, u(width)
    if height is not None:
        widget.size_hint_y, widget.height = None, u(height)
    widget.pos_hint = {"center_x": 0.5, "center_y": 0.5}
    return widget


def weighted(widget: Child, weight: float) -> Child:
    """Take this share of the free room, where an ordinary widget takes 1."""
    widget.size_hint = (weight, weight)
    widget.weight = weight
    return widget


def space() -> Widget:
    return Widget()


class Box(BoxLayout):
    """A row or a column. A child that is None is left out."""

    def __init__(self, *children: Any, vertical: bool = False, gap: float = GAP, pad: float = 0) -> None:
        super().__init__(orientation="vertical" if vertical else "horizontal", spacing=u(gap), padding=u(pad))
        self.hold(*children)

    def hold(self, *children: Any) -> None:
        """Replace what the box holds."""
        self.clear_widgets()
        for child in children:
            if child is None:
                continue
            if child.parent:
                child.parent.remove_widget(child)
            if hasattr(child, "weight"):
                along = child.weight
                child.size_hint = (1, along) if self.orientation == "vertical" else (along, 1)
            self.add_widget(child)


def row(*children: Any, gap: float = GAP, pad: float = 0) -> Box:
    return Box(*children, gap=gap, pad=pad)


def column(*children: Any, gap: float = GAP, pad: float = 0) -> Box:
    return Box(*children, vertical=True, gap=gap, pad=pad)


def along(*children: Any, gap: float = GAP) -> Box:
    """Along the window's longer side."""
    return Box(*children, vertical=portrait(), gap=gap)


class Plate(Box):
    """A box on a rounded panel, with an optional coloured edge."""

    def __init__(
        self,
        *children: Any,
        colour: str = PAPER,
        edge: str | None = None,
        vertical: bool = False,
        gap: float = GAP,
        pad: float = GAP,
    ) -> None:
        super().__init__(*children, vertical=vertical, gap=gap, pad=pad)
        self.colour = colour
        self._inset = u(4) if edge else 0
        with self.canvas.before:
            Color(*rgba(edge or colour))
            self._outer = RoundedRectangle(radius=[u(16)])
            Color(*rgba(colour))
            self._inner = RoundedRectangle(radius=[u(16) - self._inset])
        self.fbind("pos", self._follow)
        self.fbind("size", self._follow)

    def _follow(self, *_changed: Any) -> None:
        inset = self._inset
        self._outer.pos, self._outer.size = self.pos, self.size
        self._inner.pos = (self.x + inset, self.y + inset)
        self._inner.size = (self.width - 2 * inset, self.height - 2 * inset)


class Tiles(Layout):
    """Equal tiles, as large as fit. `shape` is a tile's width over its height."""

    def __init__(
        self,
        tiles: Sequence[Any],
        shape: float = 1,
        largest: float = 400,
        gap: float = GAP,
        at_top: bool = False,
    ) -> None:
        super().__init__()
        self._at_top = at_top
        self._shape, self._largest, self._gap = shape, u(largest), u(gap)
        for tile in tiles:
            self.add_widget(tile)
        self.fbind("pos", self._trigger_layout)
        self.fbind("size", self._trigger_layout)

    def do_layout(self, *_elapsed: Any) -> None:
        tiles, gap = self.children[::-1], self._gap
        if not tiles:
            return

        def room(columns: int) -> tuple[float, float]:
            rows = ceil(len(tiles) / columns)
            return (self.width + gap) / columns - gap, (self.height + gap) / rows - gap

        def tile_height(columns: int) -> float:
            return min(room(columns)[0] / self._shape, room(columns)[1], self._largest)

        rows = ceil(len(tiles) / max(range(len(tiles), 0, -1), key=tile_height))
        columns = ceil(len(tiles) / rows)
        height = max(1, int(tile_height(columns)))
        width = int(height * self._shape)
        top = self.top if self._at_top else self.center_y + (rows * (height + gap) - gap) / 2
        for index, tile in enumerate(tiles):
            line, place = divmod(index, columns)
            in_line = min(columns, len(tiles) - line * columns)
            left = self.center_x - (in_line * (width + gap) - gap) / 2
            tile.size = (width, height)
            tile.pos = (round(left + place * (width + gap)), round(top - line * (height + gap) - height))
