"""Each command either works or says that it cannot, in a Python that lacks what Windows lacks."""

import subprocess
import sys

import pytest

from companion.cli.main import COMMANDS

# The libraries load first: they would look for the real Windows.
AS_ON_WINDOWS = """
import contextlib, os, sys, subprocess, shutil, tempfile, cv2, platformdirs, tqdm, PIL.Image
sys.platform = "win32"
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"]))
del os.fchmod, os.O_NONBLOCK
def as_windows_does(event, arguments):
    if event == "open" and isinstance(arguments[0], (str, os.PathLike)) and os.path.isdir(arguments[0]):
        raise PermissionError(13, "Permission denied", arguments[0])
    for descriptor in range(3, 64) if event == "os.rename" else ():
        same = False
        with contextlib.suppress(OSError):
            same = os.path.samestat(os.fstat(descriptor), os.stat(arguments[0]))
        if same:
            raise PermissionError(13, "The file is in use", arguments[0])
sys.addaudithook(as_windows_does)
from companion.cli.main import main
sys.exit(main())
"""
REFUSED = {"play", "doctor", "album", "backup", "restore"}


def companion(*arguments):
    command = [sys.executable, "-c", AS_ON_WINDOWS, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


@pytest.mark.parametrize("arguments", [[], ["doctor"]])
def test_the_app_says_what_it_needs(arguments):
    done = companion(*arguments)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "does not run on Windows. It needs a Raspberry Pi, Linux or macOS." in done.stderr


@pytest.mark.parametrize("command", sorted(COMMANDS.keys() - REFUSED))
def test_the_other_commands_load(command):
    done = companion(command, "--help")
    assert (done.returncode, done.stderr) == (0, "")


def test_files_are_written_and_read(tmp_path):
    done = companion(
        "simulate", "police", "--players", 2, "--games", 1, "--seed", 1, "--save", tmp_path / "games"
    )
    assert (done.returncode, done.stderr) == (0, "")
    done = companion("replay", *(tmp_path / "games").iterdir())
    assert (done.returncode, done.stderr) == (0, "")
