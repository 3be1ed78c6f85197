"""Finding a card that is not known yet, by its shape alone."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.cards.regions import Region, RegionFinder
from companion.vision.cards.scene import (
    GREY,
    TURNS,
    Array,
    Pose,
    Scene,
    corners,
    moved,
    pose_of,
    reach,
    sides,
)

_AREA = 250_000
_SIZE = 72
_MARGIN = 1.125
_CIRCLE = np.array([[math.cos(a), math.sin(a)] for a in np.linspace(0, math.tau, 32, endpoint=False)])


class Outline(NamedTuple):
    pose: Pose
    shape: str
    """`box`, `round`, `figure` (a drawing on a plain ground) or `whole` (the picture is the card)."""
    merit: float


def outlines(scene: Scene, most: int = 40, area: int = _AREA, smallest: float = 0.035) -> list[Outline]:
    """Whatever looks like a card, the likeliest first."""
    found = []
    for region in RegionFinder(scene, area).all(most, groups=False):
        large = reach(region.frame) > smallest * min(scene.width, scene.height)
        if large and (outline := _card_like(scene, region)) is not None:
            found.append(outline)
    return sorted(found, key=lambda outline: -outline.merit)


def find_outline(scene: Scene) -> Outline:
    """Where the one card of a picture most likely is."""
    found = outlines(scene)
    whole = Outline(scene.whole, "whole", 0)
    ink, cropped = _ink(scene)
    if ink is not None:
        found = [o for o in found if o.merit > (0.3 if _share_inside(o.pose, ink) > 0.6 else 0.45)]
        if cropped or not found:
            return Outline(_around(scene, ink), "figure", float(cropped))
    if not found:
        return whole
    best = outermost(found[0], found)
    if any(_fills(scene, outline) and outline.merit > 0.5 * best.merit for outline in found):
        return whole._replace(merit=best.merit)
    return best._replace(merit=found[0].merit)


def outermost(inner: Outline, found: list[Outline]) -> Outline:
    """The card's own edge, where `inner` is a frame printed on it."""
    best = inner
    for outline in found:
        if outline.merit > 0.45 * inner.merit and reach(outline.pose) > 1.03 * reach(best.pose):
            seen = np.abs(moved(np.linalg.inv(outline.pose), corners(inner.pose)))
            if outline.shape == inner.shape == "box" and seen.max() < 1.01 and np.ptp(seen) < 0.17:
                best = outline
    return best


def _card_like(scene: Scene, region: Region) -> Outline | None:
    if region.boxy > 0.92:
        pose, shape = _upright(region.frame), "box"
        edges = np.diff(corners(pose), axis=0, append=corners(pose)[:1])
        edges /= np.linalg.norm(edges, axis=1, keepdims=True)
        skew = float(np.abs((edges * np.roll(edges, 1, axis=0)).sum(axis=1)).mean())
        fit = min(1.0, (region.boxy - 0.88) / 0.09) * min(1.0, (0.5 - skew) / 0.3)
    else:
        pose, shape = region.frame @ np.diag([2 / math.sqrt(3), 2 / math.sqrt(3), 1]), "round"
        radii = np.linalg.norm(moved(np.linalg.inv(pose), region.hull), axis=1)
        stretch = np.linalg.cond(pose[:2, :2])
        fit = 0.8 * float(radii.std() < 0.025 and len(radii) > 12 and stretch < 1.35)
    width, height = sides(pose)
    if fit <= 0 or max(width, height) > 2.4 * min(width, height):
        return None
    patch = scene.cut(pose @ np.diag([_MARGIN, _MARGIN, 1]), _SIZE).astype(np.float32)
    slope = cv2.morphologyEx(patch, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    slope /= float(patch[8:-8, 8:-8].max()) + 20
    if shape == "box":
        bands = [np.rot90(slope, turn)[2:6, 8:-8].max(axis=0) for turn in range(4)]
    else:
        x, y = np.rint(_CIRCLE * 32 + 35.5).astype(int).T
        bands = list(slope[y, x].reshape(4, -1))
    support = sorted(float(np.minimum(band / 0.12, 1).mean()) for band in bands)
    detail = float((slope[15:-15, 15:-15] > 0.15).mean())
    if detail < 0.03:
        return None
    size = math.sqrt(width * height / (scene.width * scene.height))
    off = math.hypot(
        pose[0, 2] / pose[2, 2] / scene.width - 0.5, pose[1, 2] / pose[2, 2] / scene.height - 0.5
    )
    cut_off = float(_on_border(scene, corners(pose)).sum()) if shape == "box" else 0
    merit = fit * (support[0] * sum(support) / 4) * min(1, detail / 0.15) * size**0.5 * (1 - off)
    merit *= 0.6 ** max(0, cut_off - 1)
    return Outline(pose, shape, merit) if merit > 0.05 else None


def _on_border(scene: Scene, points: Array) -> Array:
    share = points / (scene.width, scene.height)
    return np.asarray((np.minimum(share, 1 - share) < 0.012).any(axis=1))


def _upright(pose: Pose) -> Pose:
    """Turned so that the top of the card is the side nearest the top of the picture."""

    def level(turned: Pose) -> float:
        left, right = moved(turned, np.array([[-1, 0], [1, 0]]))
        return abs(math.atan2(right[1] - left[1], right[0] - left[0]))

    return min((pose @ turn for turn in TURNS), key=level)


def _fills(scene: Scene, outline: Outline) -> bool:
    """Whether this is a frame printed on a card to which the picture has been cropped."""
    width, height = sides(outline.pose)
    across, down = width / scene.width, height / scene.height
    if outline.shape == "round":
        return min(across, down) > 0.8
    quad = corners(outline.pose)
    lean = max(abs(quad[1, 1] - quad[0, 1]) + abs(quad[2, 1] - quad[3, 1]), 0) / (2 * width)
    return bool(lean < 0.035 and (min(across, down) > 0.8 or (across > 0.8 and down < 0.62)))


def _ink(scene: Scene) -> tuple[Array | None, bool]:
    """The points of what is drawn, if the ground is plain, and whether the picture is cropped to them."""
    small, back = scene.shrunk(40_000)
    smooth = cv2.GaussianBlur(small, (3, 3), 0)
    slope = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    drawn = slope > max(10, 0.25 * float(np.percentile(slope, 99.5)))
    rim = np.concatenate([drawn[0], drawn[-1], drawn[:, 0], drawn[:, -1]])
    grey = cv2.transform(smooth, GREY).astype(np.float32)
    ground = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])
    even = np.abs(ground - np.median(ground)) < 0.03 * np.median(ground)
    if not drawn.any() or (rim.mean() > 0.03 and even.mean() < 0.55):
        return None, False
    points = np.argwhere(drawn)
    cropped = even.mean() >= 0.55 and (np.ptp(points, axis=0) > 0.94 * np.array(drawn.shape)).all()
    return moved(back, points[:, ::-1]), bool(cropped)


def _share_inside(pose: Pose, points: Array) -> float:
    return float((np.abs(moved(np.linalg.inv(pose), points)).max(axis=1) < 1.25).mean())


def _around(scene: Scene, ink: Array) -> Pose:
    """The figure with room around it: the blank that tells one symbol from two."""
    low, high = np.percentile(ink, [0.2, 99.8], axis=0)
    room = float((high - low).max()) + 4
    centre = (low + high) / 2
    left, top = np.minimum(np.maximum(centre - room, -0.5), low - 0.08 * room)
    right, bottom = np.maximum(
        np.minimum(centre + room, (scene.width - 0.5, scene.height - 0.5)), high + 0.08 * room
    )
    return pose_of(np.array([[left, top], [right, top], [right, bottom], [left, bottom]]))
