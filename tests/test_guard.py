"""The guard on real pictures must itself be able to fail."""

import json

import cv2
import pytest

from tests.benchmarks.real import __main__ as guard
from tests.benchmarks.real import boards, dice, films
from tests.benchmarks.real.score import Score
from tests.report.marbles import FOLDER, Scene

MOVE = [
    {"from": 0, "to": 2, "cells": {"a": "pawn", "b": "empty", "c": "?pawn"}},
    {"from": 8, "to": 9, "cells": {"a": "empty", "b": "pawn", "c": "?pawn"}},
    {"from": 8, "to": 9, "die": 3},
]
FOLLOWED = {
    1: {"cells": {"a": "pawn", "b": "empty"}},
    6: {"cells": {"a": "empty", "b": "pawn"}},
    8: {"die": 3},
}


@pytest.mark.parametrize(
    ("other", "right", "wrong"),
    [
        ({}, 7, []),
        ({4: {"cells": {"a": None, "c": "pawn"}}}, 7, []),
        ({4: {"cells": {"a": "king"}}}, 7, ["film frames 4-5: a read as king, not empty or pawn"]),
        ({9: {"cells": {"b": None}}}, 6, []),
        ({11: {"cells": {"c": "empty"}}}, 7, ["film frames 11-11: c read as empty, not pawn"]),
        ({9: {"die": 3}}, 7, ["film frame 9: die 3 is invented"]),
        ({8: {"die": 4}}, 6, ["film frame 8: die 4 is invented"]),
        ({3: {"turned": [{"cell": "a", "card": "cat"}]}}, 7, ["film frame 3: turned cat on a is invented"]),
    ],
)
def test_a_film_is_judged_in_every_frame(other, right, wrong):
    score = Score("")
    news = [{"frame": frame, "cells": {}, **line} for frame, line in sorted((FOLLOWED | other).items())]
    films.judge(score, "film", MOVE, news)
    assert (score.right, score.total, score.wrong) == (right, 7, wrong)


@pytest.mark.parametrize(("forgiven", "total"), [(False, 3), (True, 2)])
def test_a_die_is_right_wrong_missed_or_invented(forgiven, total):
    truths = [{"value": 2, "box": [left, 0, left + 30, 30]} for left in (0, 25, 100)]
    seen = [{"value": value, "x": x, "y": 15} for value, x in ((2, 15), (5, 40), (1, 200), (None, 300))]
    dice.judge(score := Score(""), "picture", truths, seen, forgiven)
    assert (score.right, score.total, len(score.wrong)) == (1, total, 2)


def test_an_untaught_tile_may_only_be_unsure():
    truth, read = {"a": "one", "b": "two", "c": "two"}, {"a": "one", "b": None, "c": "one"}
    boards.judge(score := Score(""), "picture", truth, read, [], untaught={"two"})
    assert (score.right, score.total, score.wrong) == (1, 1, ["picture: c read as one, not two"])


def test_only_a_wrong_answer_that_is_not_known_fails(tmp_path, monkeypatch, capsys):
    (pictures := tmp_path / "boards/marbles/pictures").mkdir(parents=True)
    (pictures.parent / "edition").symlink_to(FOLDER)
    cv2.imwrite(str(pictures / "1.png"), *Scene().frames(c02="red"))
    (pictures.parent / "truth.json").write_text(json.dumps({"1.png": {"c02": "blue"}}))
    monkeypatch.setattr(guard, "KNOWN", known := tmp_path / "known.txt")
    known.write_text("")
    assert guard.main([str(tmp_path)]) == 1
    answer = "boards/marbles 1.png: c02 read as red, not blue"
    assert f"WRONG  {answer}" in capsys.readouterr().out
    known.write_text(answer)
    assert guard.main([str(tmp_path), "boards/marbles"]) == 0
