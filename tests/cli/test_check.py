import shutil
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.games import GAME_IDS, find_game


@pytest.fixture
def box(tmp_path):
    return shutil.copytree(find_game("thieves").bundled, tmp_path / "box")


def edit(file, old, new):
    """Returns the number of the line that was changed."""
    text = file.read_text(encoding="utf-8")
    file.write_text(text.replace(old, new, 1), encoding="utf-8")
    return text[: text.index(old)].count("\n") + 1


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_bundled_editions_are_fit_to_play(game, capsys):
    assert main(["check", str(find_game(game).bundled)]) == 0
    said = capsys.readouterr()
    assert (f"fit to play {game}" in said.out, said.err) == (True, "")


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("edition.toml", 'game = "thieves"', 'game = "theives"', "did you mean 'thieves'"),
        ("edition.toml", 'effect = "swap"', 'effect = "swop"', "cards.swap.effect cannot be 'swop'"),
        ("edition.toml", "pictures/key.svg", "keys.svg", "'keys.svg', which is not a file"),
        ("edition.toml", 'fr = "clé", ', "", "cards.key has no name in fr"),
        ("edition.toml", 'picture = "pictures/key.svg", ', "", "cards.key has no picture"),
        ("edition.toml", 'en = "key"', 'en = "key", copies = 2', "an object has one target"),
        ("edition.toml", 'value = "sky"', 'value = "beige"', "cannot be 'beige'"),
        ("edition.toml", "key = {", "down = {", "the camera keeps for itself"),
        ("board.toml", "town.svg", "city.svg", "'city.svg', which is not a file"),
        ("board.toml", 'role = "start"', 'role = "strat"', "did you mean 'start'"),
        ("board.toml", "c01 = {", "far = { x = 5, y = 250 }\nc01 = {", "cells.far cannot be reached"),
        ("board.toml", "c01 = {", 'pit = { x = 5, y = 250 }\nc01 = { to = "pit",', "cells.pit is a trap"),
        ("board.toml", "c01 = {", 's5 = { x = 5, y = 250, role = "start" }\nc01 = {', "no path out"),
        ("board.toml", "c02 = { x = 154.2", "c02 = { x = 120", "cells.c02 overlaps c01"),
    ],
)
def test_a_problem_is_named_with_its_file_and_line(box, capsys, name, old, new, cause):
    line = edit(box / name, old, new)
    assert main(["check", str(box)]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert any(f"{box / name}, line {line}: " in said and cause in said for said in err.splitlines())


def test_every_problem_is_listed_at_once(box, capsys):
    edit(box / "edition.toml", "copies = 3", "copies = 5")
    (box / "pictures" / "key.svg").write_text("<svg")
    board = box / "board.toml"
    board.write_text(board.read_text().replace(', role = "start"', ', role = "den"'))
    assert main(["check", str(box)]) == 2
    err = capsys.readouterr().err
    for cause in (
        "room for 55 cards, and there are 57",
        "key.svg, line 1: is not valid SVG",
        "no corner space",
    ):
        assert cause in err


def test_a_box_needs_a_target_for_every_place_in_every_hand(tmp_path, capsys):
    (tmp_path / "edition.toml").write_text('format = 1\ngame = "thieves"\n')
    assert main(["check", str(tmp_path)]) == 2
    assert "holds 0 objects, and the players' targets need 12" in capsys.readouterr().err


def test_a_folder_that_is_no_edition(tmp_path, capsys):
    assert main(["check", str(tmp_path)]) == 2
    assert "holds no edition.toml" in capsys.readouterr().err


def test_what_would_trouble_the_camera_is_said_and_stops_nothing(tmp_path, capsys):
    box = shutil.copytree(Path(__file__).parents[1] / "samples" / "edition-1", tmp_path / "box")
    line = edit(box / "board.toml", "x = 165, y = 100", "x = 75, y = 25")
    assert main(["check", str(box)]) == 0
    said = capsys.readouterr().err
    assert f"line {line}: markers.0 lies on c02" in said
    assert "markers should be two or more" in said
