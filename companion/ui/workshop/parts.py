"""Small parts of the workshop's screens."""

from collections.abc import Callable
from typing import Any

import numpy as np
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture

from companion.art.palette import PAPER
from companion.art.picture import Picture
from companion.ui.theme import GAP, TOUCH, portrait
from companion.ui.widgets.art import Art, Drawn, fitted
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, Plate, along, column, row, sized
from companion.ui.widgets.text import Text
from companion.workshop.pictures import at_most
from hardware.frames import Image

PANEL = 4 * TOUCH + 3 * GAP + 24
"""The width of the controls beside a picture."""


def texture_of(image: Image) -> Any:
    height, width, channels = image.shape
    layout = "rgba" if channels == 4 else "rgb"
    texture = Texture.create(size=(width, height), colorfmt=layout)
    texture.flip_vertical()
    pixels = np.asarray(image)[..., [2, 1, 0, 3][:channels]]
    texture.blit_buffer(pixels.tobytes(), colorfmt=layout, bufferfmt="ubyte")
    return texture


class Photo(Drawn):
    def __init__(self, image: Image) -> None:
        super().__init__()
        self._image = image

    def paint(self) -> None:
        x, y, width, height = fitted(self, *self._image.shape[1::-1])
        texture = texture_of(at_most(self._image, max(16, round(max(width, height)))))
        with self.canvas:
            Color(1, 1, 1, 1)
            Rectangle(texture=texture, pos=(x, y), size=(width, height))


def photo_or(image: Image | None, picture: Picture | str = "white-question-mark") -> Drawn:
    return Art(picture) if image is None else Photo(image)


def notice(picture: Picture | str, words: str, points: float = 18, colour: str = PAPER) -> Plate:
    return Plate(sized(Art(picture), 36), Text(words, points, left=True), colour=colour, pad=6)


def stepper(name: str, words: str, step: Callable[[int], object]) -> Box:
    less, more = (
        square(f"{name}-less", lambda: step(-1), "minus"),
        square(f"{name}-more", lambda: step(1), "plus"),
    )
    return sized(row(less, Text(words, 18), more), height=TOUCH)


def wide(name: str, action: Callable[[], object], picture: Picture | str, words: str, **look: Any) -> Button:
    return sized(Button(name, action, picture, words, points=17, pad=6, **look), height=TOUCH)


def beside(view: Any, *controls: Any, height: float = 300) -> Box:
    """A picture with its controls at its right, or `height` of them below it on an upright screen."""
    panel = column(*controls)
    return along(view, sized(panel, height=height) if portrait() else sized(panel, PANEL))
