import shutil
from dataclasses import replace

import pytest

from companion.engine.board import Cell
from companion.engine.edition import Card
from companion.games.police.game import GAME
from companion.storage.edition_files import read_edition
from tests.games.police.playing import EDITION

CELLS = EDITION.board.cells
PICTURE = EDITION.cards["again-die"].picture
STREET = EDITION.board.with_role("")[0]


def causes(**changes):
    edition = replace(EDITION, sources={}, **changes)
    return [problem.error(edition).cause for problem in GAME.check(edition)]


def with_cells(**cells):
    return causes(board=replace(EDITION.board, cells=CELLS | cells))


def without_role(role, of=None):
    gone = {name: cell for name, cell in CELLS.items() if cell.role == role and of in (None, cell.of)}
    return with_cells(**{name: cell._replace(role="", of="") for name, cell in gone.items()})


def test_our_edition_has_no_problem():
    assert GAME.check(EDITION) == []


def test_a_problem_names_its_file_and_line(tmp_path):
    file = shutil.copytree(GAME.bundled, tmp_path / "box") / "edition.toml"
    text = file.read_text(encoding="utf-8").replace('effect = "recall"', 'effect = "recal"', 1)
    file.write_text(text, encoding="utf-8")
    edition = read_edition(file)
    [problem] = (found.error(edition) for found in GAME.check(edition))
    assert (problem.path, text.splitlines()[problem.line - 1]) == (file, 'effect = "recal"')
    assert "did you mean 'recall'?" in problem.cause


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"effect": ""}, "cards.again-die.effect is missing"),
        ({"value": "2"}, "cards.again-die.value cannot be '2' for 'again' (it takes no value)"),
        ({"effect": "go", "value": "7"}, "cards.again-die.value cannot be '7' for 'go'"),
        ({"picture": ""}, "cards.again-die.picture is missing"),
        ({"picture": "gone.svg"}, "cards.again-die.picture names 'gone.svg', which is not a file"),
        ({"picture": "edition.toml"}, "cards.again-die.picture names 'edition.toml', which cannot be used"),
        ({"fr": " "}, "cards.again-die.fr is missing"),
        ({"en": ""}, "cards.again-die.en is missing"),
        ({"copies": 2}, "cards holds 46 radio cards, not 45"),
    ],
)
def test_a_wrong_card(change, cause):
    [found] = causes(cards=EDITION.cards | {"again-die": EDITION.cards["again-die"]._replace(**change)})
    assert found.startswith(cause)


def test_an_own_box_needs_no_words_no_map_and_not_45_cards():
    assert causes(own=True, board=None, cards={"c1": Card(PICTURE, effect="again")}) == []


def test_a_deck_that_could_lock_the_game():
    assert causes(own=True, cards={}) == ["cards holds no radio card"]
    assert "recalls the roadblocks" in causes(own=True, cards={"c1": Card(PICTURE, effect="again")})[0]
    assert (
        "for ever" in causes(own=True, board=None, cards={"c1": Card(PICTURE, effect="go", value="radio")})[0]
    )


def test_missing_pictures_of_the_board_and_the_pieces():
    assert causes(board=replace(EDITION.board, picture="gone.png"))[0].startswith("picture names 'gone.png'")
    assert causes(things={"car-red": "gone.png"})[0].startswith("things.car-red names")
    assert "did you mean 'roadblock'?" in causes(things={"roadblok": PICTURE})[0]


def test_an_unreachable_square():
    assert with_cells(lost=Cell(1, 1, to=(STREET,)))[0].startswith("cells.lost is unreachable")


def test_a_trap():
    trap = {STREET: CELLS[STREET]._replace(to=(*CELLS[STREET].to, "pit")), "pit": Cell(1, 1, both=("pit2",))}
    found = with_cells(**trap, pit2=Cell(2, 2))
    assert [cause.split(":")[0] for cause in found] == ["cells.pit is a trap", "cells.pit2 is a trap"]


@pytest.mark.parametrize(
    ("role", "of", "cause"),
    [
        ("door", "cafe-red", "cells has no door square for cafe-red"),
        ("start", "pink", "cells has no start square for pink"),
        ("number", "4", "cells has no number square for 4"),
        ("radio", None, "cells has no radio square"),
        ("informant", None, "cells has no informant square"),
        ("depot", None, "cells needs 2 depot squares for the 4 roadblocks, and has 0"),
    ],
)
def test_a_missing_square(role, of, cause):
    assert without_role(role, of) == [cause]


@pytest.mark.parametrize(
    ("role", "of", "cause"),
    [
        ("raido", "", "did you mean 'radio'?"),
        ("door", "cafe-blue", "cannot be 'cafe-blue' on a door square"),
        ("door", "cafe-red", "makes a second door square for cafe-red"),
        ("", "red", "cannot be 'red' on a plain square (leave it out)"),
    ],
)
def test_a_wrong_square(role, of, cause):
    [found] = with_cells(**{STREET: CELLS[STREET]._replace(role=role, of=of)})
    assert cause in found


def test_a_board_with_no_square_yet_says_what_is_missing():
    assert len(causes(board=replace(EDITION.board, cells={}))) == 6
