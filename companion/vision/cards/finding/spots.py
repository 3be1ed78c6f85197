"""Pale and dark spots at every size, for paintings and photographs that have no closed shapes."""

import cv2

from companion.vision.cards.scene import GREY, Pose, Scene

_FAINTEST = 0.01
_FRAME = 2.1
"""Half the side of a spot's frame, against the size that SIFT gives it."""


def spots(scene: Scene, area: int, most: int) -> list[Pose]:
    """Frames around SIFT's keypoints, the largest and clearest first."""
    small, back = scene.shrunk(area)
    keys = cv2.SIFT.create(contrastThreshold=_FAINTEST).detect(cv2.transform(small, GREY))
    # SIFT lists a spot once for each of its directions.
    ranked = sorted(
        {(key.size * key.response**0.5, *key.pt, _FRAME * key.size) for key in keys}, reverse=True
    )
    return [back @ [[half, 0, x], [0, half, y], [0, 0, 1]] for _, x, y, half in ranked[:most]]
