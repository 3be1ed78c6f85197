"""Every remedy shows whole, on every screen that can show it."""

import pytest

from companion.health.checks import Check
from companion.health.faults import Fault
from companion.health.remedies import REMEDIES, explain
from companion.words import LANGUAGES
from tests.ui.driver import SIZES, routes

CAUSE = "No module named 'picamera2'"


@pytest.fixture(
    params=[(language, size) for language in LANGUAGES for size in (SIZES[0], SIZES[2])],
    ids=lambda chosen: f"{chosen[0]}-{chosen[1][0]}",
)
def we(request, family, monkeypatch):
    language, size = request.param
    we = family(camera="usb:0", language=language, size=size)
    monkeypatch.setattr(we.devices.camera, "watch", lambda *_watcher: None)
    return we


def faults_of(*parts):
    return [fault for fault in REMEDIES if fault[0] in parts]


def check_shown(we, fault, lines=2):
    assert all(line in we.words() for line in explain(*fault)[:lines])
    we.check_look("-".join((we.screen.name, *fault)), [tuple(we.screen.size)])


@pytest.mark.slow
def test_in_the_check_up(we, monkeypatch):
    monkeypatch.setattr("hardware.power.low_voltage", lambda: False)  # one more tile
    monkeypatch.setattr("companion.camera_choice.camera_for", lambda *_chosen: None)
    we.tap("settings", "doctor")
    we.wait(lambda: we.screen.checks)
    we.tap("check-camera")
    for fault in REMEDIES:
        detail, fix = explain(*fault)
        we.screen.verdicts["camera"] = Check("camera", False, f"{detail} ({CAUSE})", fix)
        we.screen.refresh()
        check_shown(we, fault)


def test_during_a_game(we):
    from companion.ui.game.tools import explanation

    for fault in faults_of("camera", "buttons", "sound", "storage"):
        we.navigator.home(explanation(*Fault(*fault)))
        check_shown(we, fault)


@pytest.mark.slow
def test_on_the_pages_that_show_the_camera(we, monkeypatch):
    we.tap("new-police", "box", "own-box", "new-box", "cards", "one-by-one")
    teaching = we.screen.route
    for fault in faults_of("camera"):
        monkeypatch.setattr(type(we.devices.camera), "fault", fault[1])
        for route, lines in ((teaching, 2), (routes.Wizard(), 2), (routes.Trial("camera", print), 1)):
            we.navigator.swap(route)
            we.screen.poll()
            check_shown(we, fault, lines)


def test_where_the_cameras_set_up_cannot_be_saved(we):
    we.navigator.open(routes.Wizard())
    we.pump()
    for fault in faults_of("storage"):
        we.screen._disk = fault[1]
        we.screen._update()
        check_shown(we, fault)
