"""Things with height, as the practice camera sees them. Points are x, y and height, in millimetres."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import cv2
import numpy as np

from calibration.geometry import SQUARE, Array, between
from companion.art.icons import die_face
from companion.art.picture import Picture, drawing
from companion.practice.optics import Eye
from hardware.frames import Image

Colour: TypeAlias = tuple[float, float, float]
Bounds: TypeAlias = tuple[int, int, int, int]
_SHADOW = 0.38
_SHADOW_SHRINK = 6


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


def plain(colour: str, body: str = "") -> Picture:
    return drawing(10, 10, f'<rect width="10" height="10" fill="{colour}"/>{body}')


def die(value: int, mm: float, centre: Array, rotation: Array) -> list[Solid]:
    first, second = [face for face in (1, 2, 3) if face not in (value, 7 - value)]
    values = (value, first, second, 7 - first, 7 - second, 7 - value)
    faces = [plain("#f4f0e4", die_face(face).placed(5, 5, 12.4)) for face in values]
    return block(faces, (mm, mm, mm), centre, rotation)


class Painter:
    def __init__(self, eye: Eye, lamp: Array, sprite: Callable[[Picture], Image]) -> None:
        """`lamp` is how far a shadow falls for each millimetre of height. Sprites are premultiplied."""
        self.eye, self._lamp, self._sprite = eye, lamp, sprite

    def bounds(self, solids: Sequence[Solid], margin: float = 4) -> Bounds:
        """Of all the pixels that these and their shadows can touch."""
        points = np.concatenate([*self._outlines(solids), *self._outlines(solids, cast=True)])
        size = self.eye.view.size
        margin += 3 * _SHADOW_SHRINK
        left, top, right, bottom = np.r_[points.min(0) - margin, points.max(0) + margin].clip(0, size * 2)
        return int(left), int(top), int(right), int(bottom)

    def shade(self, scene: Image, origin: tuple[int, int], solids: Sequence[Solid]) -> None:
        height, width = scene.shape[:2]
        mask = np.full((height // _SHADOW_SHRINK + 1, width // _SHADOW_SHRINK + 1), 255, np.uint8)
        for points in self._outlines(solids, cast=True):
            outline = (_hull(points) - origin) * (16 / _SHADOW_SHRINK)
            cv2.fillConvexPoly(mask, outline.astype(np.int32), (255 * (1 - _SHADOW),), cv2.LINE_AA, 4)
        soft = cv2.cvtColor(cv2.GaussianBlur(mask, (5, 5), 1), cv2.COLOR_GRAY2BGR)
        whole = cv2.resize(soft, None, fx=_SHADOW_SHRINK, fy=_SHADOW_SHRINK)[:height, :width]
        scene[:] = cv2.multiply(scene, whole, scale=1 / 255)

    def layer(self, bounds: Bounds, group: Group) -> Image:
        """Premultiplied B, G, R, A. The solids are painted in their order."""
        left, top, right, bottom = bounds
        layer: Image = np.zeros((bottom - top, right - left, 4), np.uint8)
        for solid, points in zip(group.solids, self._outlines(group.solids), strict=True):
            if isinstance(solid, Sheet):
                self._sheet(layer, solid, points - (left, top))
                continue
            rings = points.reshape(2, -1, 2) - (left, top)
            middles = rings.mean(1, keepdims=True)
            for share, light in ((1, 0.74), (0.85, 0.86), (0.65, 0.95), (0.35, 1)):
                outline = _hull(middles + (rings - middles) * share) * 16
                paint = (*(level * light for level in solid.colour), 255)
                cv2.fillConvexPoly(layer, outline.astype(np.int32), paint, cv2.LINE_8, 4)
        smear = self.eye.view.heading() @ group.smear * self.eye.view.per_mm
        if np.hypot(*smear) < 1.5:
            return layer
        height, width = layer.shape[:2]
        for share in (0.25, 0.125, 0.0625)[: 1 + int(np.log2(np.hypot(*smear)) / 1.5)]:
            x, y = np.rint(smear * share).astype(int)
            wide = cv2.copyMakeBorder(layer, abs(y), abs(y), abs(x), abs(x), cv2.BORDER_REPLICATE)
            one, other = (wide[abs(y) + way * y :, abs(x) + way * x :][:height, :width] for way in (1, -1))
            layer = cv2.addWeighted(one, 0.5, other, 0.5, 0)
        return layer

    def _outlines(self, solids: Sequence[Solid], cast: bool = False) -> list[Array]:
        """In pixels: a sheet's corners, or a ring round each end of a limb. `cast` gives their shadows."""
        parts = [
            (solid.ends[:, None] + _RING * solid.mm / 2).reshape(-1, 3)
            if isinstance(solid, Limb)
            else solid.corners
            for solid in solids
        ]
        points = np.concatenate(parts)
        if cast:
            points = np.c_[points[:, :2] + points[:, 2:] * self._lamp, np.zeros(len(points))]
        return np.split(self.eye.project(points).clip(-4000, 8000), np.cumsum(list(map(len, parts)))[:-1])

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
            over(part, cv2.transform(seen, np.diag([sheet.light] * 3 + [1])))


_RING = np.array([(np.cos(turn), np.sin(turn), 0) for turn in np.arange(16) * np.pi / 8])


def _hull(points: Array) -> Array:
    return cv2.convexHull(points.reshape(-1, 2).astype(np.float32))[:, 0]


def over(scene: Image, layer: Image) -> None:
    """Lay a premultiplied layer on a picture, with or without opacity."""
    channels = scene.shape[2]
    clear = cv2.merge([255 - cv2.extractChannel(layer, 3)] * channels)
    colours = layer if channels == 4 else cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR)
    scene[:] = cv2.add(cv2.multiply(scene, clear, scale=1 / 255), colours)
