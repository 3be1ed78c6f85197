"""From the camera to a flat picture of the bare board, of known size."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import dist
from typing import Any

from kivy.graphics import Color, Ellipse

from calibration.straighten import straighten
from companion.art.palette import LEAF, PAPER, SUN
from companion.engine.board import Board
from companion.practice.practice_box_table import PracticeBoxTable
from companion.ui.routes import Confirm
from companion.ui.screen import Context
from companion.ui.theme import TOUCH, rgba, u
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import square
from companion.ui.widgets.layout import Plate, sized
from companion.ui.widgets.text import Text
from companion.ui.workshop import routes
from companion.ui.workshop.camera import CameraScreen
from companion.ui.workshop.parts import beside, stepper, verdict, wide
from companion.ui.workshop.screen import WorkshopScreen
from companion.ui.workshop.viewer import Viewer, zoom_buttons
from companion.words import _
from companion.workshop.guesses import board_corners
from companion.workshop.pictures import at_most, brightened, turned
from companion.workshop.tracing import Point, resized
from hardware.frames import Image

_USUAL_MM, _STEP_MM, _LONGEST_MM, _SHORTEST_MM = 500, 20, 1200, 200
_NARROWEST = 0.25


class BoardPhotoScreen(CameraScreen):
    name = "board-photo"
    picture = "world-map"

    def title(self) -> str:
        return _("The bare board")

    def panel(self) -> list[Any]:
        words = _("Take every card and piece off the board. All four corners must be in the picture.")
        return [Plate(sized(Art("world-map"), height=90), Text(words, 20), vertical=True)]

    def arrange(self, practice: PracticeBoxTable) -> None:
        practice.lay_board()

    def take(self, frame: Image) -> None:
        self.navigator.open(routes.Corners(self.workshop, self.own, frame))


class CornersView(Viewer):
    margin = 14

    def __init__(self, frame: Image) -> None:
        super().__init__(at_most(frame, 2000), (frame.shape[1], frame.shape[0]))
        self.corners = board_corners(frame)
        self._held = 0

    def paint_marks(self) -> None:
        spots = [self.spot(corner) for corner in self.corners]
        self.stroke(spots, SUN, 2.5, close=True)
        for x, y in spots:
            for radius, opacity in ((u(22), 0.45), (u(5), 1)):
                Color(*rgba(SUN, opacity))
                Ellipse(pos=(x - radius, y - radius), size=(2 * radius, 2 * radius))

    def grab(self, point: Point) -> bool:
        self._held = min(range(4), key=lambda corner: dist(self.corners[corner], point))
        return dist(self.corners[self._held], point) * self.scale < u(TOUCH)

    def drag(self, start: Point, end: Point) -> None:
        """The corner moves with the finger but does not jump under it, where it would be hidden."""
        moved = zip(self.corners[self._held], start, end, self.extent, strict=True)
        x, y = (min(max(now + to - since, 0), limit) for now, since, to, limit in moved)
        self.corners[self._held] = (x, y)
        self.repaint()


class CornersScreen(WorkshopScreen):
    name = "corners"

    def __init__(self, context: Context, route: routes.Corners) -> None:
        super().__init__(context, route)
        self._frame, self.view = route.frame, CornersView(route.frame)
        self._crossed = False

    def build(self) -> list[Any]:
        words = _("Drag the four dots onto the board's corners.")
        if self._crossed:
            words = _("These dots make no board. Put one on each corner.")
        advice = verdict(words, Art("backhand-index-pointing-up"), colour=SUN if self._crossed else PAPER)
        return [
            self.heading("world-map", _("The corners"), *zoom_buttons(self.view)),
            beside(
                self.view,
                advice,
                wide("done", self._done, "yes", _("That is right"), colour=LEAF),
                height=220,
            ),
        ]

    def _done(self) -> None:
        try:
            photo = brightened(straighten(self._frame, self.view.corners))
            self._crossed = min(photo.shape[:2]) < max(64, _NARROWEST * max(photo.shape[:2]))
        except ValueError:
            self._crossed = True
        if self._crossed:
            self.refresh()
        else:
            self.navigator.open(routes.Measure(self.workshop, self.own, photo))


class SampleView(Viewer):
    """A square of one cell's size, to lay over a printed cell. Cells that are traced already show too."""

    def __init__(self, photo: Image, board: Board) -> None:
        super().__init__(photo, (1, photo.shape[0] / photo.shape[1]))
        self.board = board
        self._sample = (0.5, self.extent[1] / 2)

    def paint_marks(self) -> None:
        board, (x, y) = self.board, self.spot(self._sample)
        Color(*rgba(LEAF))
        for cell in board.cells.values():
            left, bottom = self.spot((cell.x / board.width, cell.y / board.width))
            Ellipse(pos=(left - u(4), bottom - u(4)), size=(u(8), u(8)))
        half = board.cell_mm / board.width * self.scale / 2
        self.stroke(
            [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)],
            SUN,
            3,
            True,
        )

    def tapped(self, point: Point) -> None:
        self._sample = min(max(point[0], 0), 1), min(max(point[1], 0), self.extent[1])
        self.repaint()

    def grab(self, point: Point) -> bool:
        return self.zoom == 1 or dist(point, self._sample) * self.scale < u(TOUCH)

    def drag(self, start: Point, end: Point) -> None:
        self.tapped((self._sample[0] + end[0] - start[0], self._sample[1] + end[1] - start[1]))


class MeasureScreen(WorkshopScreen):
    name = "measure"

    def __init__(self, context: Context, route: routes.Measure) -> None:
        super().__init__(context, route)
        self._new, board = route.new, self.own.board
        self._show(route.photo, board or Board(_USUAL_MM, _USUAL_MM, _STEP_MM, {}))
        if board is None:
            self.view.board = replace(self.view.board, cell_mm=self.game.teaching.cell_mm)

    def build(self) -> list[Any]:
        board = self.view.board
        longest = _("Longer side\n{cm} cm").format(cm=round(max(board.width, board.height) / 10))
        side = _("Yellow square\n{mm} mm").format(mm=round(board.cell_mm))
        tools = [square("turn", self._turn, "again")]
        if not self._new:
            retake = square("retake", self.link(routes.BoardPhoto), "camera")
            tools = [retake, square("remove", self._ask_to_remove, "wastebasket")]
        controls = (
            stepper("board", longest, self._stretch),
            Plate(Text(_(self.game.teaching.cell), 19)),
            stepper("cell", side, self._grow),
            wide("done", self._done, "yes", _("That is right"), colour=LEAF),
        )
        heading = self.heading("straight-ruler", _("The size"), *tools, *zoom_buttons(self.view))
        return [heading, beside(self.view, *controls, height=260)]

    def _show(self, photo: Image, board: Board) -> None:
        self._photo = photo
        self.view = SampleView(photo, self._sized(board, max(board.width, board.height)))

    def _sized(self, board: Board, longest: float) -> Board:
        shape = self._photo.shape[1::-1]
        longest = min(max(longest, _SHORTEST_MM), _LONGEST_MM)
        return resized(board, *(max(50, round(longest * side / max(shape))) for side in shape))

    def _change(self, board: Board) -> None:
        self.view.board = board
        self.view.repaint()
        self.refresh()

    def _stretch(self, step: int) -> None:
        board = self.view.board
        self._change(self._sized(board, max(board.width, board.height) + step * _STEP_MM))

    def _grow(self, step: int) -> None:
        board = self.view.board
        self._change(replace(board, cell_mm=min(max(round(board.cell_mm) + 2 * step, 8), 150)))

    def _turn(self) -> None:
        self._show(turned(self._photo), self.view.board)
        self.refresh()

    def _ask_to_remove(self) -> None:
        def remove() -> None:
            self.navigator.back_to(routes.Edition)
            self.workshop.wait_for(self.own.remove_board)

        detail = _("The cards stay, and the box plays with no map.")
        self.navigator.open(Confirm("wastebasket", _("Throw this map away?"), remove, detail))

    def _done(self) -> None:
        def trace(_saved: object) -> None:
            self.navigator.back_to(routes.Edition)
            self.navigator.open(routes.Trace(self.workshop, self.own, self._photo))

        own, board = self.own, self.view.board
        save: Callable[[], object] = (
            partial(own.set_photo, self._photo, board) if self._new else partial(own.set_board, board)
        )
        self.workshop.wait_for(save, trace)
