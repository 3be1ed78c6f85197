"""The board's four corners, much enlarged, to be put right by hand."""

from typing import Any

import cv2
import numpy as np

from calibration.geometry import Array, Calibration
from companion.art.palette import LEAF, SUN
from companion.play.camera_setup import REACH_MM
from companion.ui import routes
from companion.ui.screen import Context, Screen
from companion.ui.screens.wizard_view import stroke
from companion.ui.theme import TOUCH, portrait, u
from companion.ui.widgets.art import Live, fitted
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import along, column, row, sized
from companion.ui.widgets.text import Text
from companion.words import _
from hardware.frames import Image

_SHOWN_MM = 36
_PIXELS = 256


class Loupe(Live):
    """One corner under a cross. The cross follows a drag from anywhere, so the finger does not hide it."""

    def __init__(self, name: str, frame: Image, found: Calibration, index: int, start: Array) -> None:
        super().__init__()
        self.name, self.corner = name, start
        self._found, self.centre = found, found.corners()[index]
        self._span = _SHOWN_MM * found.per_mm
        step = self._span / _PIXELS
        warp = np.c_[np.eye(2) * step, self.centre - step * (_PIXELS - 1) / 2]
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        self.show(cv2.warpAffine(frame, warp, (_PIXELS, _PIXELS), flags=flags))

    def put(self, corner: Array) -> None:
        home, wanted = self._found.unproject(np.array([self.centre, corner]))
        self.corner = self.centre + (corner - self.centre) * REACH_MM / max(REACH_MM, *np.abs(wanted - home))
        self.repaint()

    def paint(self) -> None:
        super().paint()
        x, y = self.center + (self.corner - self.centre) * (1, -1) * self._zoom
        with self.canvas:
            for across, up in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                near, far = u(6), u(34)
                stroke([x + across * near, y + up * near, x + across * far, y + up * far], SUN, 2)

    def on_touch_down(self, touch: Any) -> bool:
        if self.collide_point(*touch.pos):
            touch.grab(self)
            touch.ud[self] = (touch.pos, self.corner)
            return True
        return False

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        start, corner = touch.ud[self]
        self.put(corner + np.subtract(touch.pos, start) * (1, -1) / self._zoom)
        return True

    @property
    def _zoom(self) -> float:
        return fitted(self, 1, 1)[2] / self._span


class CornersScreen(Screen):
    name = "corners"

    def __init__(self, context: Context, route: routes.Corners) -> None:
        super().__init__(context, route)
        aim = route.aim
        assert aim.calibration and aim.frame is not None
        self._found, self._keep = aim.calibration, route.keep
        self.loupes = [
            Loupe(f"corner-{index}", aim.frame, aim.calibration, index, corner)
            for index, corner in enumerate(route.kept.corners())
        ]

    def build(self) -> list[Any]:
        downwards = sorted(self.loupes, key=lambda loupe: loupe.centre[1])
        rows = (sorted(pair, key=lambda loupe: loupe.centre[0]) for pair in (downwards[:2], downwards[2:]))
        side = 460 if portrait() else 396
        controls = column(
            Text(self._instruction(), 24),
            sized(Button("as-found", self._as_found, "undo", _("As I found them")), height=TOUCH + 8),
            sized(Button("save", self._save, "yes", _("Keep these corners"), colour=LEAF), height=TOUCH + 8),
        )
        grid = sized(column(*(row(*pair) for pair in rows)), side, side)
        return [self.heading("round-pushpin", _("Adjust the corners")), along(grid, controls)]

    def enter(self) -> None:
        self.devices.say(self._instruction())

    def _instruction(self) -> str:
        return _("Slide a finger on each picture, until its cross is on the corner of the board.")

    def _as_found(self) -> None:
        for loupe in self.loupes:
            loupe.put(loupe.centre)

    def _save(self) -> None:
        corners = np.array([loupe.corner for loupe in self.loupes])
        untouched = np.array_equal(corners, self._found.corners())
        self._keep(self._found if untouched else self._found.with_corners(corners))
        self.navigator.back()
