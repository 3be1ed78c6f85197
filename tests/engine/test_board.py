from pathlib import Path

import pytest

from companion.engine.board import MAX_CELLS, parse_board
from companion.engine.errors import BadInput
from companion.engine.section import Section
from companion.storage.tomlfile import parse_toml
from tests.engine.race import BOARD


def board(text):
    return parse_board(
        parse_toml(f"format = 1\nwidth = 300\nheight = 200\ncell_mm = 25\n{text}", Path("b.toml"))
    )


def cells(count):
    return "".join(f"c{number} = {{ x = 1, y = 1 }}\n" for number in range(count))


def test_a_two_way_link_is_named_at_one_end_and_a_one_way_link_has_no_way_back():
    assert BOARD.exits() == {"a": ("b",), "b": ("a", "c"), "c": ()}
    assert BOARD.with_role("start") == ("a",)


def test_a_board_reads_back_from_its_data():
    assert parse_board(Section(BOARD.to_data(), Path())) == BOARD


def test_cells_may_be_numbers_and_a_lone_link_needs_no_brackets():
    found = board('[cells]\n1 = { x = 1, y = 1, to = "Top" }\nTOP = { x = 9, y = 1, to = 1 }')
    assert found.exits() == {"1": ("top",), "top": ("1",)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[cells.a]\ny = 1\nx = 301", "line 7: cells.a.x must be a number from 0 to 300"),
        ('[cells.a]\nx = 1\ny = 1\nto = ["b"]', "line 8: cells.a.to names 'b', which is not another cell"),
        ('[cells]\na = { x = 1, y = 1, both = "a" }', "line 6: .*not another cell"),
        ("[cells.a]\nrol = 1", "line 6: .*did you mean 'role'"),
        (f"[cells.{'a' * 201}]", "line 5: .*id longer than the limit of 200"),
        ("[markers.50]", "line 5: .*from 0 to 49"),
        ("[cells]\n" + cells(MAX_CELLS + 1), "line 5: cells holds more than the limit of 600"),
        (
            f"[cells]\na = {{ x = 1, y = 1, to = {[f'c{n}' for n in range(7)]} }}\n" + cells(7),
            "line 6: .*6 links",
        ),
    ],
    ids=range(8),
)
def test_a_mistake_is_shown_with_its_line(text, message):
    with pytest.raises(BadInput, match=message):
        board(text)
