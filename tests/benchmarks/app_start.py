"""From starting the process to its first frame: `companion play` against a bare Kivy window."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

RUNS = 9
_APP = """
import sys
from companion.cli.main import main
from companion.ui import window
from tests.benchmarks.app_bare import report_first_frame
open_window = window.open_window
window.open_window = lambda *size, **pace: (open_window(*size, **pace), report_first_frame())
main(["play", "--size", "800x480", "--lang", sys.argv[1]])
"""
_COMMANDS = {
    "bare": ["-m", "tests.benchmarks.app_bare", "0"],
    "en": ["-c", _APP, "en"],
    "fr": ["-c", _APP, "fr"],
}


def start(name):
    began = time.monotonic()
    said = subprocess.run([sys.executable, *_COMMANDS[name]], stdout=subprocess.PIPE, check=True).stdout
    drawn, cpu = map(float, said.split())
    return drawn - began, cpu


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(COMPANION_HOME=f"{folder}/home", XDG_CACHE_HOME=f"{folder}/cache")
        # An installed app has its bytecode, as Kivy has.
        os.environ.update(PYTHONPYCACHEPREFIX=f"{folder}/bytecode", PYTHONDONTWRITEBYTECODE="")
        start("bare")
        print(
            "the very first start, with no bytecode and no picture cached: {:.2f} s, {:.2f} s of CPU".format(
                *start("fr")
            )
        )
        runs = [{name: start(name) for name in _COMMANDS} for _run in range(RUNS)]
    medians = {name: [median(run[name][kind] for run in runs) for kind in (0, 1)] for name in _COMMANDS}
    bare_wall, bare_cpu = medians["bare"]
    for name, (wall, cpu) in medians.items():
        print(f"{name}: {wall:.2f} s ({wall / bare_wall:.2f} x), {cpu:.2f} s of CPU ({cpu / bare_cpu:.2f} x)")


if __name__ == "__main__":
    main()
