import json
import shutil
import subprocess
import sys

import pytest

from companion.cli.main import main
from companion.games import GAME_IDS, find_game, simulation
from companion.games.saved import restore
from companion.storage.logformat import read_log


def simulate(capsys, game, *words):
    assert main(["simulate", game, "--players", "3", "--games", "4", "--json", *map(str, words)]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert summary.pop("seconds") >= 0
    return summary


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_same_seed_gives_the_same_games(game, capsys):
    one, again, other = (simulate(capsys, game, "--seed", seed) for seed in (1, 1, -1))
    assert one == again
    assert one["turns"] != other["turns"]
    assert one["games"] == one["finished"] == sum(one["wins"]) == 4


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_summary_agrees_with_the_saved_games(game, capsys, tmp_path):
    summary = simulate(capsys, game, "--seed", 2, "--save", tmp_path / "games")
    wins, turns = [0, 0, 0], []
    for file in (tmp_path / "games").glob("*.jsonl"):
        views = list(restore(read_log(file), file).views())
        order = list(dict.fromkeys(view.mover for view in views if view.mover is not None))
        wins[order.index(views[-1].winner)] += 1
        turns.append(views[-1].turns)
    turns.sort()
    assert summary["wins"] == wins
    assert summary["turns"] == {"median": (turns[1] + turns[2]) / 2, "p95": turns[3], "max": turns[3]}


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_missions_summary_agrees_with_its_saved_games_and_their_replays(game, capsys, tmp_path):
    summary = simulate(
        capsys, game, "--mission", 8, "--bot", "medium", "--seed", 1, "--save", tmp_path / "games"
    )
    endings = []
    for file in (tmp_path / "games").glob("*.jsonl"):
        assert main(["replay", str(file), "--json"]) == 0
        endings.append(json.loads(capsys.readouterr().out.splitlines()[-1])["outcome"])
    assert summary["finished"] == len(endings) == 4
    assert summary["won"] == sum(one["ending"] == "won-together" for one in endings)
    assert summary["close"] == sum(one["close"] for one in endings)


def test_another_edition_and_a_house_rule(capsys, tmp_path):
    box = shutil.copytree(find_game("thieves").bundled, tmp_path / "box")
    (box / "board.toml").unlink()
    assert (
        simulate(capsys, "thieves", "--edition", box, "--rule", "short", "--save", tmp_path)["finished"] == 4
    )
    setup = read_log(next(tmp_path.glob("*.jsonl"))).header.setup
    assert (setup.edition.board, setup.options) == (None, {"short": True})


def test_a_game_that_goes_on_too_long_is_not_counted_as_finished(capsys, monkeypatch):
    monkeypatch.setattr(simulation, "MAX_TURNS", 1)
    assert simulate(capsys, "thieves", "--seed", 1)["finished"] == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--players", "5"], "--players must be from 2 to 4"),
        (["--mission", "9"], "no mission 9: its missions are 1 to 8"),
        (["--games", "0"], "--games must be from 1"),
        (["--rule", "shrt"], "did you mean 'short'"),
        (["--edition", "nowhere"], "nowhere: is not a folder"),
        (["--edition", str(find_game("police").bundled)], "is 'police', not 'thieves'"),
        (["--save", __file__], "is not a folder"),
    ],
)
def test_bad_input_is_named(words, cause, capsys):
    assert main(["simulate", "thieves", "--json", *words]) == 2
    out, err = capsys.readouterr()
    assert out == "" and cause in err


def test_simulate_and_replay_load_neither_opencv_nor_kivy(tmp_path):
    script = """
import pathlib, sys
from companion.cli.main import main
assert main(["simulate", "thieves", "--games", "1", "--save", sys.argv[1]]) == 0
assert main(["replay", str(next(pathlib.Path(sys.argv[1]).glob("*.jsonl")))]) == 0
print(sorted({"cv2", "kivy", "numpy"} & set(sys.modules)))
"""
    done = subprocess.run(
        [sys.executable, "-c", script, tmp_path], capture_output=True, text=True, check=True
    )
    assert done.stdout.endswith("\n[]\n")
