"""A child's hand and sleeve, with their shadow, to pass over the practice table."""

from random import Random

import cv2
import numpy as np

from hardware.frames import Image

SKINS = ((178, 205, 243), (135, 172, 224), (96, 138, 193), (62, 94, 141), (44, 62, 92))
SLEEVES = ((60, 60, 200), (170, 105, 50), (90, 150, 70), (135, 135, 135), (60, 195, 235), (150, 85, 130))
_FINGERTIP = (48, 12)
_WIDTH = 150
_FINGERS = (((48, 19), (52, 85)), ((65, 40), (66, 85)), ((80, 46), (79, 88)), ((94, 58), (90, 94)))
_THUMB = ((22, 82), (50, 122))


class Hand:
    """Reaches up from the bottom of the frame."""

    def __init__(self, random: Random, per_mm: float, length: int) -> None:
        self._tip = round(_FINGERTIP[0] * per_mm), round(_FINGERTIP[1] * per_mm)
        skin, sleeve = random.choice(SKINS), random.choice(SLEEVES)
        sprite = np.zeros((length + self._tip[1], round(_WIDTH * per_mm), 4), np.uint8)

        def limb(start: tuple[int, int], end: tuple[int, int], mm: float, colour: tuple[int, ...]) -> None:
            ends = [(round(x * per_mm), round(y * per_mm)) for x, y in (start, end)]
            for share, shade in ((1, 0.8), (0.8, 0.92), (0.5, 1)):
                paint = (*(channel * shade for channel in colour), 255)
                cv2.line(sprite, ends[0], ends[1], paint, max(1, round(mm * share * per_mm)), cv2.LINE_AA)

        limb((70, 120), (72, 200), 42, skin)
        for start, end in (*_FINGERS, _THUMB):
            limb(start, end, 15, skin)
        limb((70, 100), (70, 114), 56, skin)
        limb((72, 200), (76, round(len(sprite) / per_mm)), 62, sleeve)
        sprite = np.asarray(cv2.GaussianBlur(sprite, (0, 0), 0.8 * per_mm))

        clear = 1 - sprite[..., 3] / np.float32(255)
        offset = np.array([[1, 0, 16 * per_mm], [0, 1, 14 * per_mm]])
        shadow = cv2.blur(
            cv2.warpAffine(1 - clear, offset, sprite.shape[1::-1]), (round(14 * per_mm) + 1,) * 2
        )
        self._lets_through = cv2.cvtColor(
            (255 * clear * (1 - 0.35 * shadow)).astype(np.uint8), cv2.COLOR_GRAY2BGR
        )
        self._colours = cv2.convertScaleAbs(sprite[..., :3], alpha=0.85)

    def draw(self, frame: Image, x: float, y: float) -> None:
        """With the tip of the forefinger at a pixel."""
        left, top = round(x) - self._tip[0], round(y) - self._tip[1]
        under = frame[max(top, 0) : max(top + len(self._colours), 0)]
        under = under[:, max(left, 0) : max(left + self._colours.shape[1], 0)]
        if under.size:
            part = np.s_[max(-top, 0) :, max(-left, 0) :]
            clear, colours = (
                layer[part][: under.shape[0], : under.shape[1]]
                for layer in (self._lets_through, self._colours)
            )
            under[:] = cv2.add(cv2.multiply(under, clear, scale=1 / 255), colours)
