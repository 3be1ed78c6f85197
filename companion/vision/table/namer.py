"""Naming a card whose outline is roughly known, with a thumb on it, in a box's own few faces.

Each likely face is slid onto the picture by colour. What it cannot explain has a bounded cost, so a finger
costs every face alike, and the face that explains most wins.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from calibration.geometry import Array
from companion.vision.cards.scene import Pose, Scene
from hardware.frames import Image

THUMB, SIDE = 10, 26
INSIDE = np.diag([0.86, 0.86, 1])
"""The part of a card that is compared. Its edge shows whatever lies beneath."""
SHORTLIST, SHORTLIST_SLACK = 5, 1.35
MISFIT = 0.13
"""In logarithms of light: a pixel that is further off counts as another thing."""
MOST_HIDDEN, LEAST_DRAWING, LEAST_LIKENESS, MOST_CAST = 0.42, 0.3, 0.85, 0.2
MOST_COST, LEAD, LEAD_SHARE = 0.45, 0.03, 0.5
"""Any other card must cost more by the lead, and by that share of the best one's cost."""
HOPELESS = 0.62
"""The cost of a thumbnail beyond which no face is worth sliding."""
_PROMISING = 0.3
"""The cost of a thumbnail below which a face gets a second, stiffer slide."""
_LOOSE, _STIFF = 0.004, 1.0
_AXES = np.array([[0.33, 0.33, 0.33], [0, -0.8, 0.8], [0.9, -0.45, -0.45]], np.float32)


class Likely(NamedTuple):
    face: int
    pose: Pose
    cost: float


class Match(NamedTuple):
    face: int
    pose: Pose
    cost: float
    convincing: bool


class _Level(NamedTuple):
    colours: Array
    """A row for each pixel."""
    slopes: Array
    """How they change with each of the six terms of a pose."""


class Namer:
    def __init__(self, pictures: Sequence[Image], rounds: Sequence[bool]) -> None:
        """`pictures` are the faces as this table shows them, in floats with white at 1."""
        self._pictures = [cv2.resize(picture, (64, 64), interpolation=cv2.INTER_AREA) for picture in pictures]
        self._insides = [INSIDE @ np.diag([0.85, 0.85, 1]) if is_round else INSIDE for is_round in rounds]
        turns = [
            (face, turn)
            for face, is_round in enumerate(rounds)
            for turn in range(0, 360, 15 if is_round else 90)
        ]
        self._faces = np.array([face for face, _turn in turns])
        self._turns = [np.r_[cv2.getRotationMatrix2D((0, 0), turn, 1), [[0, 0, 1]]] for _face, turn in turns]
        views = (
            self._view(face, np.linalg.inv(turn) @ INSIDE, 2 * THUMB)
            for face, turn in zip(self._faces, self._turns, strict=True)
        )
        self._thumbs = np.array([_thumb(view) for view in views])
        self._levels = cache(self._make_levels)

    def likely(self, scene: Scene, pose: Pose, white: Array) -> list[Likely]:
        """The best few, each of another face."""
        gaps = self._thumbs - _thumb(scene.cut(pose @ INSIDE, 2 * THUMB) / white)
        squares = np.einsum("ijk,ijk->ij", gaps, gaps)
        costs = (squares / (squares + 0.2**2)).mean(1)
        order = np.argsort(costs)
        firsts = order[np.sort(np.unique(self._faces[order], return_index=True)[1])][:SHORTLIST]
        return [Likely(int(self._faces[n]), pose @ self._turns[n], float(costs[n])) for n in firsts]

    def name(
        self, scene: Scene, likely: Sequence[Likely], white: Array, labels: Sequence[str]
    ) -> Match | None:
        """None unless one card fits well, and clearly better than any other."""
        if likely[0].cost > HOPELESS:
            return None
        matches: list[Match] = []
        for guess in likely:
            if (
                len(matches) > 1
                and any(match.convincing for match in matches)
                and guess.cost > SHORTLIST_SLACK * likely[0].cost
            ):
                break
            matches.append(self._match(scene, guess, white, _LOOSE))
            if not matches[-1].convincing and guess is likely[0] and guess.cost < _PROMISING:
                # A thin, pale drawing gives little hold, and the face can slide off onto a finger.
                matches[-1] = min(matches[-1], self._match(scene, guess, white, _STIFF), key=lambda m: m.cost)
            if len(matches) == 3 and min(match.cost for match in matches) > MOST_COST + 0.15:
                return None
        best = min(matches, key=lambda match: match.cost)
        rivals = (match.cost for match in matches if labels[match.face] != labels[best.face])
        leads = min(rivals, default=1) > best.cost * (1 + LEAD_SHARE) + LEAD
        return best if best.convincing and best.cost < MOST_COST and leads else None

    def _match(self, scene: Scene, guess: Likely, white: Array, damping: float) -> Match:
        inside = self._insides[guess.face]
        pose, weights = guess.pose @ inside, np.ones(SIDE**2, np.float32)
        for blur, level, steps, misfit in zip(
            (1.6, 0.7), self._levels(guess.face), (4, 4), (1.4 * MISFIT, MISFIT), strict=True
        ):
            for _step in range(steps):
                seen = _colours(scene.cut(pose, SIDE) / white, blur)
                for _round in range(1 if weights.min() < 1 else 3):
                    error, gain, cast = _residue(seen, level.colours, weights)
                    squares = np.einsum("ij,ij->i", error, error)
                    weights = (misfit**2 / (misfit**2 + squares)) ** 2
                weighted = level.slopes * weights.repeat(3)
                curvature = weighted @ level.slopes.T
                curvature += np.eye(6) * (damping * np.trace(curvature) + 1e-6)
                step = np.linalg.solve(curvature, weighted @ error.ravel()) * 1.5 / gain
                pose = pose @ np.linalg.inv(np.eye(3) + np.r_[step.clip(-0.15, 0.15), 0, 0, 0].reshape(3, 3))
                if np.abs(step).max() < 0.008:
                    break
        fits = squares < (1.3 * MISFIT) ** 2
        drawing = np.linalg.norm(level.colours - np.median(level.colours, 0), axis=1).clip(0, 0.3) ** 2
        ours, theirs = (each[fits] - each[fits].sum(0) / max(fits.sum(), 1) for each in (seen, level.colours))
        likeness = np.vdot(ours, theirs) / (np.linalg.norm(ours) * np.linalg.norm(theirs) + 1e-6)
        convincing = (
            fits.mean() > 1 - MOST_HIDDEN
            and drawing[fits].sum() > LEAST_DRAWING * drawing.sum()
            and likeness > LEAST_LIKENESS
            and cast < MOST_CAST
        )
        cost = float((squares / (squares + MISFIT**2)).mean()) + cast**2 * 4
        return Match(guess.face, pose @ np.linalg.inv(inside), cost, bool(convincing))

    def _view(self, face: int, part: Pose, side: int) -> Array:
        to_square = np.array([[2 / side, 0, 1 / side - 1], [0, 2 / side, 1 / side - 1], [0, 0, 1]])
        warp = np.array([[32, 0, 31.5], [0, 32, 31.5]]) @ part @ to_square
        soft = cv2.GaussianBlur(self._pictures[face], (0, 0), 22 / side)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(
            cv2.warpAffine(soft, warp, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
        )

    def _make_levels(self, face: int) -> list[_Level]:
        view, levels = self._view(face, self._insides[face], SIDE), []
        steps = (np.arange(SIDE) + 0.5) * 2 / SIDE - 1
        x, y = steps[None, :, None], steps[:, None, None]
        for blur in (1.6, 0.7):
            colours = _colours(view, blur)
            down, across = (
                np.gradient(colours.reshape(SIDE, SIDE, 3), 2 / SIDE, axis=axis) for axis in (0, 1)
            )
            slopes = np.array([across * x, across * y, across, down * x, down * y, down], np.float32)
            levels.append(_Level(colours, slopes.reshape(6, -1)))
        return levels


def _colours(picture: Array, blur: float) -> Array:
    """Lightness and two tints, in logarithms, where shade only adds."""
    soft = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), blur)
    return np.asarray(cv2.transform(cv2.log(soft + 0.12), _AXES).reshape(-1, 3))


def _thumb(picture: Array) -> Array:
    colours = _colours(cv2.resize(picture, (THUMB, THUMB), interpolation=cv2.INTER_AREA), 0.5)
    paper = np.sort(colours[:, 0])[int(0.7 * len(colours))]
    return np.asarray(colours - (paper, 0, 0), np.float32)


def _residue(seen: Array, face: Array, weights: Array) -> tuple[Array, float, float]:
    """What is left once the face is given the picture's light; its contrast; and how far its tint was off."""
    shares = weights / weights.sum()
    ours, theirs = shares @ seen, shares @ face
    seen, face = seen - ours, face - theirs
    weighted = face * shares[:, None]
    gain = min(max(float(np.vdot(weighted, seen) / (np.vdot(weighted, face) + 1e-6)), 0.6), 1.3)
    return seen - gain * face, gain, float(np.hypot(*(ours - gain * theirs)[1:]))
