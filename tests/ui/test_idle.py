from hardware import power
from tests.ui.driver import Window, robot
from tests.ui.parts import Rig, board_picture


def brightness():
    return sum(robot.pixels()[1::404])


def doze(we):
    we.app.context.idle.timer.timeout = 0
    we.wait(lambda: we.app.context.idle.dozing)


def test_the_screen_dims_and_the_camera_rests_until_a_touch_that_presses_nothing(family, monkeypatch):
    rig = Rig(monkeypatch, board_picture("thieves"))
    we = family(camera="usb:0", idle_minutes=2)
    we.start("thieves")
    we.tap("first-0")
    we.wait(lambda: we.referee.following)
    bright = brightness()
    assert we.app.context.idle.timer.timeout == 120
    doze(we)
    we.wait(lambda: not rig.is_open)
    assert brightness() < bright / 3 and not we.find("fault")
    we.tap("roll")
    we.wait(lambda: rig.is_open)
    assert we.screen.name == "thieves-roll" and brightness() == bright


def test_a_button_wakes_it_and_counts_and_the_backlight_follows(family, monkeypatch):
    dimmed = []
    monkeypatch.setattr(power, "dim", lambda on: dimmed.append(on) or True)
    we = family()
    we.start("thieves")
    we.tap("first-0")
    doze(we)
    we.press("roll")
    assert we.referee.view.die and dimmed == [False, True, False]


def test_zero_minutes_is_never(family):
    assert not family(idle_minutes=0).app.context.idle.timer.is_triggered


def test_nothing_is_drawn_while_nothing_moves(family, monkeypatch):
    Rig(monkeypatch, board_picture("thieves"))
    we = family(camera="usb:0")
    we.start("thieves")
    we.tap("first-0")
    we.wait(lambda: we.referee.following and we.devices.is_idle)
    frames, drawn = [], []
    we.session.camera.on_reading = lambda _cells: frames.append(True)
    we.pump(5)
    counter = Window.fbind("on_flip", lambda _window: drawn.append(True))
    we.wait(lambda: len(frames) >= 5)
    still = len(drawn)
    we.press("roll")
    Window.unbind_uid("on_flip", counter)
    assert still == 0 < len(drawn)


def test_time_spent_in_other_tests_does_not_dim_a_new_app(family):
    from tests.ui.driver import Clock

    Clock._last_tick -= 600
    we = family()
    we.tap("settings")
    assert we.screen.name == "settings"


def test_the_camera_does_not_rest_in_mid_turn(family, monkeypatch):
    Rig(monkeypatch, board_picture("thieves"))
    we = family(camera="usb:0")
    we.start("thieves")
    we.tap("first-0", "roll")
    monkeypatch.setattr(we.devices.camera.feed, "rest", lambda: rests.append(True))
    rests = []
    doze(we)
    assert not rests


def test_a_forgotten_pi_shuts_down_and_a_laptop_does_not(family, monkeypatch):
    monkeypatch.setattr(power, "shut_down", lambda: True)
    monkeypatch.setattr("hardware.farewell.leave", lambda *_picture: False)
    we = family()
    we.start("thieves")
    idle = we.app.context.idle
    assert idle.off_timer.timeout == 3600
    for on_a_pi, screen in ((False, "thieves-first"), (True, "good-night")):
        we.app.context = we.app.context._replace(launch=we.app.context.launch._replace(mock_pins=not on_a_pi))
        idle.off_timer.get_callback()(0)
        we.pump()
        assert we.screen.name == screen
