"""Which templates a place may show, and roughly how each would lie."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

import cv2
import numpy as np

from companion.vision.cards.finding.face import Face
from companion.vision.cards.from_above.template import Template
from companion.vision.cards.namer import Fit
from companion.vision.cards.scene import Array, Pose, Scene, to_square
from companion.vision.pixels import blurred

_SIDE = 14
"""A thing is searched for at this many pixels across."""
_MOST = 12
_OTHER_TURN = 0.08
"""At this size a pair of glasses looks the same upside down, so a turn this near the best is listed too."""
_SQUARE_ON = 0.02
"""Most cards are laid square to their cells, and a round picture fits at any turn."""
_LIGHT = (np.eye(3) * 0.6 + 0.4 / 3).astype(np.float32)
"""What is put down to the light, of a thing's mean colour: all of its brightness, and most of its tint."""
_WITHIN = np.diag([0.86, 0.86, 1])
_MISFIT = 0.2
"""In logarithms of light: a pixel that is further off counts as another thing."""
_OPPONENT = np.array([[0.33, 0.33, 0.33], [0, -0.8, 0.8], [0.9, -0.45, -0.45]], np.float32)


class Shortlist:
    """Every template at every turn, very small. A blank one has no picture to match, and is left out."""

    def __init__(self, templates: Sequence[Template]) -> None:
        self.templates = self._first = [template for template in templates if not template.is_blank]
        self._faces: Sequence[Face] = ()

    def learn(self, faces: Sequence[Face]) -> None:
        """Add a deck's other pictures of the cards: corrections, and earlier printings."""
        if faces is self._faces:
            return
        self._faces, self.templates = faces, [*self._first]
        for first in self._first:
            own = [face for face in faces if face.label == first.label and face.shape != "figure"]
            # A family's card is drawn from its first picture. Of ours, any may be today's.
            self.templates += [first.like(face) for face in own[first.is_photograph :] if len(own) > 1]
        for bank in ("_lying", "_outlined"):
            vars(self).pop(bank, None)

    def near(self, scene: Scene, window: Pose, scales: Sequence[float], reach: int) -> list[Fit[Template]]:
        """For a thing that lies flat, within `reach` fourteenths of the square that a usual one fills."""
        if not self.templates:
            return []
        entries, patterns, masks, mask_of, bonus = self._lying
        span, shifts = _SIDE + 2 * reach, 2 * reach + 1
        zooms = [window @ np.diag([scale, scale, 1]) for scale in scales]
        small = np.array([_small(scene, zoom @ np.diag([span, span, _SIDE]) / _SIDE, span) for zoom in zooms])
        views = np.lib.stride_tricks.sliding_window_view(small, (_SIDE, _SIDE), (1, 2))
        views = views.reshape(-1, 3, _SIDE**2)
        sums = (views.reshape(-1, _SIDE**2) @ masks).reshape(len(views), 3, -1)
        lit = (sums * sums - (sums - _LIGHT @ sums) ** 2).sum(1) / (masks.sum(0) + 1e-6)
        spread = np.sqrt(np.maximum((views * views).sum(1) @ masks - lit, 0) + 0.02)
        scores = views.reshape(len(views), -1) @ patterns / spread[:, mask_of]

        def guesses(best: Array) -> Iterator[Fit[Template]]:
            for entry in np.argsort(-best).tolist():
                zoom, shift = divmod(int(scores[:, entry].argmax()), shifts**2)
                y, x = ((step - reach) * 2 / _SIDE for step in divmod(shift, shifts))
                pose = zooms[zoom] @ [[1, 0, x], [0, 1, y], [0, 0, 1]] @ entries[entry].pose
                yield Fit(entries[entry].face, pose, float(best[entry]))

        return _distinct(guesses(scores.max(0) + bonus))

    def under(self, scene: Scene, outline: Pose) -> list[Fit[Template]]:
        """For a card whose outline is known. No pixel counts for much, so a finger costs every face alike."""
        entries, thumbs = self._outlined
        gaps = thumbs - _thumb(_small(scene, outline @ _WITHIN, _SIDE))
        scores = (_MISFIT**2 / (np.einsum("ijk,ijk->ik", gaps, gaps) + _MISFIT**2)).mean(1)
        order = np.argsort(-scores).tolist()
        return _distinct(Fit(entries[n].face, outline @ entries[n].pose, float(scores[n])) for n in order)

    @cached_property
    def _lying(self) -> tuple[list[Fit[Template]], Array, Array, Array, Array]:
        entries = [
            Fit(template, _turn(angle) @ np.diag([*template.extent, 1]), 0)
            for template in self.templates
            for angle in range(0, 360, 15)
        ]
        seen = np.array([_drawn(entry.face, entry.pose) for entry in entries]).reshape(len(entries), -1, 4)
        masks = (seen[..., 3:] > 0.6).astype(np.float32)

        def unlit(colours: Array) -> Array:
            return np.asarray(
                colours - masks * colours.sum(1)[:, None] / (masks.sum(1)[:, None] + 1e-6) @ _LIGHT
            )

        colours = unlit(masks * seen[..., :3] / (seen[..., 3:] + 1e-4))
        patterns = unlit(colours).T.reshape(-1, len(entries)) / (np.linalg.norm(colours, axis=(1, 2)) + 1e-6)
        distinct, mask_of = np.unique(masks[..., 0], axis=0, return_inverse=True)
        bonus = _SQUARE_ON * (np.arange(len(entries)) % 6 == 0)
        return entries, patterns, distinct.T, mask_of.ravel(), bonus

    @cached_property
    def _outlined(self) -> tuple[list[Fit[Template]], Array]:
        entries = [
            Fit(template, _turn(angle) @ np.diag([template.extent.max()] * 2 + [1]), 0)
            for template in self.templates
            for angle in range(0, 360, 15 if template.image[..., 3].mean() < 0.83 else 90)
        ]
        seen = (_drawn(entry.face, np.linalg.inv(_WITHIN) @ entry.pose) for entry in entries)
        thumbs = [_thumb(each[..., :3] / (each[..., 3:] + 1e-4)) for each in seen]
        return entries, np.array(thumbs).reshape(-1, 3, _SIDE**2)


def same_turn(first: Pose, second: Pose) -> bool:
    a, b = (complex(pose.item(0), pose.item(3)) for pose in (first, second))
    return (a * b.conjugate()).real > 0.8 * abs(a * b)


def _distinct(guesses: Iterator[Fit[Template]]) -> list[Fit[Template]]:
    """The first few, with a face again only at a turn that fits nearly as well."""
    found: list[Fit[Template]] = []
    for guess in islice(guesses, 5 * _MOST):
        own = [other for other in found if other.face.label == guess.face.label]
        room = not own or (
            len(own) < (4 if own[0] is found[0] else 2) and guess.likeness > own[0].likeness - _OTHER_TURN
        )
        if room and not any(other.face is guess.face and same_turn(other.pose, guess.pose) for other in own):
            found.append(guess)
            if len(found) == _MOST:
                break
    return found


def _turn(degrees: float) -> Pose:
    return np.asarray(np.r_[cv2.getRotationMatrix2D((0, 0), degrees, 1), [[0, 0, 1]]])


def _small(scene: Scene, pose: Pose, side: int) -> Array:
    return cv2.resize(cv2.blur(scene.cut(pose, 3 * side), (3, 3)), (side, side), interpolation=cv2.INTER_AREA)


def _drawn(template: Template, pose: Pose) -> Array:
    soft = cv2.GaussianBlur(template.image, (0, 0), 0.5 * max(template.size) / template.extent.max() / _SIDE)
    warp = np.linalg.inv(to_square(_SIDE, _SIDE)) @ pose @ to_square(*template.size)
    return cv2.warpAffine(soft, warp[:2], (_SIDE, _SIDE))


def _thumb(picture: Array) -> Array:
    """Lightness against the paper's, and two tints. In logarithms shade only adds."""
    colours = _OPPONENT @ cv2.log(blurred(picture, 0.9) + 0.12).reshape(-1, 3).T
    colours[0] -= np.sort(colours[0])[int(0.7 * _SIDE**2)]
    return np.asarray(colours)
