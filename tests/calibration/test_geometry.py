from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from calibration.fitting import fit
from calibration.geometry import Calibration
from calibration.straighten import straighten
from companion.practice.optics import viewpoint

MM = (555.0, 500.0)
POINTS = np.random.default_rng(0).uniform((0, 0), MM, (150, 2))


def view(seed=0):
    return viewpoint(Random(seed), (1920, 1080), MM, 0.9).view


@pytest.mark.parametrize("seed", range(4))
def test_unproject_undoes_project(seed):
    assert view(seed).unproject(view(seed).project(POINTS)) == pytest.approx(POINTS, abs=0.01)


def test_the_fit_finds_lens_and_askew_sheets_among_false_matches():
    sheets = np.random.default_rng(1).uniform(-1, 1, (2, 3, 3)) * (3, 3, 0.015)
    truth = replace(view(), lens=np.array([-0.25, 0.03]), sheets=sheets)
    pixels = truth.project(POINTS)
    pixels[::10] += 9
    homography, _ = cv2.findHomography(POINTS, pixels)
    start = Calibration.from_homography(truth.size, MM, homography, (3, 2))
    fitted = fit(start, POINTS, pixels, (20, 10, 5, 2, 1, 1))
    assert np.abs(start.project(POINTS) - truth.project(POINTS)).max() > 8
    assert np.abs(fitted.project(POINTS) - truth.project(POINTS)).max() < 0.5


def test_corners_go_where_a_hand_puts_them():
    corners = view().corners() + np.array([(5, 0), (0, -7), (3, 3), (0, 0)])
    adjusted = view().with_corners(corners)
    assert adjusted.corners() == pytest.approx(corners, abs=0.01)
    assert adjusted.by_hand


@pytest.mark.parametrize(
    "corners", [[(0, 0), (99, 99), (99, 0), (0, 99)], [(5, 5)] * 4, [(0, 0), (99, 0)], [(np.nan, 0)] * 4]
)
def test_corners_that_make_no_board_are_refused(corners):
    with pytest.raises(ValueError, match="corners"):
        view().with_corners(corners)
    with pytest.raises(ValueError, match="corners"):
        straighten(np.zeros((100, 100, 3), np.uint8), corners)


def test_a_calibration_holds_at_another_resolution_of_the_same_shape():
    assert view().resized((960, 540)).corners() == pytest.approx(view().corners() / 2)
    assert view().resized((640, 480)) is None


@pytest.mark.parametrize("order", [[0, 1, 2, 3], [0, 3, 2, 1]])
def test_a_tilted_board_is_straightened_to_its_true_shape_and_never_mirrored(order):
    flat = np.zeros((200, 300, 3), np.uint8)
    flat[:100, 150:] = 255
    outline = np.float32([(0, 0), (300, 0), (300, 200), (0, 200)])
    camera = np.array([[985.0, 0, 640], [0, 985, 360], [0, 0, 1]])
    corners, _ = cv2.projectPoints(
        np.c_[outline, np.zeros(4)], (0.45, 0, 0.1), (-150.0, -100, 500), camera, None
    )
    corners = np.float32(corners[:, 0])
    picture = cv2.warpPerspective(flat, cv2.getPerspectiveTransform(outline, corners), (1280, 720))
    straight = straighten(picture, corners[order])
    assert straight.shape[1] / straight.shape[0] == pytest.approx(1.5, abs=0.02)
    assert cv2.absdiff(cv2.resize(straight, (300, 200)), flat).mean() < 3
