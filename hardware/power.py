"""Switching the Pi off, dimming its display, and the state of its supply."""

import subprocess
from pathlib import Path

from hardware.kernel import read

_BACKLIGHTS = Path("/sys/class/backlight")
_DIM_SHARE = 0.08
_bright: dict[Path, int] = {}


def shut_down() -> bool:
    """False if the system refuses. The installer grants the permission."""
    try:
        command = ["systemctl", "--no-ask-password", "--no-block", "poweroff"]
        return (
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60).returncode == 0
        )
    except (OSError, subprocess.TimeoutExpired):
        return False


def low_voltage(monitors: Path = Path("/sys/class/hwmon")) -> bool | None:
    """Whether the supply is too weak just now. None where nothing measures it."""
    for name in monitors.glob("*/name"):
        if read(name) == "rpi_volt" and (alarm := read(name.with_name("in0_lcrit_alarm"))):
            return alarm == "1"
    return None


def dim(dimmed: bool, backlights: Path = _BACKLIGHTS) -> bool:
    """Lower or restore the backlight. False if there is none, as over HDMI: darken the picture then."""
    done = False
    for file in backlights.glob("*/brightness"):
        try:
            level, full = int(file.read_text()), int(file.with_name("max_brightness").read_text())
            low = max(1, round(full * _DIM_SHARE))
            if dimmed and level > low:
                _bright[file] = level
                file.write_text(str(low))
            elif not dimmed and level <= low:  # also after a crash or a power cut while dimmed
                file.write_text(str(_bright.pop(file, full)))
            done = True
        except (OSError, ValueError):
            continue
    return done
