"""Among faces that are nearly the same, looking only where the last one tried went wrong."""

import cv2
import numpy as np

from companion.vision.cards.finding import descriptors
from companion.vision.cards.finding.face import Face
from companion.vision.cards.finding.index import Guess
from companion.vision.cards.scene import Array, Scene, moved
from hardware.caches import game_cache

_SIZE = 112
_WINDOW = 20
_PLAY = 3


def agreement(scene: Scene, guesses: list[Guess], point: Array) -> Array:
    """How well each guess matches the picture around one of its points, from -1 to 1."""
    windows: dict[bytes, tuple[Array, int, int]] = {}
    scores = []
    for guess in guesses:
        key = guess.pose.tobytes()
        if key not in windows:
            centre = (moved(np.linalg.inv(guess.pose), point)[0] + 1) * _SIZE / 2
            x, y = np.clip(centre - _WINDOW / 2, _PLAY, _SIZE - _WINDOW - _PLAY).astype(int).tolist()
            windows[key] = (
                descriptors.sketch(scene, guess.pose, _SIZE)[y : y + _WINDOW, x : x + _WINDOW],
                x,
                y,
            )
        seen, x, y = windows[key]
        taught = _sketch(guess.face)[y - _PLAY : y + _WINDOW + _PLAY, x - _PLAY : x + _WINDOW + _PLAY]
        error = cv2.minMaxLoc(cv2.matchTemplate(taught, seen, cv2.TM_SQDIFF))[0]
        scores.append(1 - error / (2 * cv2.norm(seen) ** 2 + 0.1 * seen.size))
    return np.maximum(scores, -1)


@game_cache(128)
def _sketch(face: Face) -> Array:
    scene = Scene(face.picture())
    return descriptors.sketch(scene, scene.whole, _SIZE)
