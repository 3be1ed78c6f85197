import pytest

from companion.health.remedies import explain
from companion.storage import settings
from hardware.wiring import SUPPLY, Contact
from tests.storage.loading import load_settings
from tests.ui.driver import SIZES, Window, robot
from tests.ui.parts import Rig, board_picture

SMALL = (SIZES[0], SIZES[2])


def check_up(we):
    we.tap("settings", "doctor")
    we.wait(lambda: we.screen.checks)


def failing(we):
    return [check.check for check in we.screen.checks if not check.ok]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_healthy_machine_passes_every_trial_in_turn(family, language):
    we = family(camera="practice", language=language)
    check_up(we)
    assert not failing(we)
    we.check_look(sizes=SIZES if language == "fr" else SMALL)
    we.tap("try-buttons")
    we.press("end")
    assert we.screen.awaited == "roll"
    we.check_look(sizes=SMALL)
    we.press("roll")
    we.press("end")
    for light in ("roll", "end"):
        assert (we.screen.name, we.lit) == ("try-lights", {light})
        we.check_look(sizes=SMALL)
        we.tap("yes")
    we.wait(lambda: we.screen.viewfinder.frame_texture)
    we.check_look(sizes=SMALL)
    we.tap("yes")
    assert we.spoken[-1] in we.words() and we.screen.name == "try-voice"
    we.check_look(sizes=SMALL)
    we.tap("yes", "target-0", "target-3", "target-3", "target-1")
    we.check_look(sizes=SMALL)
    we.tap("target-2")
    assert [verdict.ok for verdict in we.screen.verdicts.values()] == [True] * 5


@pytest.mark.parametrize(
    ("trial", "fault"),
    [
        ("try-buttons", ("buttons", "unanswered")),
        ("try-lights", ("lights", "unseen")),
        ("try-camera", ("camera", "unseen")),
        ("try-voice", ("sound", "unheard")),
    ],
)
def test_a_failed_trial_comes_with_its_remedy(family, trial, fault):
    we = family()
    check_up(we)
    we.tap(trial, "no")
    assert all(line in we.words() for line in explain(*fault))


def test_touches_that_keep_missing_fail_their_trial(family):
    we = family()
    check_up(we)
    we.tap("try-touch")
    for _miss in range(3):
        robot.tap(400, 440)
    assert explain("touch", "misplaced")[1] in we.words()


def test_a_fault_shows_with_its_remedy_until_it_is_mended(family, monkeypatch):
    monkeypatch.setattr("companion.ui.screens.doctor.DoctorScreen.poll_every", 0.05)
    rig = Rig(monkeypatch, board_picture("police"))
    rig.fail("unplugged")
    we = family(camera="usb:0")
    check_up(we)
    we.wait(lambda: failing(we) == ["camera"])
    assert explain("camera", "missing")[1] in we.words()
    we.tap("check-storage")
    assert "MB free" in we.words()
    rig.mend()
    we.wait(lambda: not failing(we))
    we.tap("back")
    we.wait(lambda: not rig.is_open)


def test_a_button_on_another_pin_is_assigned_by_pressing_it(family):
    we = family()
    check_up(we)
    we.tap("try-buttons", "assign")
    switch = we.devices.panel._factory.pin(5)
    switch.join(SUPPLY)
    we.wait(lambda: we.screen.awaited == "end")
    switch.join(None)
    assert load_settings().wiring.roll == Contact(5, SUPPLY)
    assert family().devices.panel.wiring.roll == Contact(5, SUPPLY)


def test_leaving_while_assigning_keeps_the_buttons(family):
    we = family()
    check_up(we)
    we.tap("try-buttons", "assign", "back", "try-buttons")
    we.press("roll")
    assert we.screen.awaited == "end" and not settings.default_path().exists()


def test_the_picture_and_the_touches_turn_together_and_stay_so(family):
    we = family()
    check_up(we)
    we.tap("rotation")
    try:
        we.tap("turn")
        assert (load_settings().rotation, tuple(we.screen.size)) == (90, (480, 800))
        assert not we.faults()
        we.press("roll")
        assert (load_settings().rotation, tuple(we.screen.size)) == (180, (800, 480))
        # Upside down, a control is under the opposite point of the glass.
        x, y = we.find("done").center
        robot.tap(800 - x, 480 - y)
        assert we.screen.name == "doctor"
    finally:
        Window.rotation = 0
        Window.update_viewport()
