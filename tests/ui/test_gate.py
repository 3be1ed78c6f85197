"""The parent's gate, in the real window."""

import pytest

from companion.storage import drives, settings
from companion.ui.gate import FREE_TRIES, LEFT_AFTER
from tests.ui.driver import Window, routes


class Time:
    def __init__(self, we):
        self.now = we.navigator.gate.clock()
        we.navigator.gate.clock = lambda: self.now


def type_wrong(we):
    we.tap(*["digit-1"] * 4)


def test_it_opens_to_the_right_number_alone_and_closes_behind_the_parent(family):
    we = family(alone=True)
    we.tap("settings")
    type_wrong(we)
    assert we.screen.name == "gate"
    we.pass_gate()
    we.tap("wizard", "back")
    assert we.screen.name == "settings"
    we.tap("back", "settings")
    assert we.screen.name == "gate"
    assert we.spoken[-1] == "Ask a grown-up"


@pytest.mark.parametrize("way", ["open", "swap", "home"])
def test_a_route_that_says_nothing_is_the_parent_s_by_every_way(family, way):
    we = family(alone=True)
    we.tap("new-police")
    getattr(we.navigator, way)(routes.Settings())
    assert we.screen.name == "gate"
    we.pass_gate()
    assert we.screen.name == "settings"


def test_a_page_left_open_asks_again_and_goes_on_where_it_was(family):
    we = family(alone=True)
    time = Time(we)
    we.tap("settings")
    we.pass_gate()
    for _reading in range(3):
        time.now += LEFT_AFTER - 1
        we.tap("language-en")
    time.now += LEFT_AFTER
    we.tap("language-fr")
    assert (we.screen.name, we.devices.settings.language) == ("gate", "en")
    we.pass_gate()
    assert we.screen.name == "settings"
    time.now += LEFT_AFTER
    we.press("roll")
    we.tap("back")
    assert we.screen.name == "home"


def test_a_child_is_brought_back_by_a_big_button_or_by_waiting(family):
    we = family(alone=True)
    time = Time(we)
    we.tap("settings")
    we.press("end")
    we.tap("settings")
    time.now += 31
    we.wait(lambda: we.screen.name == "home", seconds=20)


def test_wrong_tries_take_the_keys_away_for_a_while_even_from_a_child_who_comes_back(family):
    we = family(alone=True)
    time = Time(we)
    we.tap("settings")
    for _try in range(FREE_TRIES):
        type_wrong(we)
    we.tap("back", "settings")
    assert [control.name for control in we.controls()] == ["back"]
    we.check_look("gate-waiting", sizes=((800, 480),))
    time.now += 5
    we.wait(lambda: we.find("digit-1"), seconds=20)
    for digit in str(we.navigator.gate.number):
        Window.dispatch("on_textinput", digit)
    assert we.screen.name == "settings"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_page_fits(family, language):
    we = family(alone=True, language=language)
    we.navigator.as_parent(print, "The cards got moved")
    we.pump()
    type_wrong(we)
    we.navigator.gate.number = 7807 if language == "en" else 4054
    we.screen.refresh()
    we.pump()
    we.tap("digit-4")
    we.check_look(sizes=((800, 480), (720, 1280)))


def type_in(we, *codes):
    we.tap(*(f"digit-{digit}" for code in codes for digit in code))


def test_a_chosen_code_replaces_the_number_until_it_is_removed(family):
    we = family(alone=True)
    we.tap("settings")
    we.pass_gate()
    we.tap("parent-code")
    type_in(we, "0731", "0731")
    assert settings.salvage()[0].parent_code == "0731"
    we.tap("ok", "back", "settings")
    type_in(we, str(we.navigator.gate.number))
    assert we.screen.name == "gate"
    type_in(we, "073")
    assert "• • •" in we.words()
    type_in(we, "1")
    we.tap("parent-code", "no-code", "ok", "back", "settings")
    assert "parent_code" not in settings.default_path().read_text()
    assert not we.find("forgot")
    type_in(we, str(we.navigator.gate.number))
    assert we.screen.name == "settings"


@pytest.mark.parametrize("codes", [("7777", "7777"), ("1234", "1234"), ("9876", "9876"), ("0731", "0732")])
def test_a_code_that_is_mistyped_or_easy_to_guess_is_not_kept(family, codes):
    we = family()
    we.tap("settings", "parent-code")
    type_in(we, *codes)
    assert (we.screen.name, we.devices.settings.parent_code) == ("parent-code", "")


def test_a_forgotten_code_yields_once_to_a_stick_with_the_right_folder(family, monkeypatch, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr(drives, "places", lambda: [drives.Place(stick, True)])
    we = family(alone=True)
    we.devices.change(parent_code="0731", real_die=True)
    we.tap("settings", "forgot")
    name = we.navigator.gate.key_name
    assert name in we.words() and not any(name in line for line in we.spoken)
    (stick / "parent-0").mkdir()
    we.screen.poll()
    assert we.screen.name == "forgotten-code"
    (stick / name.upper()).mkdir()
    we.wait(lambda: we.screen.name == "parent-code", seconds=20)
    type_in(we, "5182", "5182")
    saved = settings.salvage()[0]
    assert (saved.parent_code, saved.real_die) == ("5182", True)
    we.tap("ok", "settings", "forgot")
    we.screen.poll()
    assert we.screen.name == "forgotten-code"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_code_s_pages_fit(family, language):
    we, sizes = family(alone=True, language=language, parent_code="0731"), ((800, 480), (720, 1280))
    we.tap("settings", "forgot")
    we.check_look(sizes=sizes)
    we.tap("back", "settings")
    type_in(we, "1111", "07")
    we.check_look("gate-code", sizes)
    type_in(we, "31")
    we.tap("group-care")
    we.check_look("settings-care", sizes)
    we.tap("parent-code")
    type_in(we, "5182", "5183")
    we.check_look(sizes=sizes)
    type_in(we, "5182", "5182")
    we.check_look("code-set", sizes)
