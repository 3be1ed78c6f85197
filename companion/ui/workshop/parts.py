"""Small parts of the workshop's screens."""

from collections.abc import Callable
from typing import Any

import numpy as np
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture

from companion.art.icons import tick
from companion.art.palette import PAPER
from companion.art.picture import Picture
from companion.ui.theme import GAP, TOUCH, portrait
from companion.ui.widgets.art import Art, Drawn, fitted
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, Plate, along, column, row, sized, weighted
from companion.ui.widgets.text import Text
from companion.words import _
from companion.workshop.own_edition import Review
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


def card_beside(face: Image | None) -> Drawn:
    """The card that a grid of choices is about."""
    return sized(photo_or(face), height=180) if portrait() else sized(photo_or(face), 170)


def notice(picture: Picture | str, words: str, points: float = 18, colour: str = PAPER) -> Plate:
    return Plate(sized(Art(picture), 36), Text(words, points, left=True), colour=colour, pad=6)


def verdict(words: str, *pictures: Any, colour: str = PAPER) -> Plate:
    return Plate(weighted(row(*pictures), 1.3), Text(words, 19), vertical=True, colour=colour, gap=4)


def readiness(review: Review | None) -> tuple[Any, str]:
    """A sign and a few words."""
    if review is None:
        return "hourglass-not-done", _("One moment…")
    if review.cards:
        return "construction", _("Not ready yet")
    if review.doubt:
        return "warning", _("Check the cards")
    return tick(), _("Ready, with its map") if review.mapped else _("Ready, with no map")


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
