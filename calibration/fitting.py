"""Perspective, lens and sheets from matched points, by robust least squares."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.geometry import Array, Calibration, half_diagonal, to_unit

# How far each number is expected to stray from zero. This holds whatever the points leave open.
LENS_SPREAD = (0.2, 0.04)
SHEET_SPREAD = (2.0, 2.0, 0.012)
POINT_SPREAD = 0.5


def fit(start: Calibration, mm: Array, pixels: Array, doubts: tuple[float, ...]) -> Calibration | None:
    """One Gauss-Newton step for each of `doubts`: the error in pixels at which a point counts for half.

    None as soon as the board lies as no camera could see it.
    """
    count = start.sheets.size // 3
    stiffness = np.r_[np.zeros(8), (POINT_SPREAD / np.r_[LENS_SPREAD, np.tile(SHEET_SPREAD, count)]) ** 2]
    fitted = replace(start, by_hand=False)
    for doubt in doubts:
        if not fitted.is_plausible():
            return None
        values = np.r_[fitted.homography.flat[:8], fitted.lens, fitted.sheets.ravel()]
        errors = pixels - fitted.project(mm)
        weights = np.repeat(1 / (1 + (errors**2).sum(1) / doubt**2), 2)
        slopes = _slopes(fitted, mm).reshape(-1, len(values))
        weighted = slopes.T * weights
        normal, pull = (
            weighted @ slopes + np.diag(stiffness + 1e-6),
            weighted @ errors.ravel() - stiffness * values,
        )
        solved, step = cv2.solve(normal, pull[:, None])
        if not solved:
            return None
        values += step[:, 0]
        fitted = replace(
            fitted,
            homography=np.r_[values[:8], 1].reshape(3, 3),
            lens=values[8:10],
            sheets=values[10:].reshape(start.sheets.shape),
        )
    return fitted if fitted.is_plausible() else None


def _slopes(calibration: Calibration, mm: Array) -> Array:
    """How each point's pixel moves with each number of the calibration."""
    homography, (k1, k2) = calibration.homography, calibration.lens
    board = np.c_[to_unit(calibration.taped(mm, mm), calibration.board_mm), np.ones(len(mm))]
    lifted = board @ homography.T
    depth = np.maximum(lifted[:, 2:], 1e-6)
    ideal = lifted[:, :2] / depth
    square = np.minimum((ideal**2).sum(1), 1.5)[:, None, None]
    column = ideal[:, :, None]

    slopes = np.zeros((len(mm), 2, 10 + calibration.sheets.size))
    slopes[:, 0, 0:3] = slopes[:, 1, 3:6] = board / depth
    slopes[:, :, 6:8] = -column * (board[:, :2] / depth)[:, None]
    by_mm = (homography[:2, :2] - column * homography[2, :2]) / depth[:, None]
    by_mm /= half_diagonal(calibration.board_mm)
    number, centre = calibration.sheet_of(mm)
    by_turn = by_mm @ ((mm - centre)[:, ::-1] * (-1, 1))[:, :, None]
    for offset, slope in enumerate((by_mm[..., 0], by_mm[..., 1], by_turn[..., 0])):
        slopes[np.arange(len(mm)), :, 10 + 3 * number + offset] = slope

    bend = (
        np.eye(2) * (1 + square * (k1 + square * k2)) + 2 * (k1 + 2 * k2 * square) * column * ideal[:, None]
    )
    slopes = bend @ slopes
    slopes[:, :, 8:9], slopes[:, :, 9:10] = column * square, column * square**2
    return np.asarray(slopes * half_diagonal(calibration.size))
