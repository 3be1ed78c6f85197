import pytest

from companion.games.thieves.game import GAME
from companion.games.thieves.rules.hints import part_of_town
from companion.storage.edition_files import read_edition
from tests.games.thieves.playing import FORK, NO_MAP, Table


def at_the_fork(level):
    """Seat 0 has shown seat 1's clock on `x` and its ring on `y`. Seat 1 must now choose a branch."""
    table = Table(FORK, helps=["none", level]).roll(4).turn("car boat").go("x").turn("clock ring").end()
    return table.roll(3).turn("car boat")


def told(table, seat=None):
    return [(note.kind, note.details["card"]) for note in table.match.view(seat).hints]


def rungs(level):
    return {note.kind: note.details for note in reversed(at_the_fork(level).view.hints)}


def test_no_help_gives_no_hint():
    assert told(at_the_fork("none")) == []


def test_seen_names_the_targets_in_the_order_of_the_hand_and_no_place():
    assert told(at_the_fork("seen")) == [("hint-seen", "ring"), ("hint-seen", "clock")]
    assert rungs("seen") == {"hint-seen": {"card": "ring", "rung": 1}}


def test_direction_adds_the_part_of_town_of_the_nearest_target():
    assert set(rungs("direction")) == {"hint-seen", "hint-part"}
    part = rungs("direction")["hint-part"]
    assert (part["card"], part["rung"]) == ("clock", 2) and "x" in part["part"].split(",")


def test_cell_adds_the_cell_of_each_seen_target_nearest_first():
    assert told(at_the_fork("cell"))[3:] == [("hint-cell", "clock"), ("hint-cell", "ring")]
    assert rungs("cell")["hint-cell"] == {"card": "clock", "cell": "x", "rung": 3}


@pytest.mark.parametrize(("folder", "sizes"), [(GAME.bundled, {9, 10}), (GAME.first, {4, 5})])
def test_the_parts_of_town_share_the_cells_out_evenly(folder, sizes):
    board = read_edition(folder).board
    parts = {frozenset(part_of_town(board, cell)) for cell in board.with_role("")}
    assert {len(part) for part in parts} == sizes
    assert sorted(cell for part in parts for cell in part) == sorted(board.with_role(""))


def test_hints_are_in_the_helped_seats_view_and_not_in_a_rivals():
    table = at_the_fork("cell")
    assert (told(table, 1), told(table, 0)) == (told(table), [])


def test_a_card_that_nobody_has_seen_gives_no_hint():
    assert told(Table(FORK, helps=["cell"]).roll(3).turn("car boat")) == []


def test_hints_are_forgotten_when_the_cards_got_moved():
    table = at_the_fork("cell")
    table.match.undo()
    assert told(table.play("moved").turn("boat")) == []


def test_with_no_map_every_level_says_what_was_seen():
    table = Table(NO_MAP, helps=["none", "cell"]).roll(1).turn("ring").end().roll(2)
    assert told(table) == [("hint-seen", "ring")]
