"""`companion play`, run as a user runs it."""

import json
import subprocess
import sys

import pytest
import soundfile


def companion(*arguments):
    command = [sys.executable, "-m", "companion", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=900, check=False)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "seed"), [("thieves", 1), ("police", 3)])
def test_the_demo_plays_a_whole_game_through_the_camera_and_the_pins(game, seed, tmp_path, home):
    shots, transcript = tmp_path / "shots", tmp_path / "said.jsonl"
    choices = f"--game {game} --edition first --demo --fast --json --seed {seed} --size 800x480 --lang fr"
    run = companion(
        "play",
        *choices.split(),
        "--screenshots",
        shots,
        "--transcript",
        transcript,
        "--audio",
        tmp_path / "audio",
    )
    assert run.returncode == 0, run.stderr
    score = json.loads(run.stdout)
    assert score["misread"] == 0
    assert score["taps"] <= score["turns"] / 20
    assert min(score["sightings"], score["presses"]) >= score["turns"] * 0.8
    assert {"home", f"{game}-roll", "win"} <= {shot.stem.partition("-")[2] for shot in shots.iterdir()}
    assert not home.exists() or not any(home.iterdir())
    lines = [json.loads(line) for line in transcript.read_text().splitlines()]
    assert len({line["speaker"] for line in lines}) > 1
    assert any("{player}" in line["wording"] for line in lines)
    assert not any("{" in line["text"] for line in lines)
    assert [line["text"] for line in lines if not line["recorded"]] == []
    assert all(soundfile.info(line["audio"]).duration > 0.3 for line in lines)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--size", "big"], "800x480"),
        (["--size", "10x10"], "320"),
        (["--camera", "nowhere.mp4"], "nowhere.mp4"),
        (["--edition", "nowhere"], "nowhere"),
        (["--game", "chess"], "thieves"),
        (["--fast"], "--demo"),
        (["--demo", "--camera", "usb:0"], "practice table"),
    ],
)
def test_bad_input_is_named_before_any_window_opens(arguments, cause):
    run = companion("play", *arguments)
    assert (run.returncode, run.stdout) == (2, "")
    assert cause in run.stderr
    assert "Traceback" not in run.stderr
