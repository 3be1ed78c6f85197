import json
from pathlib import Path

import pytest

from companion.storage import calibrations

SAMPLE = Path(__file__).parents[1] / "samples" / "calibration-1.json"


def test_the_sample_of_format_1_opens():
    calibration = calibrations.load(SAMPLE)
    assert (calibration.size, calibration.board_mm) == ((1920, 1080), (555, 500))
    assert calibration.project([277.5, 250]) == pytest.approx((1004.4, 515.3), abs=0.1)


def test_what_is_saved_comes_back(tmp_path):
    before = calibrations.load(SAMPLE).with_corners([(400, 50), (1500, 60), (1480, 1000), (420, 990)])
    calibrations.save(tmp_path / "new" / "thieves.json", before)
    after = calibrations.load(tmp_path / "new" / "thieves.json")
    assert after.by_hand
    assert (after.outline() == before.outline()).all()


def test_a_missing_file_or_one_cut_at_any_byte_is_no_calibration(tmp_path):
    path, data = tmp_path / "cut.json", SAMPLE.read_bytes().rstrip()
    assert calibrations.load(path) is None
    for length in range(len(data)):
        path.write_bytes(data[:length])
        assert calibrations.load(path) is None


@pytest.mark.parametrize("key", ["format", "size", "board_mm", "homography", "lens", "sheets"])
@pytest.mark.parametrize("value", [None, 2, "x", [], [[1], 2], [float("nan"), 1], {"a": 1}, [10**400, 1]])
def test_a_damaged_value_is_no_calibration(tmp_path, key, value):
    path = tmp_path / "odd.json"
    path.write_text(json.dumps(json.loads(SAMPLE.read_text()) | {key: value}))
    assert calibrations.load(path) is None
