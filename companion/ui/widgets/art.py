"""Pictures on the screen: drawn ones, and the camera's."""

import io
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from kivy.core.image import Image as CoreImage
from kivy.graphics import Color, Line, PopMatrix, PushMatrix, Rectangle, Rotate
from kivy.graphics.texture import Texture
from kivy.properties import NumericProperty

from companion.art.icons import icon
from companion.art.picture import Picture
from companion.art.raster import png
from companion.ui.widgets.painting import Painted

if TYPE_CHECKING:
    from hardware.frames import Image

# A few widths only, so that one drawing serves many places. 2048 is a Pi 4's safe texture size.
_WIDTHS = (32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536, 2048)


def texture(picture: Picture, width: float) -> Any:
    # Stretching a large picture a little can spare half its memory.
    pixels = next((side for side in _WIDTHS if side * (1.2 if side > 512 else 1) >= width), _WIDTHS[-1])
    return (_small if pixels <= 128 else _medium if pixels <= 512 else _large)(picture, pixels)


def _load(picture: Picture, pixels: int) -> Any:
    return CoreImage(io.BytesIO(png(picture, pixels)), ext="png", nocache=True).texture


_small, _medium, _large = (lru_cache(kept)(_load) for kept in (300, 14, 2))


def forget_textures() -> None:
    """Free the cached textures when a game is over. What is on the screen stays."""
    for kept in (_small, _medium, _large):
        kept.cache_clear()


def fitted(widget: Any, width: float, height: float) -> tuple[float, float, float, float]:
    """The largest box of this shape at the widget's centre, as x, y, width and height."""
    scale = max(0, min(widget.width / width, widget.height / height))
    width, height = width * scale, height * scale
    return round(widget.center_x - width / 2), round(widget.center_y - height / 2), width, height


class Drawn(Painted):
    """A widget that paints its whole canvas anew when its place or its content has changed."""

    def paint_afresh(self) -> None:
        self.canvas.clear()
        if self.width >= 1 and self.height >= 1:
            self.paint()

    def paint(self) -> None:
        raise NotImplementedError


class Art(Drawn):
    """A picture, or the name of an icon, as large as fits."""

    angle = NumericProperty(0)
    zoom = NumericProperty(1)

    def __init__(self, picture: Picture | str, **layout: Any) -> None:
        super().__init__(**layout)
        self.picture = icon(picture) if isinstance(picture, str) else picture
        self.fbind("angle", self.repaint)
        self.fbind("zoom", self.repaint)

    def show(self, picture: Picture | str) -> None:
        picture = icon(picture) if isinstance(picture, str) else picture
        if picture != self.picture:
            self.picture = picture
            self.repaint()

    def paint(self) -> None:
        x, y, width, height = fitted(self, *self.picture.mm)
        drawn = texture(self.picture, width)
        shrink = (1 - self.zoom) / 2
        with self.canvas:
            PushMatrix()
            Rotate(angle=self.angle, origin=self.center)
            Color(1, 1, 1, 1)
            Rectangle(
                texture=drawn,
                pos=(x + width * shrink, y + height * shrink),
                size=(width * self.zoom, height * self.zoom),
            )
            PopMatrix()


class Live(Drawn):
    """A camera's frame, as large as fits."""

    def __init__(self, **layout: Any) -> None:
        super().__init__(**layout)
        self.frame_texture: Any = None

    def show(self, frame: "Image") -> None:
        height, width = frame.shape[:2]
        if self.frame_texture is None or tuple(self.frame_texture.size) != (width, height):
            self.frame_texture = Texture.create(size=(width, height), colorfmt="rgb")
            self.frame_texture.flip_vertical()
        # OpenGL ES has no BGR.
        self.frame_texture.blit_buffer(frame[:, :, 2::-1].tobytes(), colorfmt="rgb", bufferfmt="ubyte")
        self.repaint()

    def paint(self) -> None:
        if self.frame_texture is not None:
            x, y, width, height = fitted(self, *self.frame_texture.size)
            with self.canvas:
                Color(1, 1, 1, 1)
                Rectangle(texture=self.frame_texture, pos=(x, y), size=(width, height))


class Viewfinder(Live):
    """A frame with the place for the card marked on it."""

    def paint(self) -> None:
        super().paint()
        if self.frame_texture is not None:
            side = 0.7 * min(fitted(self, *self.frame_texture.size)[2:])
            with self.canvas:
                Color(1, 1, 1, 1)
                Line(
                    rounded_rectangle=(
                        self.center_x - side / 2,
                        self.center_y - side / 2,
                        side,
                        side,
                        side / 8,
                    ),
                    width=1.5,
                )
