from random import Random

import pytest
import tomli_w

from companion.engine.board import MAX_LINKS, Board, parse_board
from companion.games import find_game
from companion.storage.tomlfile import parse_toml
from companion.workshop.tracing import TooMany, Tracing, resized

ROLES = find_game("police").roles
ROLE = {role[:2]: role for role in ROLES}


def traced(*points):
    tracing = Tracing(Board(500, 400, 24, {}), ROLES)
    for point in points:
        tracing.begin_step()
        tracing.add(point)
    tracing.begin_step()
    return tracing


def test_a_tap_beside_the_last_links_but_not_one_across_a_corner_or_far_off():
    tracing = traced((50, 50), (80, 50), (110, 50), (140, 80), (300, 300))
    assert list(tracing.links()) == [("c001", "c002", False), ("c002", "c003", False)]


def test_a_link_is_as_it_was_last_drawn():
    tracing = traced((50, 50), (80, 50))
    for start, end, one_way in (("c002", "c001", True), ("c001", "c002", True), ("c001", "c002", False)):
        tracing.link(start, end, one_way)
        assert list(tracing.links()) == [(start, end, one_way)]


def test_a_missed_cell_joins_the_link_that_ran_over_it():
    tracing = traced((50, 50), (110, 50))
    tracing.link("c002", "c001", one_way=True)
    tracing.add((80, 53))
    assert sorted(tracing.links()) == [("c002", "c003", True), ("c003", "c001", True)]


def test_a_single_mark_moves_and_offers_the_next_and_others_repeat():
    tracing = traced((50, 50), (80, 50))
    assert tracing.mark("c001", ROLE["number", "1"]) == ROLE["number", "2"]
    tracing.mark("c002", ROLE["number", "1"])
    assert tracing.board.with_role("number") == ("c002",)
    assert {tracing.mark(cell, ROLE["informant", "red"]) for cell in ("c001", "c002")} == {
        ROLE["informant", "red"]
    }
    assert tracing.board.with_role("informant") == ("c001", "c002")


def test_one_link_too_many_is_refused():
    tracing = traced(*((60 * step, 50) for step in range(MAX_LINKS + 2)))
    hub, *others, spare = tracing.board.cells
    for other in others:
        tracing.link(other, hub, one_way=True)
    with pytest.raises(TooMany):
        tracing.link(spare, hub)


@pytest.mark.parametrize("seed", range(5))
def test_any_touches_leave_a_board_that_saves_and_undo_retraces_them(seed, tmp_path):
    random, tracing, history = Random(seed), traced(), []
    for _touch in range(120):
        before = tracing.board
        point, cells = (random.uniform(-20, 520), random.uniform(-20, 420)), list(before.cells)
        one, other = random.choices(cells or [""], k=2)
        edits = [(tracing.add, point)] * 2
        if cells:
            edits += [(tracing.link, one, other, random.random() < 0.5)] * 3
            edits += [(tracing.unlink, one, other), (tracing.move, one, point), (tracing.remove, one)]
            edits += [(tracing.mark, one, random.choice(ROLES))]
        edit, *arguments = random.choice(edits)
        tracing.begin_step()
        try:
            edit(*arguments)
        except TooMany:
            assert tracing.board == before
        history += [before] * (tracing.board != before)
    for board in (tracing.board, resized(tracing.board, 333, 517)):
        assert parse_board(parse_toml(tomli_w.dumps(board.to_data()), tmp_path)) == board
    while history:
        tracing.undo()
        assert tracing.board == history.pop()
    assert not tracing.can_undo
