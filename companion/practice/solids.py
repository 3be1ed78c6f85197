"""Things with height, as the practice camera sees them. Points are x, y and height, in millimetres."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate, compress, pairwise
from typing import NamedTuple, TypeAlias

import cv2
import numpy as np

from calibration.geometry import SQUARE, Array, between
from companion.art.icons import die_face
from companion.art.picture import Picture, drawing
from companion.practice.buffers import Buffers
from companion.practice.optics import Eye
from hardware.frames import Image

Colour: TypeAlias = tuple[float, float, float]
Bounds: TypeAlias = tuple[int, int, int, int]
_SHADOW = 0.38
_SHADOW_SHRINK = 6
_SHADOW_BLUR = 3 * _SHADOW_SHRINK
_STRIP = 128
_SHELLS = np.array([1, 0.85, 0.65, 0.35], np.float32).reshape(-1, 1, 1, 1)
_SHELL_LIGHTS = (0.74, 0.86, 0.95, 1)
"""A limb looks round because it is painted again, each time narrower and lighter."""
_TO_BGR = cv2.COLOR_GRAY2BGR


class Sheet(NamedTuple):
    """Flat, with its corners clockwise from the front's top left."""

    corners: Array
    front: Picture
    back: Picture | None = None
    """None for one side of a solid, which cannot be seen from behind."""
    light: float = 1


class Limb(NamedTuple):
    """A rounded rod."""

    ends: Array
    mm: float
    colour: Colour


Solid: TypeAlias = Sheet | Limb


class Group(NamedTuple):
    """Solids that move as one, by `smear` millimetres while the shutter is open."""

    solids: Sequence[Solid]
    smear: tuple[float, float] = (0, 0)


def turned(spin: float, tilt: float = 0, about: float = 0) -> Array:
    """A rotation, in degrees: `spin` on the table, then `tilt` round a level axis that points `about`."""
    axis = np.array([np.cos(np.radians(about)), np.sin(np.radians(about)), 0])
    return np.asarray(
        cv2.Rodrigues(axis * np.radians(tilt))[0] @ cv2.Rodrigues(np.radians([0.0, 0, spin]))[0]
    )


def card(front: Picture, back: Picture, centre: Array, rotation: Array) -> Sheet:
    return Sheet(np.c_[SQUARE * front.mm / 2, np.zeros(4)] @ rotation.T + centre, front, back)


def block(faces: Sequence[Picture], mm: Sequence[float], centre: Array, rotation: Array) -> list[Solid]:
    """`faces` are the top, the four walls in turn, and the bottom."""
    top = np.c_[SQUARE, np.ones(4)]
    walls = [np.array([top[n], top[n - 1], top[n - 1] * (1, 1, -1), top[n] * (1, 1, -1)]) for n in range(4)]
    sheets: list[Solid] = []
    for picture, corners in zip(faces, (top, *walls, top[::-1] * (1, 1, -1)), strict=True):
        upward = (rotation @ corners.mean(0))[2]
        sheets.append(Sheet(corners * mm / 2 @ rotation.T + centre, picture, None, 0.68 + 0.32 * upward))
    return sheets


@cache
def plain(colour: str, body: str = "") -> Picture:
    return drawing(10, 10, f'<rect width="10" height="10" fill="{colour}"/>{body}')


def die(value: int, mm: float, centre: Array, rotation: Array) -> list[Solid]:
    first, second = [face for face in (1, 2, 3) if face not in (value, 7 - value)]
    values = (value, first, second, 7 - first, 7 - second, 7 - value)
    faces = [plain("#f4f0e4", die_face(face).placed(5, 5, 12.4)) for face in values]
    return block(faces, (mm, mm, mm), centre, rotation)


class Figure(NamedTuple):
    """A group in pixels. An outline is a sheet's corners, or a ring round each end of a limb."""

    solids: Sequence[Solid]
    outlines: list[Array]
    shadows: list[Array]
    boxes: Array
    """Left, top, right and bottom of each outline, and then of each shadow."""
    smear: Array


class Painter:
    def __init__(self, eye: Eye, lamp: Array, sprite: Callable[[Picture], Image]) -> None:
        """`lamp` is how far a shadow falls for each millimetre of height. Sprites are premultiplied."""
        self.eye, self._lamp, self._sprite = eye, lamp, sprite
        self._layers = Buffers()
        self._to_pixels = eye.view.heading() * eye.view.per_mm

    def figure(self, group: Group) -> Figure:
        parts = [
            (solid.ends[:, None] + _RING * (solid.mm / 2)).reshape(-1, 3)
            if isinstance(solid, Limb)
            else solid.corners
            for solid in group.solids
        ]
        points = np.concatenate(parts * 2, dtype=float)
        cast = points[len(points) // 2 :]
        cast[:, :2] += cast[:, 2:] * self._lamp
        cast[:, 2] = 0
        seen = self.eye.project(points).clip(-4000, 8000).astype(np.float32)
        edges = [0, *accumulate(map(len, parts * 2))]
        outlines = [seen[start:end] for start, end in pairwise(edges)]
        boxes = np.hstack([np.minimum.reduceat(seen, edges[:-1]), np.maximum.reduceat(seen, edges[:-1])])
        smear = self._to_pixels @ group.smear
        return Figure(group.solids, outlines[: len(parts)], outlines[len(parts) :], boxes, smear)

    def bounds(self, figure: Figure, margin: float = 4) -> Bounds:
        """Of all the pixels that it and its shadow can touch."""
        return _around(figure.boxes, margin + _SHADOW_BLUR, self.eye.view.size)

    def shade(self, scene: Image, origin: tuple[int, int], figure: Figure) -> None:
        height, width = scene.shape[:2]
        mask = np.full((height // _SHADOW_SHRINK + 1, width // _SHADOW_SHRINK + 1), 255, np.uint8)
        for points in figure.shadows:
            outline = (cv2.convexHull(points) - origin) * (16 / _SHADOW_SHRINK)
            cv2.fillConvexPoly(mask, outline.astype(np.int32), (255 * (1 - _SHADOW),), cv2.LINE_AA, 4)
        soft = cv2.GaussianBlur(mask, (5, 5), 1)
        boxes = figure.boxes[len(figure.solids) :] - origin * 2
        for left, top, right, bottom in _strips(boxes, _SHADOW_BLUR + _SHADOW_SHRINK, (width, height)):
            x, y = max(left // _SHADOW_SHRINK - 1, 0), max(top // _SHADOW_SHRINK - 1, 0)
            coarse = soft[y : bottom // _SHADOW_SHRINK + 2, x : right // _SHADOW_SHRINK + 2]
            fine = cv2.resize(coarse, None, fx=_SHADOW_SHRINK, fy=_SHADOW_SHRINK)
            light = fine[top - y * _SHADOW_SHRINK :, left - x * _SHADOW_SHRINK :]
            part = scene[top:bottom, left:right]
            cv2.multiply(part, cv2.cvtColor(light[: bottom - top, : right - left], _TO_BGR), part, 1 / 255)

    def layer(self, bounds: Bounds, figure: Figure) -> Image:
        """Premultiplied B, G, R, A."""
        left, top, right, bottom = bounds
        layer = np.zeros((bottom - top, right - left, 4), np.uint8)
        self._paint(layer, (left, top), figure)
        return layer

    def _paint(self, layer: Image, corner: tuple[int, int], figure: Figure) -> None:
        """The solids are painted in their order, but for those outside the layer."""
        origin, boxes = np.array(corner, np.float32), figure.boxes[: len(figure.solids)]
        in_layer = ((boxes[:, 2:] - origin > -2) & (boxes[:, :2] - origin - 2 < layer.shape[1::-1])).all(1)
        for solid, points in compress(zip(figure.solids, figure.outlines, strict=True), in_layer.flat):
            if isinstance(solid, Sheet):
                self._sheet(layer, solid, points - origin)
                continue
            rings = (points - origin).reshape(2, -1, 2) * 16
            middles = rings.sum(1, keepdims=True) / len(_RING)
            shells = (middles + (rings - middles) * _SHELLS).astype(np.int32).reshape(len(_SHELLS), -1, 2)
            blue, green, red = solid.colour
            for shell, light in zip(shells, _SHELL_LIGHTS, strict=True):
                paint = (blue * light, green * light, red * light, 255)
                cv2.fillConvexPoly(layer, cv2.convexHull(shell), paint, cv2.LINE_8, 4)

    def smeared(self, figure: Figure) -> Iterator[tuple[Bounds, Image]]:
        """Its layer as the open shutter sees it, in strips. Each has a rim of one pixel, for the lens."""
        length = np.hypot(*figure.smear)
        shares = (0.25, 0.125, 0.0625)[: 1 + int(np.log2(length / 1.5))] if length >= 1.5 else ()
        shifts = np.rint(np.outer(shares, figure.smear)).astype(int)
        across, down = (np.abs(shifts).sum(0) + 1).tolist()
        boxes, size = figure.boxes[: len(figure.solids)], self.eye.view.size
        x0, y0, x1, y1 = _around(boxes, max(across, down) + 2, size)
        layer = self._layers.take((y1 - y0 + 2 * down, x1 - x0 + 2 * across, 4))
        strips = list(_strips(boxes, max(across, down) + 2, size))
        parts = [
            layer[top - y0 : bottom - y0 + 2 * down, left - x0 : right - x0 + 2 * across]
            for left, top, right, bottom in strips
        ]
        for part in parts:  # the rest of the layer is never read
            part.fill(0)
        self._paint(layer, (x0 - across, y0 - down), figure)
        for strip, part in zip(strips, parts, strict=True):
            for x, y in shifts.tolist():
                height, width = part.shape[0] - 2 * abs(y), part.shape[1] - 2 * abs(x)
                one, other = (
                    part[abs(y) + way * y :, abs(x) + way * x :][:height, :width] for way in (1, -1)
                )
                part = cv2.addWeighted(one, 0.5, other, 0.5, 0)
            yield strip, part

    def _sheet(self, layer: Image, sheet: Sheet, quad: Array) -> None:
        area, picture = cv2.contourArea(quad.astype(np.float32), oriented=True), sheet.front
        if area < 0 and sheet.back:
            picture, quad = sheet.back, quad[[1, 0, 3, 2]]
        left, top = np.maximum(quad.min(0) - 1, 0).astype(int)
        right, bottom = np.maximum(quad.max(0) + 2, 0).astype(int)
        part = layer[top:bottom, left:right]
        if part.size and abs(area) > 2 and (area > 0 or sheet.back):
            sprite = self._sprite(picture)
            warp = between((SQUARE + 1) / 2 * sprite.shape[1::-1] - 0.5, quad - (left, top))
            seen = cv2.warpPerspective(sprite, warp, part.shape[1::-1])
            over(part, seen if sheet.light == 1 else cv2.transform(seen, np.diag([sheet.light] * 3 + [1])))


_RING = np.array([(np.cos(turn), np.sin(turn), 0) for turn in np.arange(16) * np.pi / 8])


def _around(boxes: Array, margin: float, size: tuple[int, int]) -> Bounds:
    left, top = (boxes[:, :2].min(0) - margin).clip(0, size).tolist()
    right, bottom = (boxes[:, 2:].max(0) + margin).clip(0, size).tolist()
    return int(left), int(top), int(right), int(bottom)


def _strips(boxes: Array, margin: int, size: tuple[int, int]) -> Iterator[Bounds]:
    """They cover the boxes and never overlap. One box round a slanting arm would be mostly empty."""
    _left, first, _right, last = _around(boxes, margin, size)
    wide = (boxes + np.array([-margin, -margin, margin, margin])).clip(0, size * 2).astype(int).tolist()
    for top in range(first, last, _STRIP):
        bottom = min(top + _STRIP, last)
        if met := [(x0, x1) for x0, y0, x1, y1 in wide if y0 < bottom and y1 > top and x0 < x1]:
            yield min(met)[0], top, max(right for _x, right in met), bottom


def over(scene: Image, layer: Image) -> None:
    """Lay a premultiplied layer on a picture, with or without opacity."""
    clear = cv2.bitwise_not(cv2.extractChannel(layer, 3))
    if scene.shape[2] == 4:
        clear = cv2.merge([clear] * 4)
    else:
        clear, layer = cv2.cvtColor(clear, _TO_BGR), cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR)
    cv2.add(cv2.multiply(scene, clear, clear, 1 / 255), layer, scene)
