from dataclasses import replace

import pytest
import tomli_w

from companion.engine.edition import MAX_CARDS, Card
from companion.engine.errors import BadInput
from companion.storage.edition_files import find_file, read_edition
from tests.engine.race import BOARD, EDITION

TOP = 'format = 1\ngame = "race"\n'


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "box"
    (folder / "Faces").mkdir(parents=True)
    (folder / "Faces/The\u0301.JPG").touch()
    (folder / "Edition.TOML").write_text(tomli_w.dumps(EDITION.to_data()), encoding="utf-8")
    (folder / "board.toml").write_text(tomli_w.dumps(BOARD.to_data()), encoding="utf-8")
    return folder


@pytest.mark.parametrize("name", ["", "Edition.TOML", "board.toml"])
def test_an_edition_is_named_by_its_folder_or_by_one_of_its_files(folder, name):
    assert read_edition(folder / name) == replace(EDITION, folder=folder)


def test_the_least_edition_has_no_map_and_its_folders_name(tmp_path, monkeypatch):
    (tmp_path / "edition.toml").write_text(TOP)
    monkeypatch.chdir(tmp_path)
    edition = read_edition(tmp_path.relative_to(tmp_path))
    assert (edition.name, edition.board, edition.cards) == (tmp_path.name, None, {})


def test_a_card_falls_back_on_its_other_language():
    assert [Card(en="cup").words("fr"), Card(fr="tasse").words("en")] == ["cup", "tasse"]
    assert [EDITION.cards["cup"].words(language) for language in ("en", "fr")] == ["cup", "tasse"]


def test_a_picture_is_found_however_its_name_was_typed(folder):
    assert find_file(folder, "faces\\thé.jpg") == folder / "Faces/The\u0301.JPG"


@pytest.mark.parametrize(
    "name", ["../secret", "link", "loop", "{outside}", "", "faces", "a\0b", "x" * 999], ids=len
)
def test_no_name_reaches_outside_the_folder(folder, name):
    outside = folder.parent / "secret"
    outside.touch()
    (folder / "link").symlink_to(outside)
    (folder / "loop").symlink_to("loop")
    assert find_file(folder, name.format(outside=outside)) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('format = 2\ngame = "race"', "line 1: format 2 needs a newer release"),
        ("format = 1", "game is missing"),
        (TOP + "[card.cup]", "line 3: card is not a known key .did you mean 'cards'"),
        (TOP + "[cards.cup]\ncopies = 0", "line 4: cards.cup.copies must be a number from 1 to 99"),
        (TOP + f'[cards.cup]\nfr = "{"x" * 201}"', "line 4: .*limit of 200 characters"),
        (TOP + "".join(f"[cards.c{number}]\n" for number in range(MAX_CARDS + 1)), "limit of 600"),
    ],
    ids=range(6),
)
def test_a_mistake_is_shown_with_its_line(tmp_path, text, message):
    (tmp_path / "edition.toml").write_text(text)
    with pytest.raises(BadInput, match=message):
        read_edition(tmp_path)


def test_a_games_own_complaint_finds_its_line(folder):
    problem = read_edition(folder).problem("board.toml", "cells/b/to", "leads nowhere")
    assert problem.path.read_text().splitlines()[problem.line - 1].startswith("to = ")
    assert problem.cause == "cells.b.to leads nowhere"


def test_a_folder_that_is_no_edition_is_told_from_no_folder(tmp_path):
    with pytest.raises(BadInput, match=r"holds no edition\.toml"):
        read_edition(tmp_path)
    with pytest.raises(BadInput, match="is not a folder"):
        read_edition(tmp_path / "gone")
