"""The import contracts of pyproject.toml can fail, and what they cannot see holds too."""

import graphlib
import shutil
import subprocess
import sys
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ("companion", "calibration", "hardware")
LINT = "from importlinter.cli import lint_imports_command as lint; lint()"
TYPE_ONLY = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import {}"
LOCAL = "def later():\n    import {}"
GAMES = sorted(file.parent.name for file in ROOT.glob("companion/games/*/game.py"))
SLIPS = [
    (
        "The companion stands on",
        "hardware/slip.py",
        "import companion.words",
        "hardware.slip -> companion.words",
    ),
    ("Every module is in a layer", "companion/stray.py", "", "companion.stray"),
    ("Every module is in a layer", "companion/storage/up.py", LOCAL.format("companion.art"), "storage.up ->"),
    ("No circle", "companion/cli/hen.py", TYPE_ONLY.format("companion.cli.egg"), "allowed in companion.cli."),
    ("No circle", "companion/cli/egg.py", LOCAL.format("companion.cli.hen"), ".egg"),
    *(
        (
            "Nothing outside a game",
            f"companion/play/{game}.py",
            f"import companion.games.{game}",
            f"play.{game} ->",
        )
        for game in GAMES
    ),
    ("Nothing outside a game", "companion/games/police/nosy.py", "import companion.games.thieves", "nosy ->"),
    ("A screen reaches", "companion/ui/meddler.py", TYPE_ONLY.format("companion.play.session"), "meddler ->"),
    ("Only the screens", "companion/games/police/drawn.py", "import kivy", "police.drawn -> kivy"),
    ("Only storage", "companion/play/reader.py", "import tomllib", "play.reader -> tomllib"),
    ("The app sends nothing", "companion/play/caller.py", "import socket", "play.caller -> socket"),
    ("The app never imports", "companion/play/loud.py", "import companion.speech.kokoro", "play.loud ->"),
    ("The engine is values", "companion/engine/opener.py", "import os", "engine.opener -> os"),
]


@pytest.fixture(scope="module")
def complaints(tmp_path_factory):
    """What the linter says of a copy of the source with every slip in it."""
    copy = tmp_path_factory.mktemp("source")
    for file in (
        ROOT / "pyproject.toml",
        *(file for name in PACKAGES for file in (ROOT / name).rglob("*.py")),
    ):
        (copy / file.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy / file.relative_to(ROOT))
    for _contract, name, code, _complaint in SLIPS:
        (copy / name).write_text(code)
    linted = subprocess.run([sys.executable, "-c", LINT], cwd=copy, capture_output=True, text=True)
    assert linted.returncode == 1 and "Contracts: 0 kept" in linted.stdout, linted.stdout + linted.stderr
    return linted.stdout.partition("Broken contracts")[2]


@pytest.mark.parametrize(("contract", "name", "code", "complaint"), SLIPS, ids=[slip[1] for slip in SLIPS])
def test_each_slip_breaks_its_contract(complaints, contract, name, code, complaint):
    assert complaint in complaints.partition(contract)[2]


def test_no_circle_runs_through_a_packages_own_module():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) > 300
