"""Small descriptions of a card or a part of one, which light and exposure leave alone."""

import math

import cv2
import numpy as np

from companion.vision.cards.scene import GREY, Array, Pose, Scene, grid
from hardware.frames import Image

ANGLES = 32
HARMONICS = 9
_RADII = np.array([0.16, 0.34, 0.52, 0.69, 0.86])
BANDS = 3 * len(_RADII)
SIGNATURE = BANDS * 6
THUMB = 18
COARSE, FINE = 28, 56
_ROOTS = np.sqrt(np.arange(256, dtype=np.float32) + 4)
# Lightness, red against green, and yellow against blue.
_OPPONENT = np.array([[0.58, 0.58, 0.58], [0, -1.0, 1.0], [-1.0, 0.5, 0.5]], np.float32)
_OPPONENT_OF_MEAN = _OPPONENT.sum(axis=1, keepdims=True)

_angles = np.arange(ANGLES) * math.tau / ANGLES
_RINGS = (
    np.stack(
        [np.outer(_RADII, np.cos(_angles)), np.outer(_RADII, np.sin(_angles)), np.ones((len(_RADII), ANGLES))]
    )
    .reshape(3, -1)
    .astype(np.float32)
)
_RING_WEIGHTS = np.tile(np.sqrt(_RADII), 3).astype(np.float32)[:, None]
_waves = np.exp(-1j * np.outer(_angles, np.arange(HARMONICS))) * np.r_[1, [math.sqrt(2)] * (HARMONICS - 1)]
_FORWARD = _waves.astype(np.complex64).view(np.float32)
_FINE_TURNS = np.arange(2 * ANGLES) * math.pi / ANGLES
_SAME_TURN = np.float32(2) * (np.cos(_FINE_TURNS - _FINE_TURNS[:, None]) > 0.5)
_BACK = np.exp(-1j * np.outer(_FINE_TURNS, np.arange(HARMONICS))).astype(np.complex64).view(np.float32).T

_GRID = np.diag(np.array([0.92, 0.92, 1], np.float32)) @ grid(THUMB)
_blur = np.exp(-((np.arange(THUMB) - np.arange(THUMB)[:, None]) ** 2) / 10)
_BLUR = (_blur / _blur.sum(axis=0)).astype(np.float32)
_SLOPES = np.linalg.qr(_GRID.T)[0].astype(np.float32)
_cells = np.arange(3 * THUMB**2).reshape(3, THUMB, THUMB)
TURNED = np.array([np.rot90(_cells, turn, (1, 2)).ravel() for turn in range(4)])
MIRRORED = np.array([np.rot90(_cells[:, ::-1], turn, (1, 2)).ravel() for turn in range(4)])
"""The order of a thumbnail's values at each quarter turn, as it is and turned over."""
_FADE = np.clip((1.15 - np.hypot(_GRID[0], _GRID[1])) / 0.6, 0, 1)


def spectra(scene: Scene, frames: Array) -> Array:
    """For each frame, the waves around five rings: a turn of the card only shifts their phase."""
    colours = _relative(scene.sample(frames, _RINGS, 0.17)).reshape(len(frames), BANDS, ANGLES)
    waves = ((colours * _RING_WEIGHTS).reshape(-1, ANGLES) @ _FORWARD).reshape(len(frames), -1)
    # The floor keeps a blank region from matching anything well.
    waves /= np.sqrt(np.einsum("ij,ij->i", waves, waves) + 0.25)[:, None]
    return np.asarray(waves.view(np.complex64).reshape(len(frames), BANDS, HARMONICS))


def signatures(waves: Array) -> Array:
    """What no turn changes in a spectrum."""
    plain = np.abs(waves[:, :, :6])
    plain[:, :, 0] = waves[:, :, 0].real
    return np.asarray(plain.reshape(len(waves), SIGNATURE))


def best_turns(seen: Array, taught: Array) -> tuple[Array, Array]:
    """The likeness and the angle of the two turns that best lay each taught spectrum on a seen one."""
    likeness = (seen * taught.conj()).view(np.float32).sum(axis=1) @ _BACK
    rows, first = np.arange(len(likeness))[:, None], likeness.argmax(axis=1)
    both = np.array([first, (likeness - _SAME_TURN[first]).argmax(axis=1)]).T
    return likeness[rows, both], _FINE_TURNS[both]


def thumbs(scene: Scene, poses: Array) -> Array:
    """The whole card under each pose, very small, as a unit vector."""
    colours = _relative(scene.sample(poses, _GRID, 2.2 / THUMB)).reshape(-1, THUMB**2)
    # Light comes in slopes, and any blob is broadly like any other: it is the detail that tells.
    colours -= colours @ _SLOPES @ _SLOPES.T
    broad = _BLUR.T @ (colours.reshape(-1, THUMB) @ _BLUR).reshape(-1, THUMB, THUMB)
    flat = ((colours - 0.85 * broad.reshape(colours.shape)) * _FADE).reshape(len(poses), -1)
    # A dark finger must not outweigh a pale drawing.
    flat /= np.sqrt(np.abs(flat) + 0.03)
    return np.asarray(flat / np.sqrt(np.einsum("ij,ij->i", flat, flat) + 0.01)[:, None])


def grey(image: Image) -> Array:
    return cv2.transform(image, GREY).astype(np.float32)


def relief(light: Array, window: int, floor: float = 0.05) -> Array:
    """Each pixel against its neighbourhood, in units of the contrast there."""
    mean: Array = cv2.blur(light, (window, window))
    detail = light - mean
    power = cv2.blur(detail * detail, (2 * window - 1, 2 * window - 1))
    mean *= floor
    mean += 1
    detail /= cv2.sqrt(cv2.accumulateSquare(mean, power))
    return detail


def sketch(scene: Scene, pose: Pose, size: int) -> Array:
    """The lines and edges under a pose."""
    return relief(cv2.GaussianBlur(grey(scene.cut(pose, size)), (3, 3), 0.8), 7, 0.03)


def _relative(colours: Array) -> Array:
    """Each row of colours against its own mean, as three planes of `_OPPONENT`."""
    roots = cv2.LUT(colours, _ROOTS)
    means = np.full((1, colours.shape[1]), 1 / colours.shape[1], np.float32) @ roots
    return np.asarray((_OPPONENT / means) @ roots.transpose(0, 2, 1) - _OPPONENT_OF_MEAN)
