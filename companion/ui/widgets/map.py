"""The board on the screen: it zooms to the move, and finds the cell under a finger."""

from collections.abc import Callable, Iterable
from math import dist
from typing import Any

from kivy.animation import Animation
from kivy.graphics import (
    Color,
    Ellipse,
    InstructionGroup,
    Line,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Rotate,
    RoundedRectangle,
    Scale,
    StencilPop,
    StencilPush,
    StencilUnUse,
    StencilUse,
    Translate,
)
from kivy.properties import NumericProperty

from companion.art.icons import ring
from companion.art.markers import faded
from companion.art.palette import INK
from companion.art.picture import Picture
from companion.art.scene import Scene, Sprite
from companion.engine.board import Board
from companion.ui.theme import TOUCH, rgba, u
from companion.ui.widgets.art import texture
from companion.ui.widgets.painting import Painted

_SHADE = 0.55
_LEAST_PIN = 40
_PIN_MM = 22
"""More room above a pin, so that its head is not cut off."""
_FEW = 20
"""More marks than this are drawn small, or they would hide the board."""


class MapView(Painted):
    name = "map"
    middle_x, middle_y, scale = NumericProperty(0), NumericProperty(0), NumericProperty(1)
    """The point of the board at the widget's centre, in millimetres, and pixels to the millimetre."""

    def __init__(
        self, board: Board, picture: Picture, on_cell: Callable[[str], object] | None = None, glide: float = 0
    ) -> None:
        super().__init__()
        self.board, self._on_cell, self._glide = board, on_cell, glide
        self._picture = faded(picture, board.markers)
        self.scene = Scene()
        self._whole = False
        self._focus: set[str] = set()
        self._turn: object = None
        self._close_up: str | None = None
        self._pieces = InstructionGroup()
        with self.canvas:
            StencilPush()
            self._window = RoundedRectangle(radius=[u(12)])
            StencilUse()
            PushMatrix()
            self._shift, self._zoom = Translate(), Scale()
            self._light = Color(1, 1, 1, 1)
            self._paper = Rectangle(pos=(0, -board.height), size=(board.width, board.height))
        self.canvas.add(self._pieces)
        with self.canvas:
            PopMatrix()
            StencilUnUse()
            self._window_again = RoundedRectangle(radius=[u(12)])
            StencilPop()
        self._placed = False
        self.bind(pos=self._moved, size=self._moved)
        self.bind(middle_x=self._aim, middle_y=self._aim, scale=self._aim)

    def show(self, scene: Scene, turn: object = None) -> None:
        """While `turn` stays the same the map holds still, unless it has more to take in."""
        same_turn = turn is not None and turn == self._turn
        focus = set() if scene.whole else {*scene.focus, *(self._focus if same_turn else ())}
        if focus != self._focus:
            self._whole = False
        if scene.marks != self.scene.marks:
            self._close_up = None
        if (scene, focus, turn) != (self.scene, self._focus, self._turn):
            self.scene, self._focus, self._turn = scene, focus, turn
            self.repaint()

    def toggle_zoom(self) -> None:
        self._whole, self._close_up = not self._whole, None
        self.repaint()

    def point_of(self, cell: str) -> tuple[float, float]:
        """Where a cell is in the window."""
        place = self.board.cells[cell]
        return (
            self.center_x + (place.x - self.middle_x) * self.scale,
            self.center_y - (place.y - self.middle_y) * self.scale,
        )

    def on_touch_down(self, touch: Any) -> bool:
        if self._on_cell is None or not self.collide_point(*touch.pos) or touch.is_mouse_scrolling:
            return False

        def distance(cell: str) -> float:
            return dist(self.point_of(cell), touch.pos)

        nearest, side = min(self.board.cells, key=distance), self.board.cell_mm * self.scale
        reach = u(TOUCH) / 2
        marked = sorted(
            {mark.cell for mark in self.scene.marks if distance(mark.cell) <= reach}, key=distance
        )
        if len(marked) > 1 and side < reach * 1.2 and not self._close_up:
            self._whole, self._close_up = False, marked[0]  # too small for a finger: zoom first
            self.repaint()
        elif marked or distance(nearest) <= max(reach, side):
            self._on_cell(marked[0] if marked else nearest)
        return True

    def _moved(self, *_changed: Any) -> None:
        self._placed = False

    def paint_afresh(self) -> None:
        if self.width < 10 or self.height < 10:
            return
        x, y, scale = self._framing()
        Animation.cancel_all(self)
        if self._glide and self._placed:
            Animation(middle_x=x, middle_y=y, scale=scale, duration=self._glide, t="in_out_quad").start(self)
        else:
            self.middle_x, self.middle_y, self.scale = x, y, scale
            self._aim()
        self._placed = True
        # Two drawings, near and far, take half the memory of one with mipmaps.
        far, near = (
            texture(self._picture, self.board.width * zoom) for zoom in (self._farthest(), self._closest())
        )
        self._paper.texture = near if self.board.width * scale > 1.3 * far.width else far
        self._light.rgb = (_SHADE,) * 3 if self.scene.lit else (1, 1, 1)
        self._pieces.clear()
        for instruction in self._drawing():
            self._pieces.add(instruction)

    def _closest(self) -> float:
        """The scale at which a cell is as large as a button."""
        return max(u(TOUCH) / self.board.cell_mm, self._farthest())

    def _farthest(self) -> float:
        return float(min(self.width / self.board.width, self.height / self.board.height))

    def _framing(self) -> tuple[float, float, float]:
        board = self.board
        focus = [self._close_up] if self._close_up else () if self._whole else self._focus
        if not focus:
            return board.width / 2, board.height / 2, self._farthest()
        # What is drawn well beside a cell, such as the building behind a door, is taken in with it.
        beside = [(one.cell, one.offset) for one in self.scene.standing if max(map(abs, one.offset)) > 1]
        spots = [(cell, offset) for cell, offset in beside if cell in focus] + [
            (cell, (0, 0)) for cell in focus
        ]
        xs = [board.cells[cell].x + right * board.cell_mm for cell, (right, _down) in spots]
        ys = [board.cells[cell].y + down * board.cell_mm for cell, (_right, down) in spots]
        ys += [
            board.cells[one.cell].y - _PIN_MM
            for one in self.scene.standing
            if one.pinned and one.cell in focus
        ]
        margin = board.cell_mm + 36
        scale = min(self.width / (max(xs) - min(xs) + margin), self.height / (max(ys) - min(ys) + margin))
        scale = max(min(scale, self._closest()), self._farthest())

        def within(middle: float, seen: float, whole: float) -> float:
            return whole / 2 if seen >= whole else min(max(middle, seen / 2), whole - seen / 2)

        return (
            within((min(xs) + max(xs)) / 2, self.width / scale, board.width),
            within((min(ys) + max(ys)) / 2, self.height / scale, board.height),
            scale,
        )

    def _aim(self, *_changed: Any) -> None:
        scale = self.scale
        self._shift.xy = (self.center_x - self.middle_x * scale, self.center_y + self.middle_y * scale)
        self._zoom.xyz = (scale, scale, 1)
        size = (min(self.width, self.board.width * scale), min(self.height, self.board.height * scale))
        for window in (self._window, self._window_again):
            window.pos, window.size = (self.center_x - size[0] / 2, self.center_y - size[1] / 2), size

    def _drawing(self) -> Iterable[Any]:
        """In millimetres, with y running up from the board's top edge."""
        side, cells = self.board.cell_mm, self.board.cells
        yield Color(1, 1, 1, 1)
        covered = {sprite.cell for sprite in self.scene.lying}
        marked = {mark.cell for mark in self.scene.marks}
        yield from map(self._spotlight, sorted({*self.scene.lit} - covered - marked))
        for sprite in self.scene.lying:
            yield from self._sprite(
                sprite, _SHADE if self.scene.lit and sprite.cell not in self.scene.lit else 1
            )
        for outline in (True, False):
            for trail in self.scene.trails:
                points = [part for cell in trail.cells for part in (cells[cell].x, -cells[cell].y)]
                yield Color(*rgba(INK if outline else trail.colour))
                width = side * 0.075 * trail.weight + outline * 1.2
                yield Line(points=points, width=width, cap_precision=6, joint_precision=6)
        for cell, colour in self.scene.marks:
            if cell in self.scene.lit and cell not in covered:  # what a square brings shows over its trail
                yield from (Color(1, 1, 1, 1), self._spotlight(cell))
            yield from self._sprite(
                Sprite(ring(colour), cell, 1.45 if len(self.scene.marks) <= _FEW else 0.6)
            )
        for sprite in self.scene.standing:
            yield from self._sprite(sprite)

    def _spotlight(self, cell: str) -> Ellipse:
        """The board's own picture of a cell, out of the shade."""
        board, paper = self.board, self._paper.texture
        side, per_mm = 1.15 * board.cell_mm, paper.width / board.width
        left, bottom = board.cells[cell].x - side / 2, -board.cells[cell].y - side / 2
        patch = paper.get_region(*(round(mm * per_mm) for mm in (left, board.height + bottom, side, side)))
        return Ellipse(texture=patch, pos=(left, bottom), size=(side, side), segments=24)

    def _sprite(self, sprite: Sprite, light: float = 1) -> Iterable[Any]:
        side, cell = self.board.cell_mm, self.board.cells[sprite.cell]
        x, y = cell.x + sprite.offset[0] * side, -cell.y - sprite.offset[1] * side
        least = u(_LEAST_PIN) / self._framing()[2] if sprite.pinned else 0
        stretch = max(side * sprite.size, least) / max(sprite.picture.mm)
        width, height = (mm * stretch for mm in sprite.picture.mm)
        if sprite.pinned:  # at the top edge it slides down, and is not cut off
            x = min(max(x, width / 2), self.board.width - width / 2)
            y = min(y + height / 2, -height / 2)
        drawn = texture(sprite.picture, width * self._closest())
        yield Color(light, light, light, sprite.opacity)
        if sprite.angle:
            yield from (PushMatrix(), Rotate(angle=-sprite.angle, origin=(x, y)))
        yield Rectangle(texture=drawn, pos=(x - width / 2, y - height / 2), size=(width, height))
        if sprite.angle:
            yield PopMatrix()
