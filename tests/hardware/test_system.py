import pytest

from hardware import display, power


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize("status", [0, 1])
def test_shutting_down_asks_systemd_and_reports_a_refusal(tmp_path, monkeypatch, status):
    make(tmp_path, {"systemctl": f'#!/bin/sh\necho "$@" > "$0.asked"; exit {status}'})
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not power.shut_down()
    (tmp_path / "systemctl").chmod(0o755)
    assert power.shut_down() == (status == 0)
    assert (tmp_path / "systemctl.asked").read_text().split()[-1] == "poweroff"


def test_dimming_is_undone_even_after_a_restart(tmp_path):
    assert not power.dim(True, tmp_path)
    make(tmp_path, {"panel/brightness": "200\n", "panel/max_brightness": "255\n"})
    levels = []
    for dimmed in (False, True, True, False):
        assert power.dim(dimmed, tmp_path)
        levels.append(int((tmp_path / "panel/brightness").read_text()))
    assert levels == [200, 20, 20, 200]
    make(tmp_path, {"panel/brightness": "20\n"})
    power.dim(False, tmp_path)
    assert (tmp_path / "panel/brightness").read_text() == "255"


@pytest.mark.parametrize("alarm", [0, 1])
def test_a_weak_supply_is_noticed(tmp_path, alarm):
    make(tmp_path, {"hwmon0/name": "cpu_thermal\n"})
    assert power.low_voltage(tmp_path) is None
    make(tmp_path, {"hwmon1/name": "rpi_volt\n", "hwmon1/in0_lcrit_alarm": f"{alarm}\n"})
    assert power.low_voltage(tmp_path) is bool(alarm)


def test_a_display_must_be_there_and_not_only_named(tmp_path, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", str(tmp_path / "wayland-0"))
    monkeypatch.setenv("DISPLAY", ":7.0")
    make(tmp_path, {"sys/class/drm/card0-HDMI-A-1/status": "disconnected\n"})
    assert display.find_display(tmp_path) is None
    make(tmp_path / "sys/class/drm/card2-DSI-1", {"status": "connected\n", "modes": "720x1280\n"})
    assert display.find_display(tmp_path) == "DSI-1 720x1280"
    make(tmp_path, {"tmp/.X11-unix/X7": ""})
    assert display.find_display(tmp_path) == "X11 :7.0"
