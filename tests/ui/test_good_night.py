"""Switching a Pi off. The guest shows the last picture on a real frame buffer."""

import pytest

from hardware import farewell, power


@pytest.fixture
def switch_off(family, monkeypatch):
    def act(shows_tick, allowed, language="en"):
        we, asked = family(language=language), []
        monkeypatch.setattr("companion.ui.screens.good_night._SECONDS_TO_LISTEN", 0)
        monkeypatch.setattr(farewell, "leave", lambda _pixels, _size: shows_tick)
        monkeypatch.setattr(farewell, "withdraw", lambda: asked.append("withdraw"))
        monkeypatch.setattr(power, "shut_down", lambda: asked.append("off") or allowed)
        we.screen.launch = we.screen.launch._replace(mock_pins=False)
        we.tap("switch-off")
        we.long_press("yes")
        we.wait(lambda: asked)
        return we, asked

    return act


@pytest.mark.parametrize(
    ("shows_tick", "words"), [(True, "Good night! Wait for the green tick."), (False, "Good night!")]
)
def test_the_app_itself_never_says_to_unplug(switch_off, shows_tick, words):
    we, asked = switch_off(shows_tick, allowed=True)
    assert (asked, we.words(), we.spoken[-1], we.controls()) == (["off"], words, words, [])


def test_a_good_night_that_has_been_left_switches_nothing_off(family, monkeypatch):
    from companion.ui import routes

    we, asked = family(), []
    monkeypatch.setattr("companion.ui.screens.good_night._SECONDS_TO_LISTEN", 0)
    monkeypatch.setattr(farewell, "leave", lambda _pixels, _size: False)
    monkeypatch.setattr(power, "shut_down", lambda: asked.append("off"))
    we.navigator.home(routes.GoodNight())
    we.navigator.home()
    we.pump(20)
    assert (asked, we.screen.name) == ([], "home")


def test_a_refusal_is_said_and_leaves_no_picture(switch_off):
    we, asked = switch_off(shows_tick=True, allowed=False)
    assert (asked, we.spoken[-1]) == (["off", "withdraw"], "I could not switch off. Leave me plugged in.")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_pages_fit(switch_off, language):
    we, _asked = switch_off(shows_tick=True, allowed=True, language=language)
    from companion.ui.screens.good_night import still_on, unplug

    for name, route in {"good-night": None, "unplug": unplug(), "still-on": still_on()}.items():
        if route:
            we.navigator.swap(route)
        we.check_look(name, sizes=((800, 480), (720, 1280)))
