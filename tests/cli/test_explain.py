import json
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import ImageDraw

from companion.cli.main import main
from companion.vision import board, cards
from companion.vision.explain import explain_board, explain_card
from tests.report.marbles import FOLDER, Scene

SAMPLES = FOLDER.parent


@pytest.fixture
def written(monkeypatch):
    """Gives all the words that have been drawn."""
    words, draw = [], ImageDraw.ImageDraw.text

    def note(pen, place, text, *style):
        words.append(text)
        draw(pen, place, text, *style)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", note)
    return lambda: " ".join(words)


def scan(capsys, *words):
    assert main(["scan", "--json", *map(str, words)]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_boards_are_explained_with_every_reason_and_no_file_is_replaced(tmp_path, capsys, written):
    inputs = [tmp_path / "board.jpg", tmp_path / "other" / "board.jpg"]
    inputs[1].parent.mkdir()
    cv2.imwrite(str(inputs[0]), *Scene().frames(hand="c09", c02="red"))
    cv2.imwrite(str(inputs[1]), np.full((90, 120), 9, np.uint8))
    before = [path.read_bytes() for path in inputs]
    seen, dark = scan(capsys, "--board", "thieves", "--edition", FOLDER, "--explain", tmp_path, *inputs)
    assert [path.read_bytes() for path in inputs] == before
    assert [Path(line["explained"]).name for line in (seen, dark)] == ["board-2.jpg", "board-3.jpg"]
    for line in (seen, dark):
        assert (
            set(line["reasons"]) == {cell for cell, thing in line["cells"].items() if thing is None} != set()
        )
        assert all(board.REASONS[code] in written() for code in line["reasons"].values())
        assert cv2.imread(line["explained"]).shape[1] >= 1000
    assert all(words in written() for words in (" red ", "c09 ?", "too dark"))


def test_cards_are_explained(tmp_path, capsys, written):
    cv2.imwrite(str(wall := tmp_path / "wall.png"), np.full((90, 120), 99, np.uint8))
    deck, photo = SAMPLES / "cards-1.deck", SAMPLES / "cards-1-beast.jpg"
    named, unsure = scan(capsys, "--deck", deck, "--explain", tmp_path / "out", photo, wall)
    assert (named["reason"], unsure["card"]) == (None, None)
    assert f"Card: {named['card']}" in written()
    assert cards.REASONS[unsure["reason"]] in written()
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["cards-1-beast.jpg", "wall.jpg"]


@pytest.mark.parametrize("shape", [(1, 1), (2, 4000), (4000, 2)])
def test_a_picture_of_any_shape_has_room_for_its_caption(shape, written):
    image, model, name = np.zeros((*shape, 3), np.uint8), Scene().model, "é" * 199
    for drawing in (
        explain_board(image, model, board.read_board(model, image)),
        explain_card(image, cards.Reading(name, None, None)),
    ):
        assert 600 < drawing.shape[1] <= 1000
        assert drawing[-40:].max() > 200
    assert written().count("é") == len(name)
