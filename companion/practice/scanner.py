"""A drawn scanner: a card held up to a camera, in fingers, before a cluttered room."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.art.picture import EditionArt
from companion.art.raster import pixels
from hardware.frames import Image

_FACE_PIXELS = 480
_MARGIN = 0.7
"""The room around a face in which the hand is drawn, as a share of the card's shorter side."""
_SLEEVE = (150, 95, 60)
_SKINS = ((150, 180, 232), (112, 150, 208), (78, 112, 165), (48, 68, 106))


class Hold(NamedTuple):
    """How a card is held. Places and the card's height are shares of the frame; angles are degrees."""

    x: float = 0.5
    y: float = 0.5
    height: float = 0.55
    turn: float = 0
    tilt: float = 0
    tilt_axis: float = 0
    fingers: int = 1
    blur: float = 0
    """In pixels."""


class Room:
    """A background, its light and its camera's noise, all made once so that a frame is quick."""

    def __init__(self, seed: int, size: tuple[int, int], dim: float = 0.9, warmth: float = 0.1) -> None:
        self.size = size
        self._random = random = np.random.default_rng(seed)
        self._background = _clutter(random, size)
        self._skin = _SKINS[random.integers(len(_SKINS))]
        lamp = random.uniform(0.72, 1, (3, 4, 1)) * dim * np.array([1 - warmth, 1 - 0.4 * warmth, 1])
        self._light = cv2.resize(
            (lamp * 255).clip(0, 255).astype(np.uint8), size, interpolation=cv2.INTER_CUBIC
        )
        self._noise = np.tile(
            random.normal(0, 3, (size[1] + 32, 160, 3)).round().astype(np.int8), (1, size[0] // 160 + 2, 1)
        )

    def photograph(self, face: Image | None, hold: Hold) -> Image:
        """A frame of the room, with `face` (B, G, R, A) held in it."""
        frame = self._background.copy()
        if face is not None:
            self.lay(frame, face, hold)
        return self.develop(frame, hold.blur)

    def lay(self, frame: Image, face: Image, hold: Hold) -> None:
        scale = min(1.0, 1.3 * hold.height * self.size[1] / max(face.shape[:2]))
        face = cv2.resize(face, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        held = _in_hand(face, hold, self._skin)
        matrix = _projection(held, max(face.shape[:2]), hold, self.size)
        if hold.fingers:
            self._draw_arm(frame, matrix, _grip(face, hold), min(face.shape[:2]))
        height, width = held.shape[:2]
        ends = np.array([[[0, 0], [width, 0], [width, height], [0, height]]], np.float32)
        placed = cv2.perspectiveTransform(ends, matrix)[0]
        left, top = np.clip(placed.min(axis=0), 0, self.size).astype(int).tolist()
        right, bottom = np.clip(placed.max(axis=0), 0, self.size).astype(int).tolist()
        if right > left and bottom > top:
            shift = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]])
            seen = cv2.warpPerspective(held, shift @ matrix, (right - left, bottom - top))
            clear = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(seen, 3)), cv2.COLOR_GRAY2BGR)
            behind = cv2.multiply(frame[top:bottom, left:right], clear, scale=1 / 255)
            frame[top:bottom, left:right] = cv2.add(behind, cv2.cvtColor(seen, cv2.COLOR_BGRA2BGR))

    def _draw_arm(
        self, frame: Image, matrix: NDArray[np.float64], grip: NDArray[np.float64], unit: int
    ) -> None:
        """From the palm to beyond the frame, in a sleeve."""
        points = grip + unit * np.array([[(0.08, 0.4), (0.18, 0.8), (0.52, 0.4)]])
        palm, wrist, beside = cv2.perspectiveTransform(points, matrix)[0]
        away, thick = wrist - palm, float(np.linalg.norm(beside - palm))
        elbow = wrist + away * sum(self.size) / np.linalg.norm(away)
        skin = [0.8 * part for part in self._skin]
        for start, end, width, colour in (
            (palm, wrist + away, thick, skin),
            (wrist + away, elbow, 1.25 * thick, _SLEEVE),
        ):
            a, b = np.rint([start, end]).astype(int).tolist()
            cv2.line(frame, a, b, colour, max(1, round(width)), cv2.LINE_AA)

    def develop(self, frame: Image, blur: float = 0) -> Image:
        if blur:
            frame = cv2.GaussianBlur(frame, (0, 0), blur)
        x, y = self._random.integers(32, size=2)
        noise = self._noise[y : y + self.size[1], x : x + self.size[0]]
        return cv2.add(cv2.multiply(frame, self._light, scale=1 / 255), noise, dtype=cv2.CV_8U)


class ScannerRig:
    """The practice table's camera, when cards are shown one at a time."""

    def __init__(self, art: EditionArt, seed: int = 0, size: tuple[int, int] = (1280, 720)) -> None:
        self._things = {**art.pieces, **art.things, **art.cards}
        self._room = Room(seed, size)
        self._random = np.random.default_rng(seed)
        self._card: str | None = None
        self._face: Image | None = None
        self._hold = Hold()

    def frame(self, card: str | None) -> Image:
        """The next frame. A card is held in a new way each time it is shown, and trembles a little."""
        random = self._random
        if card != self._card:
            picture = None if card is None else self._things[card].picture
            self._card, self._face = card, picture and pixels(picture, _FACE_PIXELS / max(picture.mm))
            x, y, height, turn, tilt, axis = random.uniform(
                (0.42, 0.46, 0.48, -25, 0, 0), (0.58, 0.54, 0.66, 25, 22, 360)
            ).tolist()
            self._hold = Hold(x, y, height, turn, tilt, axis, int(random.integers(1, 3)))
        hold = self._hold
        x, y, turn = random.normal((hold.x, hold.y, hold.turn), (0.001, 0.002, 0.3)).tolist()
        return self._room.photograph(self._face, hold._replace(x=x, y=y, turn=turn))


def _grip(face: Image, hold: Hold) -> NDArray[np.float64]:
    """Where the thumb crosses the card's lower edge, in the picture that `_in_hand` makes."""
    height, width = face.shape[:2]
    margin = round(_MARGIN * min(height, width))
    return np.array([margin + width * (0.5 + 0.33 * math.sin(hold.tilt_axis)), margin + height])


def _in_hand(face: Image, hold: Hold, skin: tuple[int, int, int]) -> Image:
    """The face with a hand behind it and fingers over its edge. Colours are multiplied by their alpha."""
    face = cv2.cvtColor(
        face if face.shape[2] == 4 else cv2.cvtColor(face, cv2.COLOR_BGR2BGRA), cv2.COLOR_RGBA2mRGBA
    )
    height, width = face.shape[:2]
    unit = min(height, width)
    margin = round(_MARGIN * unit) if hold.fingers else 2
    held = np.zeros((height + 2 * margin, width + 2 * margin, 4), np.uint8)
    grip = _grip(face, hold)

    def finger(start: tuple[float, float], end: tuple[float, float], thick: float, shade: float) -> None:
        a, b = (tuple(np.rint(grip + unit * np.array(point)).astype(int).tolist()) for point in (start, end))
        for share, tone in ((1, 0.8), (0.86, 0.92), (0.6, 1)):
            colour = (*(part * tone * shade for part in skin), 255)
            cv2.line(held, a, b, colour, max(1, round(thick * share * unit)), cv2.LINE_AA)

    if hold.fingers:
        finger((0.05, 0.36), (0.1, 0.38), 0.58, 0.92)
        finger((0.15, 0.3), (0.2, -0.1), 0.2, 0.85)
    place = held[margin : margin + height, margin : margin + width]
    place[:] = cv2.add(face, cv2.multiply(place, cv2.merge([255 - face[..., 3]] * 4), scale=1 / 255))
    for number in range(hold.fingers):
        aside = (0, -0.22, 0.22)[number % 3]
        finger((aside / 2, 0.3), (aside - 0.03, -0.02 if number else -0.08), 0.2 if number else 0.23, 1)
    return held


def _projection(held: Image, longest: int, hold: Hold, size: tuple[int, int]) -> NDArray[np.float64]:
    axis, scale = math.radians(hold.tilt_axis), hold.height * size[1] / longest
    tilt = cv2.Rodrigues(math.radians(hold.tilt) * np.array([math.cos(axis), math.sin(axis), 0]))[0]
    turned = tilt @ cv2.Rodrigues(np.array([0, 0, math.radians(hold.turn)]))[0] * scale
    focal = 0.9 * max(size)
    placed = np.column_stack([turned[:, 0], turned[:, 1], (0, 0, focal)])
    lens = np.array([[focal, 0, hold.x * size[0]], [0, focal, hold.y * size[1]], [0, 0, 1]])
    centred = np.array([[1, 0, -held.shape[1] / 2], [0, 1, -held.shape[0] / 2], [0, 0, 1]])
    return np.asarray(lens @ placed @ centred, np.float64)


def _clutter(random: np.random.Generator, size: tuple[int, int]) -> Image:
    """A wooden table strewn with books, papers, counters and pencils."""
    width, height = size
    grain = cv2.resize(random.normal(1, 0.06, (height // 5, 8)).astype(np.float32), size)
    wood = random.uniform(0.6, 1.15) * np.array([105, 150, 195]) + random.uniform(-15, 15, 3)
    table = cv2.merge([cv2.convertScaleAbs(grain, alpha=float(part)) for part in wood])
    for kind in random.integers(4, size=22):
        x, y = int(random.integers(width)), int(random.integers(height))
        colour = (random.uniform(20, 130, 3) + random.uniform(0, 120)).tolist()
        long, turn = random.uniform(0.1, 0.4) * height, random.uniform(0, 180)
        if kind == 0:
            cv2.circle(table, (x, y), round(long / 4), colour, -1, cv2.LINE_AA)
            continue
        short = long * (0.05 if kind == 1 else random.uniform(0.6, 1))
        corners = cv2.boxPoints(((x, y), (long, short), turn))
        cv2.fillConvexPoly(table, corners.astype(np.int32), colour, cv2.LINE_AA)
        for row in np.arange(0.2, 0.85, 0.12) if kind == 2 else ():
            start = corners[0] + row * (corners[1] - corners[0]) + 0.12 * (corners[3] - corners[0])
            line = np.array([start, start + random.uniform(0.4, 0.76) * (corners[3] - corners[0])], np.int32)
            cv2.polylines(table, [line], False, [0.4 * part for part in colour], 2, cv2.LINE_AA)
    return cv2.GaussianBlur(table, (5, 5), 1.2)
