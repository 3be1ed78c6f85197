"""The network that finds any card's outline, also among fingers. `tools/nets/cards.py` makes it."""

from pathlib import Path

import numpy as np

from calibration.geometry import SQUARE, Array
from companion.vision import networks
from hardware.frames import Image

FILE = Path(__file__).with_name("cards.onnx")
STRIDE = 4
CARD_PIXELS = 19
"""The side of a card that lies on the table, in the network's picture."""


def encoded(axes: Array, is_round: bool) -> Array:
    """A card's half axes as numbers that are the same whichever corner comes first: a stretch and a turn."""
    left, sizes, right = np.linalg.svd(axes / (CARD_PIXELS / 2))
    stretch, spin = left @ np.diag(sizes) @ left.T, left @ right
    turn = 4 * np.arctan2(spin[1, 0], spin[0, 0])
    shape = 3 * np.array([stretch[0, 0] - 1, stretch[1, 1] - 1, stretch[0, 1]])
    return np.asarray(np.r_[shape, np.array([np.cos(turn), np.sin(turn)]) * (not is_round)])


def find_cards(picture: Image, least: float) -> list[tuple[float, Array]]:
    """Each card's likelihood and its four corners, the likeliest first."""
    likelihoods, places, values = networks.peaks(FILE, picture, least)
    wide, high, skew, cos, sin = values.T
    turn = np.arctan2(sin, cos) / 4
    spins = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]).transpose(2, 0, 1)
    stretches = np.eye(2) + np.array([[wide, skew], [skew, high]]).transpose(2, 0, 1) / 3
    axes = stretches @ spins * CARD_PIXELS / 2
    quads = places[:, None] * STRIDE + SQUARE @ axes.transpose(0, 2, 1)
    return sorted(zip(likelihoods.tolist(), quads, strict=True), key=lambda card: -card[0])
