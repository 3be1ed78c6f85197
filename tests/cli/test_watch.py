import json
import os
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.cli.main import main
from companion.vision.board import REASONS
from tests.report.marbles import FOLDER, SIZE, Scene

RED = {"cell": "c02", "card": "red"}


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    path = tmp_path_factory.mktemp("film") / "à table.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, SIZE)
    for frame in Scene().two_showings():
        writer.write(frame)
    writer.release()
    return path


@pytest.fixture
def watch(capsys):
    def run(source, *more, status=0):
        assert main(["watch", "thieves", str(source), "--edition", str(FOLDER), *map(str, more)]) == status
        output = capsys.readouterr()
        return [
            json.loads(line) for line in output.out.splitlines()
        ] if "--json" in more else output.out, output.err

    return run


def test_a_film_gives_what_changed_and_each_showing_once(watch, film):
    lines, _errors = watch(film, "--json")
    assert [(line["frame"] // 3, line["turned"]) for line in lines if line["turned"] != []] == [
        (1, [RED]),
        (5, [RED]),
    ]
    cells = {}
    for line in lines:
        assert line["cells"]
        assert all(cells.get(cell) != thing for cell, thing in line["cells"].items())
        assert set(line["reasons"]) == {cell for cell, thing in line["cells"].items() if thing is None}
        assert set(line["reasons"].values()) <= set(REASONS)
        cells |= line["cells"]
    assert cells == Scene().layout | {"c02": "red"}
    assert any(line["cells"].get("c02", "") is None for line in lines if line["frame"] // 3 == 2)
    assert watch(film)[0].count("turned red: c02") == 2


def test_pictures_of_any_size_go_in_counting_order_and_a_bad_one_stops_nothing(watch, tmp_path):
    scene = Scene()
    cv2.imwrite(str(tmp_path / "p2.png"), *scene.frames())
    cv2.imwrite(str(tmp_path / "P9.JPG"), cv2.resize(*scene.frames(c02="red"), (960, 540)))
    (tmp_path / "p10.jpg").write_text("no picture")
    cv2.imwrite(str(tmp_path / "p11.png"), np.zeros((1, 1), np.uint8))
    cv2.imwrite(str(tmp_path / "p100.tif"), *scene.frames(c02="blue"))
    (tmp_path / "notes.txt").write_text("not a frame")
    lines, errors = watch(tmp_path, "--json", status=2)
    assert [(line["frame"], Path(line["image"]).stem, line["cells"]["c02"]) for line in lines] == [
        (0, "p2", "down"),
        (1, "P9", "red"),
        (3, "p11", None),
        (4, "p100", "blue"),
    ]
    assert "p10.jpg: is not a JPEG, PNG, HEIC or AVIF picture" in errors


def test_a_board_that_is_never_in_sight_is_said_to_be(watch, tmp_path):
    cv2.imwrite(str(tmp_path / "wall.png"), np.full((90, 120), 99, np.uint8))
    assert watch(tmp_path / "wall.png", "--json") == (
        [],
        "companion: no board of thieves in sight in any frame\n",
    )


def test_what_cannot_be_watched_is_refused_with_the_cause(watch, film, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "notes.txt").write_text("Some words, which FFmpeg can play as a film.\n" * 99)
    (tmp_path / "nothing.mp4").touch()
    (tmp_path / "short.avi").write_bytes(film.read_bytes()[: film.stat().st_size // 3])
    os.mkfifo(tmp_path / "pipe")
    for name, cause in {
        "gone.mp4": "there is no such file",
        "empty": "this folder holds no pictures",
        "notes.txt": "cannot be read as a video",
        "nothing.mp4": "cannot be read as a video",
        "short.avi": "is damaged or cut short after",
        "pipe": "is not a file or a folder",
    }.items():
        assert f"{name}: {cause}" in watch(tmp_path / name, status=2)[1]
    assert "needs a folder" in watch(film, "--explain", tmp_path / "notes.txt", status=2)[1]
    assert "needs another folder" in watch(tmp_path, "--explain", tmp_path, status=2)[1]


def test_each_frame_is_explained(watch, tmp_path):
    (source := tmp_path / "in").mkdir()
    for name, frame in zip(("a.png", "a.jpg"), Scene().frames(2), strict=True):
        cv2.imwrite(str(source / name), frame)
    lines, _errors = watch(source, "--json", "--explain", tmp_path / "out" / "new")
    written = sorted((tmp_path / "out" / "new").iterdir())
    assert [path.name for path in written] == ["000000-a.jpg", "000001-a.jpg"]
    assert lines[0]["explained"] == str(written[0])
