"""One taught picture of a card, and what is worked out from it."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from companion.vision.cards.finding import descriptors
from companion.vision.cards.finding.regions import Region, RegionFinder
from companion.vision.cards.finding.spots import spots
from companion.vision.cards.scene import Array, Pose, Scene, reach, sides
from hardware.frames import Image

CANVAS = 128
SHORTEST_SIDE, LONGEST_SIDE = 24, 320
REGIONS, SPOTS = 18, 16
SKETCH_SCALE = 40
SHAPES = ("box", "round", "figure", "whole")
_CONTEXT = np.diag([1.7, 1.7, 1])
MIDDLE = np.diag([0.65, 0.65, 1])
_RIM = np.array([[0.86 * np.cos(turn), 0.86 * np.sin(turn), 1] for turn in np.arange(8) * np.pi / 4]).T


@dataclass(frozen=True, eq=False)
class Face:
    label: str
    shape: str
    aspect: float
    jpeg: bytes
    anchors: Array
    """For each of the face's regions, the way from the card's square to the region's frame."""
    spectra: Array
    regions: int
    """How many of the anchors are closed regions. The rest are spots."""
    thumb: Array
    coarse: Array
    fine: Array

    def picture(self) -> Image:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))

    def frames(self, own: Scene) -> list[Pose]:
        """Where its largest regions lie in its own picture."""
        return list(own.whole @ np.linalg.inv(self.anchors[: min(self.regions, 8)]))


class Cutout(np.ndarray[Any, Any]):
    """A picture that is known to show one whole face and nothing else, so no card is sought within it."""

    form = "box"


def cutout(picture: Image, shape: str = "box") -> Image:
    marked = picture.view(Cutout)
    marked.form = shape
    return marked


def views(region: Region) -> tuple[Pose, ...]:
    """A region, its surroundings (all that a blank one has), and a card's middle (clear of fingers)."""
    frame = region.frame
    return (frame, frame @ _CONTEXT, frame @ MIDDLE) if region.boxy > 0.85 else (frame, frame @ _CONTEXT)


def straighten(scene: Scene, pose: Pose) -> Image:
    width, height = sides(pose)
    longest = max(width, height)
    scale = min(max(longest, CANVAS), LONGEST_SIDE) / longest
    return scene.cut(pose, *(max(SHORTEST_SIDE, round(side * scale)) for side in (width, height)))


def make_face(label: str, picture: Image, shape: str) -> Face:
    scene = Scene(picture)
    edge = scene.whole @ np.diag([0.866, 0.866, 1]) if shape == "round" else scene.whole
    regions = [region for area in (30_000, 6_000) for region in RegionFinder(scene, area).all(12)]
    regions.sort(key=lambda region: -reach(region.frame) * (0.3 + region.solid))
    closed = [edge, edge @ MIDDLE, *(frame for region in regions for frame in views(region))]
    room = 1.6 if shape == "figure" else 1.06
    first, second = (
        _usable(scene, closed, room)[:REGIONS],
        _usable(scene, spots(scene, 9_000, 60), room + 0.06)[:SPOTS],
    )
    frames = np.array([*(first or [edge]), *second])
    anchors = np.linalg.inv(frames) @ scene.whole
    quality = [cv2.IMWRITE_JPEG_QUALITY, 93]
    quality += [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    return Face(
        label,
        shape,
        scene.width / scene.height,
        cv2.imencode(".jpg", picture, quality)[1].tobytes(),
        (anchors / anchors[:, 2:, 2:]).astype(np.float32),
        np.rint(descriptors.spectra(scene, frames).view(np.float32) * 127).astype(np.int8),
        len(frames) - len(second),
        descriptors.thumbs(scene, scene.whole[None])[0],
        _stored(descriptors.sketch(scene, scene.whole, descriptors.COARSE)),
        _stored(descriptors.sketch(scene, scene.whole, descriptors.FINE)),
    )


def _stored(sketch: Array) -> Array:
    return np.asarray(np.rint(sketch * SKETCH_SCALE).clip(-127, 127), np.int8)


def _usable(scene: Scene, frames: list[Pose], room: float) -> list[Pose]:
    """The frames that lie on the card, are not blank, and differ from those before them."""
    if not frames:
        return []
    placed = np.linalg.inv(scene.whole) @ np.array(frames) @ _RIM
    rims = placed[:, :2] / placed[:, 2:]
    centres = rims.mean(axis=2)
    offsets = rims - centres[..., None]
    spreads = (offsets @ offsets.transpose(0, 2, 1)).reshape(-1, 4) / _RIM.shape[1]
    sizes = np.sqrt(spreads[:, 0] + spreads[:, 3])
    keys = np.hstack([centres, spreads / sizes[:, None]])
    same = np.abs(keys[:, None] - keys).max(axis=2) < 0.07 * sizes
    power = (np.abs(descriptors.spectra(scene, np.array(frames))) ** 2).sum(axis=(1, 2))
    kept: list[int] = []
    for number in np.flatnonzero((np.abs(rims).max(axis=(1, 2)) < room) & (power > 0.5)).tolist():
        if not same[number, kept].any():
            kept.append(number)
    return [frames[number] for number in kept]
