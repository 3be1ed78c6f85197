"""play.sh and test.sh in a copy of the project, with stand-ins for apt and for Python."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
COPIED = "play.sh test.sh pyproject.toml tools/set_up.sh constraints/bookworm.txt"
HARMLESS = "bash cat chmod cp dirname env grep mkdir rm sed touch tr"
# An environment sees the system's NumPy if it was made to, and has none of its own.
PYTHON = """for last; do :; done
home=${0%/bin/*}
minor=11
case "$*" in
*"version_info <"*) "$REAL_PYTHON" -S -c "import sys; sys.version_info = (3, $minor, 0); $2";;
*numpy.__version__*) echo 1.24.2;;
*find_spec*)
    if [ -e "$home/numpy" ]; then echo own; else grep -qs system-site "$home/pyvenv.cfg" && echo system; fi;;
"-m venv"*)
    case "$*" in *--clear*) rm -rf "$last";; esac
    mkdir -p "$last/bin"; echo "$*" > "$last/pyvenv.cfg"
    for name in python pip companion; do cp "$0" "$last/bin/$name"; done;;
*--download-dir*) exit 1;;
esac"""


class Computer:
    def __init__(self, folder):
        self.root, self.project = folder, folder / "the project"
        for name in COPIED.split():
            (self.project / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, self.project / name)
        self.program("bin/python3", PYTHON)
        for name in HARMLESS.split():
            (folder / "bin" / name).symlink_to(shutil.which(name))

    def write(self, name, text=""):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def program(self, name, body=""):
        self.write(name, f'#!/bin/sh\necho "${{0#"$COMPANION_ROOT"/}} $*" >> "$COMPANION_ROOT/log"\n{body}\n')
        (self.root / name).chmod(0o755)

    def become_a_pi(self):
        self.write("proc/device-tree/model", "Raspberry Pi 5 Model B\0")
        self.write("etc/os-release", "VERSION_CODENAME=bookworm\n")
        self.write("etc/rpi-issue")
        self.write("usr/pyvenv.cfg", "system-site")
        self.program("usr/bin/python3", PYTHON)
        self.program("bin/apt-get")
        self.program("bin/id", "echo 0")

    def run(self, script="play.sh", status=0, **variables):
        self.write("log")
        env = {"PATH": self.root / "bin", "HOME": self.root, "COMPANION_ROOT": self.root}
        env |= {"REAL_PYTHON": sys.executable, **variables}
        done = subprocess.run([self.project / script, "an argument"], env=env, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return (self.root / "log").read_text() + done.stderr


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


@pytest.mark.parametrize("before", ["nothing", "a closed environment", "a NumPy of its own"])
def test_a_pi_gets_the_systems_camera_pins_and_numpy(computer, before):
    if before == "a closed environment":
        computer.run()
    computer.become_a_pi()
    if before == "a NumPy of its own":
        computer.run()
        (computer.project / ".venv/numpy").touch()
    log = computer.run()
    assert "python3-numpy python3-picamera2 python3-lgpio" in log
    assert "usr/bin/python3 -m venv --system-site-packages" in log
    assert "--editable . numpy==1.24.2 --constraint constraints/bookworm.txt" in log
    assert not (computer.project / ".venv/numpy").exists()
    assert ".venv/bin/companion an argument" in log
    assert " -m " not in computer.run()


def test_a_pi_whose_system_has_no_picamera2_still_plays(computer):
    computer.become_a_pi()
    (computer.root / "etc/rpi-issue").unlink()
    computer.program("bin/apt-cache", '[ "$2" = python3-lgpio ]')
    assert "python3-numpy python3-lgpio\n" in computer.run()


@pytest.mark.parametrize(
    ("script", "last"),
    [("play.sh", "companion"), ("test.sh", "python -m pytest -m not slow -n 3 --dist worksteal")],
)
@pytest.mark.parametrize("minor", [9, 15])
def test_a_mac_has_no_apt_and_a_python3_that_is_too_old_or_too_new(computer, script, last, minor):
    computer.program("bin/python3", PYTHON.replace("minor=11", f"minor={minor}"))
    assert "brew install python@3.13" in computer.run(script, status=2)
    computer.program("bin/python3.12", PYTHON)
    log = computer.run(script)
    assert "bin/python3.12 -m venv .venv\n" in log
    assert "bin/python3 -m" not in log
    assert f".venv/bin/{last} an argument" in log


def test_an_environment_left_by_a_python_that_is_too_new_is_made_anew(computer):
    for name in ("python", "pip"):
        computer.program(f"the project/.venv/bin/{name}", PYTHON.replace("minor=11", "minor=15"))
    assert "bin/python3 -m venv --clear .venv\n" in computer.run()


def test_windows_is_told_before_anything_is_installed(computer):
    assert computer.run(status=2, OSTYPE="msys").startswith("The app does not run on Windows.")
