"""Text that fits its place. It is never read as markup."""

import re
from functools import cache, lru_cache
from typing import Any

from kivy.core.text import Label
from kivy.graphics import Color, Rectangle

from companion.art.icons import icon
from companion.art.picture import FONTS
from companion.play.names import NAME_EMOJI, is_drawable
from companion.ui.theme import ink_on, rgba, u
from companion.ui.widgets.art import Drawn, texture

SMALLEST = 12
_LEADING = 1.22
_EMOJI = re.compile(f"([{''.join(NAME_EMOJI)}])")


@cache
def _font(pixels: int, bold: bool) -> Any:
    return Label(font_size=pixels, font_name=str(FONTS["bold" if bold else "regular"]))


@lru_cache(4096)
def _width(text: str, pixels: int, bold: bool) -> int:
    runs = [run for run in _EMOJI.split(text) if run]
    return sum(pixels if run in NAME_EMOJI else _font(pixels, bold).get_extents(run)[0] for run in runs)


@lru_cache(128)
def _lettering(text: str, pixels: int, bold: bool) -> tuple[Any, Any]:
    # The texture is filled on first use, from a label that has to live until then.
    label = Label(text=text, font_size=pixels, font_name=str(FONTS["bold" if bold else "regular"]))
    label.refresh()
    return label.texture, label


def _wrap(text: str, width: float, pixels: int, bold: bool) -> list[str]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        # A path may break after a slash. Each word keeps the space before it.
        first, *words = re.split(r"(?= )|(?<=\w/)(?=\S)", re.sub(r" ([!?:;»])", "\u00a0\\1", paragraph))
        lines.append(first)
        for word in words:
            if _width(lines[-1] + word, pixels, bold) <= width:
                lines[-1] += word
            else:
                lines.append(word.removeprefix(" "))
    return lines


def _shorten(line: str, width: float, pixels: int, bold: bool) -> str:
    while len(line) > 1 and _width(line, pixels, bold) > width:
        line = line.removesuffix("…")[:-1].rstrip() + "…"
    return line


class Text(Drawn):
    """Wraps, then shrinks, then shortens. Its colour is the one that reads best on what lies behind."""

    def __init__(
        self, text: str, points: float = 20, bold: bool = True, left: bool = False, **layout: Any
    ) -> None:
        super().__init__(**layout)
        self.points, self.bold, self.left = points, bold, left
        self.shortened = False
        self.show(text)

    def show(self, text: str) -> None:
        self.text = "".join(filter(is_drawable, text))
        self.repaint()

    @property
    def background(self) -> str:
        widget = self.parent
        while widget is not None and not getattr(widget, "colour", None):
            widget = None if widget.parent is widget else widget.parent
        return str(widget.colour) if widget else "#ffffff"

    def paint(self) -> None:
        pixels, lines = self._fit()
        leading = pixels * _LEADING
        middle = self.center_y + leading * (len(lines) - 1) / 2
        for line in lines:
            x = self.x if self.left else self.center_x - _width(line, pixels, self.bold) / 2
            for run in filter(None, _EMOJI.split(line)):
                self._paint_run(run, round(x), middle, pixels)
                x += _width(run, pixels, self.bold)
            middle -= leading

    def _paint_run(self, run: str, x: int, middle: float, pixels: int) -> None:
        if run in NAME_EMOJI:
            drawn, size, colour = texture(icon(NAME_EMOJI[run]), pixels), (pixels, pixels), "#ffffff"
        else:
            drawn = _lettering(run, pixels, self.bold)[0]
            size, colour = drawn.size, ink_on(self.background)
            middle += pixels * 0.06  # Andika leaves more room above its letters than below
        with self.canvas:
            Color(*rgba(colour))
            Rectangle(texture=drawn, pos=(x, round(middle - size[1] / 2)), size=size)

    def _fit(self) -> tuple[int, list[str]]:
        points = self.points
        while True:
            pixels = max(6, int(u(points)))
            lines = _wrap(self.text, self.width, pixels, self.bold)
            room = max(1, int(self.height / (pixels * _LEADING)))
            narrow = all(_width(line, pixels, self.bold) <= self.width for line in lines)
            self.shortened = not (narrow and len(lines) <= room)
            if points <= SMALLEST or not (self.shortened or pixels > self.height):
                break
            points = max(SMALLEST, points - (2 if points > 20 else 1))
        lines[room - 1 :] = [" ".join(lines[room - 1 :])] if len(lines) >= room else []
        return pixels, [_shorten(line, self.width, pixels, self.bold) for line in lines]
