"""Games in packages of their own: one that works, and some that are broken."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest

PACKAGE = Path(__file__).with_name("leap-frog")
COPY = "import dataclasses; from leap_frog.game import GAME; GAME = dataclasses.replace(GAME, "
BROKEN = {
    "crashes": ("1 / 0", "ZeroDivisionError"),
    "no-game": ("GAME = 7", "names no Game with that id"),
    "misnamed": ("from leap_frog.game import GAME", "names no Game with that id"),
    "no-picture": (f"{COPY}id='no-picture', title=GAME.title._replace(picture='yeti'))", "yeti.svg"),
    "Loud": (f"{COPY}id='Loud')", "small letters"),
    "police": ("raise SystemExit('this package took the id')", None),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder into which pip has installed Leapfrog and the broken games."""
    site, broken = tmp_path_factory.mktemp("site"), tmp_path_factory.mktemp("broken")
    (broken / "broken").mkdir()
    project = (
        (PACKAGE / "pyproject.toml").read_text().rpartition("leap-frog =")[0].replace("leap-frog", "broken")
    )
    for number, (game_id, (code, _cause)) in enumerate(BROKEN.items()):
        (broken / "broken" / f"game{number}.py").write_text(code)
        project += f'{game_id} = "broken.game{number}:GAME"\n'
    (broken / "pyproject.toml").write_text(project)
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *offline, "--target", site, PACKAGE, broken], check=True
    )
    return site


@pytest.fixture
def python(site):
    def run(*arguments, status=0):
        top = PACKAGE.parents[2]
        env = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, (top, site)))}
        done = subprocess.run([sys.executable, *arguments], env=env, cwd=top, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


def test_the_third_game_is_small():
    files = [file for file in PACKAGE.rglob("*.*") if file.suffix in (".py", ".toml", ".po", ".svg")]
    assert 0 < sum(len(file.read_text(encoding="utf-8").splitlines()) for file in files) <= 400


def test_ours_come_first_and_a_broken_game_stops_no_other(python):
    done = python("-c", "from companion.games import *; print(*GAME_IDS); print(*working_games())")
    assert done.stdout.splitlines() == [
        "thieves police Loud crashes leap-frog misnamed no-game no-picture",
        "thieves police leap-frog",
    ]
    for game_id, (_code, cause) in BROKEN.items():
        said = [line for line in done.stderr.splitlines() if f"{game_id!r} is broken" in line]
        assert [cause in line for line in said] == ([True] if cause else [])
    assert "ZeroDivisionError" in python("-m", "companion", "simulate", "crashes", status=2).stderr


def test_it_is_checked_simulated_and_replayed(python, site, tmp_path):
    assert (
        "fit to play leap-frog" in python("-m", "companion", "check", site / "leap_frog" / "edition").stdout
    )
    done = python("-m", "companion", "simulate", "leap-frog", "--games", "5", "--json", "--save", tmp_path)
    assert json.loads(done.stdout)["finished"] == 5
    assert python("-m", "companion", "replay", min(tmp_path.glob("*.jsonl"))).stdout.endswith(" won\n")


def test_it_prints_in_its_own_french(python, tmp_path):
    python("-m", "companion", "print", "leap-frog", "-o", tmp_path / "kit.pdf", "--lang", "fr")
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tmp_path / "kit.pdf")]
    assert all("Saute-grenouille" in page for page in pages)
    assert "Le premier au drapeau a gagné." in pages[1]
    assert "Plateau" in pages[2]
    assert "Cartes à piocher" in pages[-1]


@pytest.mark.slow
def test_it_is_played_continued_and_taught_in_the_window(python):
    """Games are listed once, at start-up, so these tests need a Python of their own."""
    done = python("-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/ui/installed_game.py")
    assert "skipped" not in done.stdout
