"""From regions of a picture to guesses of which face lies where."""

from collections.abc import Sequence
from functools import cached_property, reduce
from typing import TypeAlias

import cv2
import numpy as np

from companion.vision.cards.finding import descriptors
from companion.vision.cards.finding.align import interior
from companion.vision.cards.finding.face import REGIONS, SPOTS, Face
from companion.vision.cards.namer import Fit
from companion.vision.cards.scene import FLIP, TURNS, Array, Pose, Scene, is_mirrored, possible, reaches

_SMALLEST_REACH = 12
_MUCH_ALIKE = 0.65
"""The thumbnails of two photographs of one card are nearly always more alike than this."""
_OTHER_WAY = 0.06
"""How much better a guess must be to come before one that lies the likelier way round."""


Guess: TypeAlias = Fit[Face]


class _Anchors:
    """One kind of anchor, in as many slots for each face, so that a face's best is one quick maximum."""

    def __init__(self, faces: Sequence[Face], parts: Sequence[slice], slots: int) -> None:
        self.spectra = np.zeros((slots, len(faces), descriptors.BANDS, 2 * descriptors.HARMONICS), np.int8)
        self.poses = np.tile(np.eye(3, dtype=np.float32), (slots, len(faces), 1, 1))
        for number, (face, part) in enumerate(zip(faces, parts, strict=True)):
            used = len(face.anchors[part])
            self.spectra[:used, number], self.poses[:used, number] = face.spectra[part], face.anchors[part]
        self.signatures = descriptors.signatures(
            _waves(self.spectra.reshape(-1, *self.spectra.shape[2:]))
        ).reshape(slots, len(faces), -1)
        # A large part of the card says more about the rest than a small one does.
        self.handicaps = 0.04 * np.log(np.maximum(reaches(self.poses), 1))

    def nearest(self, waves: Array, most: int) -> tuple[Array, Array, Array]:
        """For each spectrum, the best anchor of each of `most` faces: as rows, slots and faces."""
        slots, count = self.handicaps.shape
        scores = (self.signatures.reshape(slots * count, -1) @ descriptors.signatures(waves).T).reshape(
            slots, count, -1
        )
        most = min(most, count)
        faces = np.argpartition(-scores.max(axis=0).T, most - 1, axis=1)[:, :most].ravel()
        rows = np.arange(len(waves)).repeat(most)
        return rows, scores[:, faces, rows].argmax(axis=0), faces


class Index:
    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = tuple(faces)
        self._regions = _Anchors(faces, [slice(face.regions) for face in faces], REGIONS)
        self._thumbs = np.array([face.thumb for face in faces], np.float32)

    @cached_property
    def _spots(self) -> _Anchors:
        return _Anchors(self.faces, [slice(face.regions, None) for face in self.faces], SPOTS)

    def by_regions(self, scene: Scene, frames: Sequence[Pose], most: int) -> list[Guess]:
        """The likeliest faces and poses, given the frames of some closed regions."""
        return self._guesses(scene, self._regions, frames, most)

    def by_spots(self, scene: Scene, frames: Sequence[Pose], most: int) -> list[Guess]:
        return self._guesses(scene, self._spots, frames, most)

    def filling(self, scene: Scene) -> list[Guess]:
        """The face that fills the picture, if one plainly does."""
        poses, colours = self._by_thumbs(scene, scene.whole, scene.mirroring.ways[0])
        _, likeness, _, (turn, face) = cv2.minMaxLoc(colours)
        return [Fit(self.faces[face], poses[turn], likeness)] if likeness > _MUCH_ALIKE else []

    def alike(self, scene: Scene, pose: Pose, mirrored: bool, most: int) -> list[Guess]:
        """The faces most like what lies under a pose, whichever way up, the likeliest first."""
        poses, colours = self._by_thumbs(scene, pose, mirrored)
        faces, turns = np.divmod(np.argsort(-colours, axis=None)[:most], 4)
        weights = interior(descriptors.FINE, False)
        seen = descriptors.sketch(scene, poses[0], descriptors.FINE) * weights
        views = np.array([np.rot90(seen, turn).ravel() for turn in range(4)])
        taught = np.array([self.faces[face].fine for face in faces]).reshape(len(faces), -1) * weights.ravel()
        power = np.einsum("ij,ij->i", taught, taught) * float(views[0] @ views[0])
        lines = (taught @ views.T)[np.arange(len(faces)), turns] / np.sqrt(power + 1e-6)
        likeness = 0.35 * colours[faces, turns] + 0.65 * lines
        return self._listed(faces, poses[turns], likeness, np.argsort(-likeness))

    @cached_property
    def reflected(self) -> set[Face]:
        """The faces whose mirror image is, at a glance, much like another card and less like their own."""
        scores = reduce(
            np.maximum, (self._thumbs[:, order] @ self._thumbs.T for order in descriptors.MIRRORED)
        )
        likest = zip(self.faces, scores.argmax(axis=1), scores.max(axis=1), strict=True)
        return {
            face
            for face, n, likeness in likest
            if likeness > _MUCH_ALIKE and self.faces[n].label != face.label
        }

    def _by_thumbs(self, scene: Scene, pose: Pose, mirrored: bool) -> tuple[Array, Array]:
        """The pose at each quarter turn, and how like each face the picture is there, at a glance."""
        poses = (pose if is_mirrored(pose) == mirrored else pose @ FLIP) @ TURNS
        return poses, self._thumbs @ descriptors.thumbs(scene, poses[:1]).take(descriptors.TURNED).T

    def _guesses(self, scene: Scene, anchors: _Anchors, found: Sequence[Pose], most: int) -> list[Guess]:
        if not found:
            return []
        frames = np.array(found)
        waves = descriptors.spectra(scene, frames)
        rows, slots, faces = anchors.nearest(waves, 8 if most > 20 else 5)
        # A mirror runs each ring backwards, which leaves the nearest anchors as they are.
        seen, taught = waves[rows], _waves(anchors.spectra[slots, faces])
        turns = [descriptors.best_turns(seen.conj() if way else seen, taught) for way in scene.mirroring.ways]
        likeness, angles = (np.array(part) for part in zip(*turns, strict=True))
        likeness -= anchors.handicaps[slots, faces][:, None]
        # No one region may fill the list with its guesses.
        by_row = likeness.reshape(len(turns) * len(frames), -1)
        by_row -= 0.012 * np.argsort(np.argsort(-by_row, axis=1), axis=1)
        best = np.argsort(-likeness.reshape(len(turns), -1), axis=1)[:, : 3 * most]
        ways = np.arange(len(turns)).repeat(best.shape[1])
        pairs, peaks = np.divmod(best.ravel(), 2)
        slots, faces = slots[pairs], faces[pairs]
        turned = _turns(angles[ways, pairs, peaks], np.array(scene.mirroring.ways)[ways])
        poses = frames[rows[pairs]] @ turned @ anchors.poses[slots, faces]
        sizes = reaches(poses)
        fits = (sizes > _SMALLEST_REACH) & (sizes < 0.75 * max(scene.width, scene.height))
        fits &= likeness[ways, pairs, peaks] > 0.3
        fits &= [
            possible(pose, self.faces[face].aspect) for pose, face in zip(poses, faces.tolist(), strict=True)
        ]
        kept = np.flatnonzero(fits & (fits.reshape(best.shape).cumsum(axis=1).ravel() <= most))
        if not len(kept):
            return []
        faces, poses = faces[kept], poses[kept] / poses[kept, 2:, 2:]
        likeness = np.einsum("ij,ij->i", descriptors.thumbs(scene, poses), self._thumbs[faces])
        order = np.argsort(_OTHER_WAY * ways[kept] - likeness)[: 24 * len(turns)]
        return self._listed(faces, poses, likeness, order)

    def _listed(self, faces: Array, poses: Array, likeness: Array, order: Array) -> list[Guess]:
        found = (self.faces[face] for face in faces[order].tolist())
        return list(map(Fit, found, poses[order], likeness[order].tolist()))


def _waves(spectra: Array) -> Array:
    return np.asarray((spectra * np.float32(1 / 127)).view(np.complex64))


def _turns(angles: Array, mirrored: Array) -> Array:
    turns = np.zeros((len(angles), 3, 3))
    turns[:, 0, 0] = turns[:, 1, 1] = np.cos(angles)
    turns[:, 1, 0] = np.sin(angles)
    turns[:, 0, 1] = -turns[:, 1, 0]
    turns[:, 2, 2] = 1
    turns[mirrored, 1] *= -1
    return turns
