import ast
import os
import queue
import sys
import time
from contextlib import closing
from pathlib import Path

import gpiozero
import pytest

from hardware import pins
from hardware.panel import Panel, open_panel
from hardware.wiring import GROUND, SUPPLY, Contact, Wiring
from tests.hardware.switches import Switches
from tests.hardware.waiting import eventually

TO_SUPPLY = Wiring(Contact(5, SUPPLY), Contact(6, SUPPLY))


@pytest.fixture(params=[Wiring(), TO_SUPPLY], ids=["to ground", "to 3.3 V"])
def switches(request):
    switches = Switches(request.param)
    yield switches
    switches.panel.close()


@pytest.mark.parametrize("switches", [Wiring()], indirect=True)
def test_ten_thousand_rough_presses_each_count_once_or_are_rightly_ignored(switches):
    made, expected = switches.abuse(10_000, seed=1)
    assert made >= 10_000 > len(expected)
    assert switches.presses == expected
    assert switches.panel.fault is None


def test_a_press_counts_while_the_button_is_still_down(switches):
    switches.switch("roll", True)
    switches.wait(0.01)
    assert eventually(lambda: switches.presses) == ["roll"]


def test_bounce_on_release_is_no_press(switches):
    switches.play([(0, "end", True), (2, "end", False), (2.01, "end", True), (2.025, "end", False)])
    assert switches.presses == ["end"]


def test_a_quick_release_is_not_swallowed(switches):
    switches.tap("roll", 0.01)
    switches.tap("roll", 0.01)
    assert switches.presses == ["roll", "roll"]


def test_edges_delivered_in_a_bunch_are_judged_by_the_drivers_stamps():
    switches = Switches()
    with closing(switches.panel), switches.panel._changed:
        switches.now += 1
        for age, level in ((0.2, 0), (0.199, 1), (0.198, 0), (0.1, 1)):
            switches.factory.pin(17).when_changed(switches.now - age, level)
    assert switches.presses == ["roll"]


def test_a_stuck_button_is_reported_and_taken_back(switches):
    switches.switch("roll", True)
    switches.wait(11)
    assert eventually(lambda: switches.panel.faulty) == {"roll": "stuck"}
    switches.tap("end")
    switches.switch("roll", False)
    switches.wait(0.1)
    eventually(lambda: switches.panel.fault is None)
    switches.tap("roll")
    assert switches.presses == ["roll", "end", "roll"]


@pytest.mark.parametrize(("period", "counted"), [(0.002, 0), (0.02, 1), (0.05, 1), (0.07, 1)])
def test_a_chattering_button_is_reported_and_taken_back(switches, period, counted):
    switches.play([(step * period, "end", step % 2 == 0) for step in range(2 * int(2 / period))])
    assert switches.panel.fault == "chattering"
    assert len(switches.presses) == counted
    switches.wait(2)
    eventually(lambda: switches.panel.fault is None)
    switches.tap("end")
    assert len(switches.presses) == counted + 1


def test_a_drumming_child_is_not_a_fault(switches):
    switches.play([(step * 0.1, "roll", step % 2 == 0) for step in range(60)])
    assert (switches.presses, switches.panel.fault) == (["roll"], None)


def test_a_button_that_is_down_from_the_start_is_stuck_and_no_press():
    factory, presses = pins.mock_factory(), []
    factory.pin(17).join(GROUND)
    with closing(Panel(Wiring(), presses.append, lambda: factory)) as panel:
        assert panel.fault == "stuck"
        panel.hold("roll", False)
        assert (panel.fault, presses) == (None, [])


def test_lights_follow_and_go_out_on_closing(switches):
    roll, end = switches.factory.pin(22), switches.factory.pin(24)
    switches.panel.light("roll", True)
    assert (roll.state, end.state) == (True, False)
    switches.panel.close()
    assert not roll.state


def test_keys_go_through_the_pins_with_no_pause(switches):
    for _ in range(100):
        for name in ("roll", "end"):
            pin, to = switches.panel.wiring.buttons[name]
            switches.panel.light(name, True)
            switches.panel.hold(name, True)
            assert switches.factory.pin(pin).state == (to == SUPPLY)
            switches.panel.hold(name, False)
    assert switches.presses == ["roll", "end"] * 100
    assert switches.panel.fault is None
    assert len(switches.factory.pin(pin).states) <= 2


def test_a_key_that_repeats_is_not_stuck(switches):
    for _ in range(100):
        switches.panel.hold("roll", True)
    assert (switches.presses, switches.panel.fault) == (["roll"], None)


def test_an_idle_panel_never_wakes():
    readings = []
    with closing(Panel(Wiring(), print, pins.mock_factory, lambda: readings.append(1) or 0.0)) as panel:
        eventually(lambda: panel._changed._waiters)
        before = len(readings)
        time.sleep(0.2)
        assert len(readings) == before


def test_a_failing_handler_does_not_end_the_buttons(caplog):
    with closing(open_panel(Wiring(), lambda name: 1 / 0, mock=True)) as panel:
        for down in (True, False, True):
            panel.hold("roll", down)
    assert len(caplog.records) == 2


def test_missing_gpio_is_fault_and_keys_still_work(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    monkeypatch.setenv("LG_WD", "")
    presses = []
    with closing(open_panel(Wiring(), presses.append)) as panel:
        panel.light("roll", True)
        panel.hold("roll", True)
        assert (panel.fault, presses) == ("no-gpio", ["roll"])
        assert "lgpio" in panel.detail
    assert gpiozero.Device.pin_factory is None


def test_busy_pins_are_taken_when_they_come_free():
    factory, now = pins.mock_factory(), [0.0]
    other = gpiozero.InputDevice(23, pin_factory=factory)
    with closing(Panel(Wiring(), print, lambda: factory, lambda: now[0])) as panel:
        assert panel.fault == "gpio-busy"
        panel.light("end", True)
        other.close()
        with panel._changed:
            now[0] += 6
            panel._changed.notify()
        eventually(lambda: panel.fault is None)
        assert factory.pin(24).state


def test_lgpio_is_imported_in_a_folder_where_it_can_make_its_pipe(monkeypatch, tmp_path):
    (tmp_path / "lgpio.py").write_text(
        "import os\nopen('pipe', 'w').close()\n"
        "raise ImportError(os.path.exists(os.environ['LG_WD'] + '/pipe'))"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("LG_WD", "")
    monkeypatch.chdir(tmp_path)
    with closing(open_panel(Wiring(), print)) as panel:
        assert panel.detail == "True"
    assert Path.cwd() == tmp_path
    assert not os.path.lexists("pipe")


def test_no_child_process_can_inherit_the_pins():
    """A fork keeps them open, and the next start finds "GPIO busy". `subprocess` closes them."""
    project = Path(pins.__file__).parents[1]
    forks = {"fork", "forkpty", "multiprocessing", "ProcessPoolExecutor", "close_fds", "preexec_fn"}
    for folder in ("hardware", "companion/ui", "companion/play", "companion/workshop", "companion/speech"):
        for file in (project / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(file.read_text())):
                names = {getattr(node, field, None) for field in ("id", "attr", "arg", "name", "module")}
                assert not names & forks, file


@pytest.mark.parametrize("contact", [Contact(26, GROUND), Contact(12, SUPPLY)])
def test_a_button_is_assigned_by_pressing_it(switches, contact):
    results = queue.Queue()
    switches.factory.pin(16).join(GROUND)  # something else, wired for good
    switches.panel.assign("end", results.put)
    switches.factory.pin(contact.pin).join(contact.to)
    assert results.get(timeout=20).end == contact
    assert (switches.panel.fault, switches.presses) == (None, [])
    switches.play([(0, "end", False)])
    switches.tap("end")
    assert switches.presses == ["end"]


def test_assigning_the_other_buttons_pin_swaps_them(switches):
    results, before = queue.Queue(), switches.panel.wiring
    switches.panel.assign("roll", results.put)
    switches.switch("end", True)
    assert results.get(timeout=20) == before._replace(roll=before.end, end=before.roll)


def test_assigning_can_time_out_or_be_cancelled(switches):
    results = queue.Queue()
    switches.panel.assign("roll", results.put, seconds=0.05)
    assert results.get(timeout=20) is None
    switches.panel.assign("roll", results.put)
    switches.panel.cancel_assign()
    assert results.get_nowait() is None
    switches.tap("roll")
    assert switches.presses == ["roll"]
