import pytest

from hardware import display, farewell, power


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


def plug_in(root, *connectors):
    for number, (name, mode) in enumerate(connectors, start=98):
        files = {
            "status": "connected" if mode else "disconnected",
            "modes": mode,
            "connector_id": str(number),
        }
        make(root / "sys/class/drm" / name, files)


@pytest.mark.parametrize(
    ("connectors", "chosen"),
    [
        pytest.param(
            [("card1-HDMI-A-1", ""), ("card1-HDMI-A-2", "1920x1080i"), ("card1-DSI-1", "800x480")],
            ("DSI-1", (800, 480), 1, 1),
            id="a Pi 4 has one card",
        ),
        pytest.param(
            [("card1-HDMI-A-1", "1920x1080"), ("card2-DSI-2", "720x1280")],
            ("DSI-2", (720, 1280), 2, 0),
            id="a Pi 5 has two",
        ),
        pytest.param(
            [("card1-Writeback-1", "640x480"), ("card1-HDMI-A-1", "1280x720"), ("card1-DSI-1", "")],
            ("HDMI-A-1", (1280, 720), 1, 0),
            id="a monitor alone",
        ),
    ],
)
def test_the_touch_panel_comes_before_a_monitor(tmp_path, connectors, chosen):
    plug_in(tmp_path, *connectors)
    assert display.find_output(tmp_path) == chosen


@pytest.mark.parametrize(
    ("bits", "stride", "raw"),
    [(16, 4, "1f00 0000 00f8 0000"), (32, 4, "ff000000 0000ff00"), (24, 4, None), (32, 2, None)],
)
def test_the_last_picture_is_left_in_the_frame_buffers_own_form(tmp_path, monkeypatch, bits, stride, raw):
    folder = tmp_path / "farewell"
    monkeypatch.setenv("COMPANION_FAREWELL", str(folder))
    plug_in(tmp_path, ("card2-DSI-1", "1x2"))
    make(
        tmp_path / "sys/class/drm/card2/device/graphics/fb1",
        {"bits_per_pixel": str(bits), "stride": str(stride)},
    )
    blue_over_red = bytes.fromhex("ff0000ff 0000ffff")
    assert farewell.leave(blue_over_red, (1, 2), tmp_path) == bool(raw)
    assert [file.read_bytes() for file in folder.glob("fb1")] == ([bytes.fromhex(raw)] if raw else [])
    farewell.withdraw()
    assert not list(folder.glob("*"))
