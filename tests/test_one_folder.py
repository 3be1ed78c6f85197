"""A game is one folder: shared code and pictures know none of its things."""

import re
from pathlib import Path

from companion.games import working_games

TOP = Path(__file__).parents[1]
THEIR_THINGS = re.compile(r"thie[fv]|police|(?<![a-z])fred|road.?block|hide.?out|weasel", re.IGNORECASE)


def shared_files():
    allowed = {TOP / "companion/cli", *(game.folder for game in working_games().values())}
    files = (
        file for package in ("companion", "calibration", "hardware") for file in (TOP / package).rglob("*.*")
    )
    return [file for file in files if file.suffix != ".pyc" and not allowed & set(file.parents)]


def mentions(file):
    text = file.read_text(encoding="utf-8") if file.suffix in (".py", ".po", ".typ", ".kv") else ""
    return [line.strip() for line in (file.name, *text.splitlines()) if THEIR_THINGS.search(line)]


def test_only_the_order_of_the_games_names_them():
    found = {str(file.relative_to(TOP)): lines for file in shared_files() if (lines := mentions(file))}
    assert found == {"companion/games/__init__.py": ['OUR_IDS = ("thieves", "police")']}
