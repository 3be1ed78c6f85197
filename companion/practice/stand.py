"""A board under the practice camera, with the mistakes that people make when they put up a stand."""

from collections.abc import Callable
from functools import cached_property

import cv2
import numpy as np

from companion.art.picture import EditionArt
from companion.engine.board import Board
from companion.practice.camera import PracticeCamera
from companion.practice.overhead import OverheadRig
from hardware.frames import Image

_FRAMES = 12


def _moved(frame: Image, scale: float, down: float) -> Image:
    height, width = frame.shape[:2]
    warp = cv2.getRotationMatrix2D((width / 2, height / 2), 0, scale)
    warp[1, 2] += down * height
    return cv2.warpAffine(frame, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _glaring(frame: Image) -> Image:
    height, width = frame.shape[:2]
    spot = np.zeros((height // 10, width // 10, 3), np.uint8)
    cv2.circle(spot, (width // 19, height // 22), height // 70, (255, 255, 255), -1)
    return cv2.add(frame, cv2.resize(cv2.GaussianBlur(spot, (0, 0), 3), (width, height)))


MISTAKES: dict[str, Callable[[Image], Image]] = {
    "good": lambda frame: frame,
    "too-far": lambda frame: _moved(frame, 0.6, 0),
    "cut-off": lambda frame: _moved(frame, 1, 0.2),
    "too-dark": lambda frame: cv2.convertScaleAbs(frame, alpha=0.22),
    "glare": _glaring,
    "blurred": lambda frame: cv2.GaussianBlur(frame, (0, 0), 3.6),
}
"""What each does to the picture. The wizard is never told which one is being made."""


class PracticeStand:
    def __init__(self, board: Board, art: Callable[[], EditionArt]) -> None:
        """`art` is called on the camera's thread."""
        self.camera = PracticeCamera()
        self._board, self._make_art = board, art
        self._mistake = 0

    def frame(self, mistake: str = "good") -> Image:
        layout = dict.fromkeys(self._art.cells, "down") if "down" in self._art.things else {}
        return MISTAKES[mistake](self._rig.frame(layout, {}))

    def film(self) -> None:
        mistake = list(MISTAKES)[self._mistake]
        self.camera.point_at(lambda: self.frame(mistake), _FRAMES)

    def next_mistake(self) -> None:
        self._mistake = (self._mistake + 1) % len(MISTAKES)
        self.film()

    @cached_property
    def _art(self) -> EditionArt:
        return self._make_art()

    @cached_property
    def _rig(self) -> OverheadRig:
        return OverheadRig(self._board, self._art)
