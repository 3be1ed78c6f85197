import cv2
import pytest

from companion.art.markers import faded, marker_svg
from companion.art.picture import drawing
from companion.art.raster import pixels
from companion.engine.board import Marker
from companion.games import GAME_IDS
from tests.benchmarks.board_camera import box


def test_opencv_finds_all_fifty_markers_upright_and_in_place_on_a_dark_ground():
    markers = {n: Marker(20 + 40 * (n % 10), 20 + 40 * (n // 10), 24) for n in range(50)}
    body = '<rect width="400" height="200" fill="#234"/>' + "".join(
        map(marker_svg, markers, markers.values())
    )
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
    corners, numbers, _ = detector.detectMarkers(pixels(drawing(400, 200, body), 2)[..., :3].copy())
    assert sorted(numbers.ravel()) == list(range(50))
    for found, number in zip(corners, numbers.ravel(), strict=True):
        x, y, _ = markers[number]
        top_left, _, bottom_right, _ = found.reshape(4, 2) / 2
        assert [*top_left, *bottom_right] == pytest.approx([x - 12, y - 12, x + 12, y + 12], abs=0.6)


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_camera_that_sees_the_screen_finds_no_marker_on_its_map(game_id):
    edition, art, _ = box(game_id)
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))

    def found(board):
        numbers = detector.detectMarkers(pixels(board, 1.5)[..., :3].copy())[1]
        return set() if numbers is None else set(numbers.ravel()) & set(edition.board.markers)

    assert found(art.board) == set(edition.board.markers)
    assert found(faded(art.board, edition.board.markers)) == set()
