"""A picture that can be sampled at any scale, and the poses of a card in it.

A pose is a homography from the card's own square, -1 to 1 each way, to the picture's pixels. In a mirror
image, it turns the square over.
"""

import math
from functools import cache, cached_property
from typing import NamedTuple, TypeAlias

import cv2
import numpy as np

from calibration.geometry import SQUARE, between
from calibration.geometry import Array as Array
from hardware.frames import Image

Pose: TypeAlias = Array

_QUARTER = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])
TURNS = np.array([np.linalg.matrix_power(_QUARTER, n) for n in range(4)])
FLIP = np.diag([1.0, -1, 1])
# Blue counts most, or yellow ink would vanish on white.
GREY = np.array([[0.4, 0.35, 0.25]], np.float32)
_MOST_SQUASH = 3
_CAMERA_SHAPES = (4 / 3, 16 / 9)
_CORNERS, _SMALLEST_LEVEL = SQUARE.astype(np.float32), 12
_HALVINGS = np.array([[[s, 0, (s - 1) / 2], [0, s, (s - 1) / 2], [0, 0, 1]] for s in 0.5 ** np.arange(16)])


class Mirroring(NamedTuple):
    """Which ways round a card may lie in a picture. True stands for a mirror image."""

    ways: tuple[bool, ...]
    """The likelier first."""
    known: bool
    """Whether the camera is known to give the first."""


DIRECT = Mirroring((False,), known=True)


def opaque(image: Image) -> Image:
    """Three channels, with anything transparent laid on white."""
    if image.ndim == 2 or image.shape[2] == 1:
        return cv2.cvtColor(image, cv2.COLOR_GRAY2BGR)
    if image.shape[2] == 3:
        return np.ascontiguousarray(image)
    cover = cv2.cvtColor(image[..., 3], cv2.COLOR_GRAY2BGR)
    return cv2.bitwise_not(cv2.multiply(~image[..., :3], cover, scale=1 / 255))


class Scene:
    def __init__(self, image: Image, mirroring: Mirroring = DIRECT) -> None:
        self.mirroring = mirroring
        self.image = opaque(np.asarray(image))
        self.height, self.width = self.image.shape[:2]
        self._levels = [self.image]
        self._deepest = max(0, int(math.log2(min(self.height, self.width) / _SMALLEST_LEVEL)))

    def level(self, depth: int) -> Image:
        """The picture halved `depth` times."""
        while len(self._levels) <= depth:
            last = self._levels[-1]
            even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
            self._levels.append(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self._levels[depth]

    def depth_for(self, step: float) -> int:
        """The level to sample from when samples lie `step` pixels apart."""
        return min(self._deepest, int(math.log2(max(step * 1.35, 1))))

    @cached_property
    def surround(self) -> tuple[float, ...]:
        """The usual colour along the picture's edge, which stands for whatever lies beyond it."""
        step = max(1, min(self.height, self.width) // 24)
        image = self.image
        edge = np.concatenate([image[0, ::step], image[-1, ::step], image[::step, 0], image[::step, -1]])
        return tuple(np.sort(edge, axis=0)[len(edge) // 2].tolist())

    @cached_property
    def whole(self) -> Pose:
        """The pose of a card that fills the picture."""
        across, down = self.width / 2, self.height / 2
        return np.array([[across, 0, across - 0.5], [0, down, down - 0.5], [0, 0, 1]])

    @property
    def is_cropped(self) -> bool:
        """A picture of a shape that no camera gives has been cropped, most likely to the card."""
        aspect = max(self.width, self.height) / min(self.width, self.height)
        return all(abs(aspect / usual - 1) >= 0.01 for usual in _CAMERA_SHAPES)

    def shrunk(self, area: int) -> tuple[Image, Pose]:
        """The picture in at most `area` pixels, and the way back from its pixels to ours."""
        step = math.sqrt(self.height * self.width / area)
        if step <= 1:
            return self.image, np.eye(3)
        depth = self.depth_for(step / 1.35)
        source = self.level(depth)
        width, height = max(1, round(self.width / step)), max(1, round(self.height / step))
        across, down = 2**depth * source.shape[1] / width, 2**depth * source.shape[0] / height
        back = np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])
        return cv2.resize(source, (width, height)), back

    def cut(self, pose: Pose, width: int, height: int | None = None) -> Image:
        """What lies under a pose, straightened."""
        height = height or width
        depth = self.depth_for(2 * reach(pose) / math.sqrt(width * height))
        return cv2.warpPerspective(
            self.level(depth),
            _HALVINGS[depth] @ pose @ to_square(width, height),
            (width, height),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderValue=self.surround,
        )

    def squared(self, size: int) -> Image:
        """The whole picture, as `cut` would give it."""
        return cv2.resize(
            self.level(self.depth_for(math.sqrt(self.width * self.height) / size)), (size, size)
        )

    def holds(self, pose: Pose) -> bool:
        """Whether all of a card lies within the picture."""
        return all(0 <= x < self.width and 0 <= y < self.height for x, y in corners(pose).tolist())

    def covers(self, pose: Pose, size: int) -> Array:
        """1 where the card lies within the picture, and 0 where it is cut off."""
        matrix = np.diag([64 / self.width, 64 / self.height, 1]) @ pose @ to_square(size, size)
        matrix[:2] -= 0.5 * matrix[2]
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(np.ones((64, 64), np.uint8), matrix, (size, size), flags=flags)

    def sample(self, poses: Array, points: Array, spacing: float) -> Array:
        """The colours at the same `points` (3 x n, about `spacing` apart) under each of many poses."""
        depths = [self.depth_for(reach(pose) * spacing) for pose in poses]
        colours = np.empty((len(poses), points.shape[1], 3), np.uint8)
        for depth in set(depths):
            rows = [row for row, own in enumerate(depths) if own == depth]
            x, y, far = ((_HALVINGS[depth] @ poses[rows]).astype(np.float32) @ points).swapaxes(0, 1)
            far = np.maximum(far, 1e-3)
            colours[rows] = cv2.remap(
                self.level(depth), x / far, y / far, cv2.INTER_LINEAR, borderValue=self.surround
            )
        return colours


@cache
def to_square(width: int, height: int) -> Pose:
    """From the pixels of a straightened card to its own square."""
    return np.array([[2 / width, 0, 1 / width - 1], [0, 2 / height, 1 / height - 1], [0, 0, 1]])


@cache
def grid(size: int) -> Array:
    """Where each pixel of a straightened card lies in its square: a row of x, one of y and one of 1."""
    rows, columns = np.mgrid[:size, :size].reshape(2, -1)
    return np.asarray(to_square(size, size) @ [columns, rows, np.ones(size**2)], np.float32)


def pose_of(quad: Array) -> Pose:
    return between(SQUARE, np.reshape(quad, (4, 2)))


def moved(pose: Pose, points: Array) -> Array:
    return cv2.perspectiveTransform(np.asarray(points, np.float32).reshape(1, -1, 2), pose).reshape(-1, 2)


def corners(pose: Pose) -> Array:
    return moved(pose, _CORNERS)


def sides(pose: Pose) -> tuple[float, float]:
    """The card's width and height in pixels."""
    a, b, c, d = corners(pose).tolist()
    return (math.dist(a, b) + math.dist(d, c)) / 2, (math.dist(a, d) + math.dist(b, c)) / 2


def reach(pose: Pose) -> float:
    """Half the card's mean side, in pixels."""
    return math.sqrt(abs(cv2.determinant(pose)) / max(abs(pose.item(8)) ** 3, 1e-12))


def same_place(first: Pose, second: Pose, within: float) -> bool:
    return cv2.norm(corners(first), corners(second), cv2.NORM_INF) < within * reach(first)


def is_mirrored(pose: Pose) -> bool:
    return bool(cv2.determinant(pose) * pose[2, 2] < 0)


def reaches(poses: Array) -> Array:
    return np.asarray(np.sqrt(np.abs(np.linalg.det(poses)) / (np.abs(poses[..., 2, 2]) ** 3 + 1e-12)))


def possible(pose: Pose, aspect: float) -> bool:
    """Whether a flat card, `aspect` times as wide as high, could lie so before a camera."""
    a, b, x, c, d, y, g, h, depth = pose.ravel().tolist()
    a, b, c, d = (
        (a * depth - x * g) / aspect,
        b * depth - x * h,
        (c * depth - y * g) / aspect,
        d * depth - y * h,
    )
    even = a * a + b * b + c * c + d * d < (_MOST_SQUASH + 1 / _MOST_SQUASH) * abs(a * d - b * c)
    return bool(even and abs(g) + abs(h) < 0.55 * abs(depth))
