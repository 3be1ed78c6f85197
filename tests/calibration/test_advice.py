from functools import cache

import cv2
import numpy as np
import pytest

from calibration.advice import advise
from companion.art.raster import pixels
from companion.games import GAME_IDS
from companion.practice.overhead import OverheadRig
from tests.benchmarks.board_camera import box


@cache
def paper(game_id):
    return cv2.convertScaleAbs(pixels(box(game_id)[1].board, 3)[..., :3], alpha=0.8, beta=20)


def on_table(game_id, per_mm=1.3, left=300, turn=0):
    warp = cv2.getRotationMatrix2D((832, 750), turn, per_mm / 3)
    warp[:, 2] += (left + 360 - 832, 360 - 750)
    soft = cv2.GaussianBlur(paper(game_id), (0, 0), 1.5 / per_mm)
    return cv2.warpAffine(soft, warp, (1280, 720), borderValue=(90, 120, 150))


def with_glare(image):
    x, y = np.meshgrid(np.arange(1280) - 600, np.arange(720) - 300)
    return cv2.add(image, cv2.cvtColor(np.uint8(190 * np.exp(-(x * x + y * y) / 9000)), cv2.COLOR_GRAY2BGR))


SCENES = [
    ("good", on_table),
    ("good", lambda game: on_table(game, 1.2, turn=94)),
    ("no-board", lambda game: np.full((720, 1280, 3), 140, np.uint8)),
    ("no-board", lambda game: on_table(GAME_IDS[1 - GAME_IDS.index(game)])),
    ("too-dark", lambda game: on_table(game) // 4),
    ("too-dark", lambda game: on_table(game) // 40),
    ("cut-off", lambda game: on_table(game, left=-130)),
    ("cut-off", lambda game: on_table(game, 2.2)),
    ("too-far", lambda game: on_table(game, 0.8)),
    ("glare", lambda game: with_glare(on_table(game))),
    ("blurred", lambda game: cv2.GaussianBlur(on_table(game), (0, 0), 2.8)),
    ("blurred", lambda game: cv2.GaussianBlur(on_table(game), (0, 0), 7)),
]


@pytest.mark.parametrize("game_id", GAME_IDS)
@pytest.mark.parametrize(("code", "scene"), SCENES)
def test_each_fault_is_named(game_id, code, scene):
    assert advise(box(game_id)[2].finder, scene(game_id)).code == code


@pytest.mark.parametrize("game_id", GAME_IDS)
@pytest.mark.parametrize("seed", range(3))
def test_the_practice_camera_is_good_and_its_board_is_outlined(game_id, seed):
    edition, art, model = box(game_id)
    rig = OverheadRig(edition.board, art, seed)
    advice = advise(model.finder, rig.frame({}, {}))
    assert advice.code == "good"
    assert advice.outline[0] == pytest.approx(rig.to_frame(0, 0), abs=2.5)
    assert advice.calibration.project([400, 100]) == pytest.approx(rig.to_frame(400, 100), abs=1)
