"""Exposure, white balance and focus, judged by what the sensor behind the real picamera2 does."""

import numpy as np
import pytest

from hardware.picamera import PiCamera
from tests.hardware.pi_camera.algorithms import LUX_MICROSECONDS
from tests.hardware.pi_camera.rig import SMALL
from tests.hardware.pi_camera.room import DAYLIGHT, SIZE, TUNGSTEN, Intruder, board

HEAD = Intruder(0.6, (20, 25, 35), dioptres=4, shade=0.85)
LEANING = Intruder(0.5, (20, 25, 35), dioptres=4, shade=0.6)
WHITE_SLEEVE = Intruder(0.35, (240, 240, 240), dioptres=2)
RED_JUMPER = Intruder(0.7, (40, 40, 220), dioptres=3)
CARD = Intruder(0.6, (200, 210, 230), dioptres=8)


@pytest.fixture
def camera(pi_camera):
    camera = PiCamera()
    camera.open()
    return camera


@pytest.fixture
def locked(pi_camera, camera):
    """The metadata of a camera that has locked on the board."""
    camera.board_seen(1.0)
    return lock(pi_camera, camera)


def lock(rig, camera):
    end = rig.seconds + 15
    while camera.settling:
        assert rig.seconds < end, "it never locked"
        rig.film(camera, 0.1, every=2)
    return rig.film(camera, 0.5)[-1]


def measure_anew(rig, camera, within):
    end = rig.seconds + within
    while not camera.settling:
        assert rig.seconds < end, "it kept its lock"
        rig.film(camera, 0.1, every=2)
    return lock(rig, camera)


def total(frame):
    return frame["ExposureTime"] * frame["AnalogueGain"] * frame["DigitalGain"]


def setting(frame):
    return total(frame), *frame["ColourGains"], frame["LensPosition"]


def is_right(frame, lamp=DAYLIGHT, dioptres=1.4):
    return (
        total(frame) == pytest.approx(LUX_MICROSECONDS / frame["Lux"], rel=0.03)
        and frame["ColourGains"] == pytest.approx(lamp, rel=0.01)
        and frame["LensPosition"] == pytest.approx(dioptres, abs=0.05)
    )


def test_it_locks_once_settled_and_again_when_asked(pi_camera, camera):
    camera.board_seen(1.0)
    pi_camera.film(camera, 1)
    assert camera.settling
    assert is_right(lock(pi_camera, camera))
    camera.measure_again()
    assert camera.settling
    pi_camera.room.lux, pi_camera.room.dioptres = 330, 1.1
    camera.board_seen(1.0)
    assert is_right(lock(pi_camera, camera), dioptres=1.1)


@pytest.mark.parametrize("every", [1, 4])
def test_white_balance_is_not_locked_on_its_way(pi_camera, camera, every):
    pi_camera.film(camera, 1)
    pi_camera.room.lamp = TUNGSTEN
    camera.board_seen(1.0)
    while camera.settling:
        assert pi_camera.film(camera, 0.01, every) and pi_camera.seconds < 1015
    assert is_right(pi_camera.film(camera, 1)[-1], TUNGSTEN)


@pytest.mark.parametrize(
    ("intruder", "shown", "seconds"),
    [(HEAD, 0.3, 15), (HEAD, None, 8), (LEANING, 0.5, 6), (WHITE_SLEEVE, 0.7, 12), (RED_JUMPER, None, 8)],
)
def test_a_head_or_a_sleeve_changes_nothing(pi_camera, camera, locked, intruder, shown, seconds):
    pi_camera.room.intruder = intruder
    camera.board_seen(shown)
    frames = pi_camera.film(camera, seconds, every=3)
    assert not 0.8 < frames[-1]["Lux"] / locked["Lux"] < 1.25
    pi_camera.room.intruder = None
    camera.board_seen(1.0)
    frames += pi_camera.film(camera, 2, every=3)
    assert {setting(frame) for frame in frames} == {setting(locked)}


def test_a_passing_shadow_changes_nothing(pi_camera, camera, locked):
    frames = []
    for pi_camera.room.lux in (100, 300, 100, 300):
        frames += pi_camera.film(camera, 1)
    assert {setting(frame) for frame in frames} == {setting(locked)}


@pytest.mark.parametrize(
    "change",
    [
        {"lux": 100},
        {"lux": 190},
        {"lux": 480},
        {"lux": 6000},
        {"lux": 20},
        {"lux": np.linspace(310, 700, SIZE[0])},
        {"lamp": TUNGSTEN},
        {"table": board(seed=1), "dioptres": 1.0},
    ],
    ids=["dusk", "cloud", "lamp", "sun", "night-light", "side-lamp", "warm-lamp", "camera-raised"],
)
def test_it_measures_again_when_the_room_changes(pi_camera, camera, locked, change):
    room = pi_camera.room
    vars(room).update(change)
    assert is_right(measure_anew(pi_camera, camera, within=2), room.lamp, room.dioptres)


def test_a_slow_dusk_is_followed(pi_camera, camera, locked):
    for pi_camera.room.lux in np.geomspace(300, 100, 40):
        frame = pi_camera.film(camera, 0.5, every=4)[-1]
        assert total(frame) * frame["Lux"] / LUX_MICROSECONDS > 0.6


def test_a_lock_taken_under_a_head_is_taken_again_when_it_goes(pi_camera, camera):
    pi_camera.room.intruder = HEAD
    camera.board_seen(0.4)
    assert lock(pi_camera, camera)["LensPosition"] == pytest.approx(HEAD.dioptres, abs=0.1)
    pi_camera.room.intruder = None
    camera.board_seen(1.0)
    assert is_right(measure_anew(pi_camera, camera, within=2))


def test_a_dim_room_is_as_bright_once_locked_on_a_sensor_with_little_gain(pi_camera):
    pi_camera.fit(SMALL, most_gain=8)
    pi_camera.room.lux = 16
    camera = PiCamera()
    camera.open()
    camera.board_seen(1.0)
    frame = lock(pi_camera, camera)
    assert frame["DigitalGain"] > 1.3 and is_right(frame)


def test_a_camera_with_no_lens_to_move_locks_its_light(pi_camera):
    pi_camera.fit(SMALL, has_lens=False)
    camera = PiCamera()
    camera.open()
    camera.board_seen(1.0)
    before = lock(pi_camera, camera)
    pi_camera.room.intruder = HEAD
    assert total(pi_camera.film(camera, 2)[-1]) == total(before)


def follows_a_card(rig, camera):
    rig.room.intruder = CARD
    frame = rig.film(camera, 2, every=2)[-1]
    return is_right(frame, frame["ColourGains"], CARD.dioptres) and frame["ExposureTime"] <= 20_000


def test_a_scanner_locks_nothing(pi_camera, camera):
    pi_camera.film(camera, 4, every=4)
    assert follows_a_card(pi_camera, camera)


def test_a_camera_that_is_turned_from_the_board_becomes_a_scanner(pi_camera, camera, locked):
    camera.board_seen(None)
    pi_camera.film(camera, 10.5, every=4)
    assert follows_a_card(pi_camera, camera)


@pytest.mark.parametrize(("lux", "longest"), [(400, 10_000), (150, 20_000), (100, 20_000), (50, 40_000)])
def test_a_held_card_gets_a_short_exposure(pi_camera, camera, lux, longest):
    pi_camera.room.lux = lux
    frame = pi_camera.film(camera, 2, every=2)[-1]
    assert frame["ExposureTime"] <= longest
    assert total(frame) == pytest.approx(LUX_MICROSECONDS / frame["Lux"], rel=0.03)


def test_a_board_gets_a_long_exposure_and_little_noise(locked):
    assert locked["AnalogueGain"] < 2.5


def rolling(rig, camera):
    """By how many levels the rows of a still scene vary from frame to frame."""
    rows = []
    for _frame in range(6):
        rig.shoot()
        rows.append(camera.glance().mean(1))
    return np.ptp(rows, axis=0).mean()


@pytest.mark.parametrize("shown", [None, 1.0])
@pytest.mark.parametrize("lux", [150, 400, 2000])
@pytest.mark.parametrize("mains", [50.02, 59.98])
def test_no_bands_roll_under_either_mains(pi_camera, camera, mains, lux, shown):
    vars(pi_camera.room).update(mains=mains, flicker=0.5, lux=lux)
    for every in (1, 2) * 25:  # as a feed does, at ten frames a second
        camera.board_seen(shown)
        frame = pi_camera.film(camera, 0.01, every)[-1]
    assert rolling(pi_camera, camera) < 1
    assert camera.settling == (shown is None)
    if lux < 2000:
        flickers = frame["ExposureTime"] * 2 * mains / 1e6
        assert flickers == pytest.approx(round(flickers), abs=0.01)


def test_the_mains_are_remembered_over_a_rest(pi_camera, camera):
    vars(pi_camera.room).update(mains=60, flicker=0.5)
    pi_camera.film(camera, 0.8)
    assert rolling(pi_camera, camera) > 3
    pi_camera.film(camera, 3)
    camera.close()
    camera.open()
    pi_camera.film(camera, 0.8)
    assert rolling(pi_camera, camera) < 1


def test_hands_and_a_television_are_not_taken_for_the_mains(pi_camera, camera):
    chance = np.random.default_rng(0)
    for _frame in range(200):
        pi_camera.room.lux = chance.uniform(250, 350)
        pi_camera.room.intruder = Intruder(chance.uniform(0, 0.3), (120, 150, 200), 1.4)
        assert pi_camera.film(camera, 0.01)[-1]["ExposureTime"] % 10_000 == 0
