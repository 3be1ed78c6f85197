"""From regions of a picture to guesses of which face lies where, in a time that hardly grows with the deck."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.vision.cards import prints
from companion.vision.cards.face import ANCHORS, CONTEXT, Face
from companion.vision.cards.scene import TURNS, Array, Pose, Scene, possible, reaches

_FACES_A_REGION = 10
_THUMBS = 64
_SMALLEST_REACH = 12


class Guess(NamedTuple):
    face: Face
    pose: Pose
    likeness: float


class Index:
    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = tuple(faces)
        count = len(faces)
        self._spectra = np.zeros((ANCHORS, count, prints.BANDS, 2 * prints.HARMONICS), np.int8)
        self._anchors = np.zeros((ANCHORS, count, 3, 3), np.float32)
        self._signatures = np.zeros((ANCHORS, count, prints.SIGNATURE), np.float32)
        for number, face in enumerate(faces):
            used = len(face.anchors)
            self._spectra[:used, number] = face.spectra
            self._anchors[:used, number] = face.anchors
            self._signatures[:used, number] = prints.signatures(_waves(face.spectra))
        self._thumbs = np.array([face.thumb for face in faces], np.float32)
        self._aspects = np.array([face.aspect for face in faces])

    def guesses(self, scene: Scene, frames: Sequence[Pose]) -> list[Guess]:
        """The likeliest faces and poses, given the frames of some regions."""
        if not frames:
            return []
        both = np.concatenate([frames, np.array(frames) @ CONTEXT])
        waves = prints.spectra(scene, both)
        rows, slots, faces = self._nearest(prints.signatures(waves))
        likeness, angles = prints.best_turns(waves[rows], _waves(self._spectra[slots, faces]))
        # A large part of the card says more about the rest than a small one does.
        anchors = self._anchors[slots, faces]
        likeness -= 0.04 * np.log(np.maximum(reaches(anchors), 1))[:, None]
        pairs, peaks = np.divmod(np.argsort(-likeness, axis=None)[: 4 * _THUMBS], 2)
        poses = both[rows[pairs]] @ _turns(angles[pairs, peaks]) @ anchors[pairs]
        faces = faces[pairs]
        fit = possible(poses, self._aspects[faces]) & (reaches(poses) > _SMALLEST_REACH)
        kept = np.flatnonzero(fit & (likeness[pairs, peaks] > 0.4) & (_rank(rows[pairs]) < 14))[:_THUMBS]
        return self.ranked(scene, faces[kept], poses[kept])

    def ranked(self, scene: Scene, faces: Array, poses: Array) -> list[Guess]:
        if not len(faces):
            return []
        poses = poses / poses[:, 2:, 2:]
        likeness = np.einsum("ij,ij->i", prints.thumbs(scene, poses), self._thumbs[faces])
        return [Guess(self.faces[faces[n]], poses[n], float(likeness[n])) for n in np.argsort(-likeness)]

    def alike(self, scene: Scene, pose: Pose, most: int) -> list[Guess]:
        """The faces most like what lies under a pose, whichever way up."""
        poses = pose @ np.array(TURNS)
        likeness = self._thumbs @ prints.thumbs(scene, poses).T
        faces, turns = np.divmod(np.argsort(-likeness, axis=None)[:most], 4)
        return [
            Guess(self.faces[f], poses[t], float(likeness[f, t])) for f, t in zip(faces, turns, strict=True)
        ]

    def _nearest(self, signatures: Array) -> tuple[Array, Array, Array]:
        count = len(self.faces)
        scores = (self._signatures.reshape(-1, prints.SIGNATURE) @ signatures.T).reshape(ANCHORS, count, -1)
        most = min(_FACES_A_REGION, count)
        faces = np.argpartition(-scores.max(axis=0).T, most - 1, axis=1)[:, :most].ravel()
        rows = np.arange(len(signatures)).repeat(most)
        return rows, scores[:, faces, rows].argmax(axis=0), faces


def _waves(spectra: Array) -> Array:
    return np.asarray((spectra * np.float32(1 / 127)).view(np.complex64))


def _turns(angles: Array) -> Array:
    turns = np.zeros((len(angles), 3, 3))
    turns[:, 0, 0] = turns[:, 1, 1] = np.cos(angles)
    turns[:, 1, 0] = np.sin(angles)
    turns[:, 0, 1] = -turns[:, 1, 0]
    turns[:, 2, 2] = 1
    return turns


def _rank(groups: Array) -> Array:
    """How many entries of the same group come before each entry."""
    order = np.argsort(groups, kind="stable")
    ranks = np.empty(len(groups), int)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return ranks
