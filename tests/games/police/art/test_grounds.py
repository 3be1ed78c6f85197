"""What is in a building shows on that building, and on no street."""

from dataclasses import replace
from math import dist

import pytest

from companion.art.picture import emoji
from companion.games.police.art.grounds import in_building, in_depot
from companion.games.police.art.lots import lots
from companion.games.police.game import GAME
from companion.storage.edition_files import read_edition

BOARDS = {folder.name: read_edition(folder).board for folder in (GAME.bundled, GAME.first)}
SIGN = emoji("construction")


def middle(board, sprite):
    cell = board.cells[sprite.cell]
    return cell.x + sprite.offset[0] * board.cell_mm, cell.y + sprite.offset[1] * board.cell_mm


def sprites(board):
    yield from (in_building(board, door, SIGN, 2) for door in board.with_role("door"))
    for depot in board.with_role("depot"):
        yield from in_depot(board, depot, SIGN, 2, 0.7)


@pytest.mark.parametrize("name", BOARDS)
def test_a_hideout_and_a_depots_roadblocks_show_on_their_own_building(name):
    board = BOARDS[name]
    for sprite in sprites(board):
        assert lots(board)[sprite.cell].distance(*middle(board, sprite)) == 0


@pytest.mark.parametrize("traced", [False, True], ids=["drawn", "photographed"])
@pytest.mark.parametrize("name", BOARDS)
def test_none_of_them_lies_on_a_street_or_off_the_board(name, traced):
    board = replace(BOARDS[name], traced=traced)
    for sprite in sprites(board):
        x, y = middle(board, sprite)
        assert 0 < x < board.width and 0 < y < board.height
        assert min(dist((x, y), cell[:2]) for cell in board.cells.values()) > 0.85 * board.cell_mm
