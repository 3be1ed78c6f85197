"""One taught picture of a card, and what is worked out from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from companion.vision.cards import prints
from companion.vision.cards.regions import RegionFinder
from companion.vision.cards.scene import CORNERS, Array, Pose, Scene, moved, reach, sides
from hardware.frames import Image

CANVAS = 128
SHORTEST_SIDE, LONGEST_SIDE = 24, 320
ANCHORS = 20
SHAPES = ("box", "round", "figure", "whole")
CONTEXT = np.diag([1.7, 1.7, 1])
"""A region is also described with its surroundings, which are all that a blank one has."""


@dataclass(frozen=True, eq=False)
class Face:
    label: str
    shape: str
    aspect: float
    jpeg: bytes
    anchors: Array
    """For each of the face's regions, the way from the card's square to the region's frame."""
    spectra: Array
    thumb: Array

    def picture(self) -> Image:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))

    @cached_property
    def canvas(self) -> Image:
        scene = Scene(self.picture())
        return scene.cut(scene.whole, CANVAS)


class Cutout(np.ndarray[Any, Any]):
    """A picture that is known to show one whole face and nothing else, so no card is sought within it."""

    form = "box"


def cutout(picture: Image, shape: str = "box") -> Image:
    marked = picture.view(Cutout)
    marked.form = shape
    return marked


def straighten(scene: Scene, pose: Pose) -> Image:
    width, height = sides(pose)
    longest = max(width, height)
    scale = min(max(longest, CANVAS), LONGEST_SIDE) / longest
    return scene.cut(pose, *(max(SHORTEST_SIDE, round(side * scale)) for side in (width, height)))


def make_face(label: str, picture: Image, shape: str) -> Face:
    scene = Scene(picture)
    frames = _frames(scene, shape)
    waves = prints.spectra(scene, frames).view(np.float32)
    # The first frame is the card's edge. Of the others, blank ones would match nothing.
    kept = np.flatnonzero(((waves**2).sum(axis=(1, 2)) > 0.6) | (np.arange(len(frames)) == 0))[:ANCHORS]
    anchors = np.linalg.inv(frames[kept]) @ scene.whole
    quality = [cv2.IMWRITE_JPEG_QUALITY, 93]
    quality += [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    return Face(
        label,
        shape,
        scene.width / scene.height,
        cv2.imencode(".jpg", picture, quality)[1].tobytes(),
        (anchors / anchors[:, 2:, 2:]).astype(np.float32),
        np.rint(waves[kept] * 127).astype(np.int8),
        prints.thumbs(scene, scene.whole[None])[0],
    )


def _frames(scene: Scene, shape: str) -> Array:
    """The frames of the face's regions, the largest first, found as from near and from far."""
    edge = scene.whole @ np.diag([0.866, 0.866, 1]) if shape == "round" else scene.whole
    regions = [region for area in (36_000, 9_000) for region in RegionFinder(scene, area).all(10)]
    regions.sort(key=lambda region: -reach(region.frame) * (0.3 + region.solid))
    inverse = np.linalg.inv(scene.whole)
    frames, seen = [], np.empty((0, 6))
    room = 1.6 if shape == "figure" else 1.04
    for frame in [edge, *(f for region in regions for f in (region.frame, region.frame @ CONTEXT))]:
        spokes = moved(inverse @ frame, np.concatenate([0.61 * CORNERS, _AXES]))
        centre = spokes.mean(axis=0)
        spread = np.cov(spokes.T, bias=True)
        size = float(np.sqrt(np.trace(spread)))
        key = np.r_[centre, spread.ravel() / size]
        if np.abs(spokes).max() < room and not (np.abs(seen - key).max(axis=1) < 0.07 * size).any():
            frames.append(frame)
            seen = np.vstack([seen, key])
    return np.array(frames)


_AXES = 0.86 * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
