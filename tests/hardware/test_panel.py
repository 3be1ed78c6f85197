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
from tests.hardware.bench import Bench
from tests.hardware.waiting import eventually

TO_SUPPLY = Wiring(Contact(5, SUPPLY), Contact(6, SUPPLY))


@pytest.fixture(params=[Wiring(), TO_SUPPLY], ids=["to ground", "to 3.3 V"])
def bench(request):
    bench = Bench(request.param)
    yield bench
    bench.panel.close()


@pytest.mark.parametrize("bench", [Wiring()], indirect=True)
def test_ten_thousand_rough_presses_each_count_once_or_are_rightly_ignored(bench):
    made, expected = bench.abuse(10_000, seed=1)
    assert made >= 10_000 > len(expected)
    assert bench.presses == expected
    assert bench.panel.trouble is None


def test_a_press_counts_while_the_button_is_still_down(bench):
    bench.switch("roll", True)
    bench.wait(0.01)
    assert eventually(lambda: bench.presses) == ["roll"]


def test_bounce_on_release_is_no_press(bench):
    bench.play([(0, "end", True), (2, "end", False), (2.01, "end", True), (2.025, "end", False)])
    assert bench.presses == ["end"]


def test_a_quick_release_is_not_swallowed(bench):
    bench.tap("roll", 0.01)
    bench.tap("roll", 0.01)
    assert bench.presses == ["roll", "roll"]


def test_edges_delivered_in_a_bunch_are_judged_by_the_drivers_stamps():
    bench = Bench()
    with closing(bench.panel), bench.panel._changed:
        bench.now += 1
        for age, level in ((0.2, 0), (0.199, 1), (0.198, 0), (0.1, 1)):
            bench.factory.pin(17).when_changed(bench.now - age, level)
    assert bench.presses == ["roll"]


def test_a_stuck_button_is_reported_and_taken_back(bench):
    bench.switch("roll", True)
    bench.wait(11)
    assert eventually(lambda: bench.panel.faulty) == {"roll": "stuck"}
    bench.tap("end")
    bench.switch("roll", False)
    bench.wait(0.1)
    eventually(lambda: bench.panel.trouble is None)
    bench.tap("roll")
    assert bench.presses == ["roll", "end", "roll"]


@pytest.mark.parametrize(("period", "counted"), [(0.002, 0), (0.02, 1), (0.05, 1), (0.07, 1)])
def test_a_chattering_button_is_reported_and_taken_back(bench, period, counted):
    bench.play([(step * period, "end", step % 2 == 0) for step in range(2 * int(2 / period))])
    assert bench.panel.trouble == "chattering"
    assert len(bench.presses) == counted
    bench.wait(2)
    eventually(lambda: bench.panel.trouble is None)
    bench.tap("end")
    assert len(bench.presses) == counted + 1


def test_a_drumming_child_is_not_a_fault(bench):
    bench.play([(step * 0.1, "roll", step % 2 == 0) for step in range(60)])
    assert (bench.presses, bench.panel.trouble) == (["roll"], None)


def test_a_button_that_is_down_from_the_start_is_stuck_and_no_press():
    factory, presses = pins.mock_factory(), []
    factory.pin(17).join(GROUND)
    with closing(Panel(Wiring(), presses.append, lambda: factory)) as panel:
        assert panel.trouble == "stuck"
        panel.hold("roll", False)
        assert (panel.trouble, presses) == (None, [])


def test_lights_follow_and_go_out_on_closing(bench):
    roll, end = bench.factory.pin(22), bench.factory.pin(24)
    bench.panel.light("roll", True)
    assert (roll.state, end.state) == (True, False)
    bench.panel.close()
    assert not roll.state


def test_keys_go_through_the_pins_with_no_pause(bench):
    for _ in range(100):
        for name in ("roll", "end"):
            pin, to = bench.panel.wiring.buttons[name]
            bench.panel.light(name, True)
            bench.panel.hold(name, True)
            assert bench.factory.pin(pin).state == (to == SUPPLY)
            bench.panel.hold(name, False)
    assert bench.presses == ["roll", "end"] * 100
    assert bench.panel.trouble is None
    assert len(bench.factory.pin(pin).states) <= 2


def test_a_key_that_repeats_is_not_stuck(bench):
    for _ in range(100):
        bench.panel.hold("roll", True)
    assert (bench.presses, bench.panel.trouble) == (["roll"], None)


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


def test_missing_gpio_is_trouble_and_keys_still_work(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    monkeypatch.setenv("LG_WD", "")
    presses = []
    with closing(open_panel(Wiring(), presses.append)) as panel:
        panel.light("roll", True)
        panel.hold("roll", True)
        assert (panel.trouble, presses) == ("no-gpio", ["roll"])
        assert "lgpio" in panel.detail
    assert gpiozero.Device.pin_factory is None


def test_busy_pins_are_taken_when_they_come_free():
    factory, now = pins.mock_factory(), [0.0]
    other = gpiozero.InputDevice(23, pin_factory=factory)
    with closing(Panel(Wiring(), print, lambda: factory, lambda: now[0])) as panel:
        assert panel.trouble == "gpio-busy"
        panel.light("end", True)
        other.close()
        with panel._changed:
            now[0] += 6
            panel._changed.notify()
        eventually(lambda: panel.trouble is None)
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
def test_a_button_is_assigned_by_pressing_it(bench, contact):
    results = queue.Queue()
    bench.factory.pin(16).join(GROUND)  # something else, wired for good
    bench.panel.assign("end", results.put)
    bench.factory.pin(contact.pin).join(contact.to)
    assert results.get(timeout=20).end == contact
    assert (bench.panel.trouble, bench.presses) == (None, [])
    bench.play([(0, "end", False)])
    bench.tap("end")
    assert bench.presses == ["end"]


def test_assigning_the_other_buttons_pin_swaps_them(bench):
    results, before = queue.Queue(), bench.panel.wiring
    bench.panel.assign("roll", results.put)
    bench.switch("end", True)
    assert results.get(timeout=20) == before._replace(roll=before.end, end=before.roll)


def test_assigning_can_time_out_or_be_cancelled(bench):
    results = queue.Queue()
    bench.panel.assign("roll", results.put, seconds=0.05)
    assert results.get(timeout=20) is None
    bench.panel.assign("roll", results.put)
    bench.panel.cancel_assign()
    assert results.get_nowait() is None
    bench.tap("roll")
    assert bench.presses == ["roll"]
