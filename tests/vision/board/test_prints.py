"""Either print of each board is read with nothing to set, also after a knock."""

from dataclasses import replace
from io import BytesIO
from itertools import product

import numpy as np
import pytest
from PIL import Image

from companion.art.raster import png
from companion.games import find_game
from companion.games.editions import open_edition
from companion.practice.overhead import OverheadRig
from companion.printing.kit import printed_art
from companion.vision.board import BoardWatcher, board_model


@pytest.mark.parametrize("low_ink", [False, True])
@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize("game_id", ["thieves", "police"])
def test_every_cell_is_read_before_and_after_each_knock(game_id, first, low_ink):
    game = find_game(game_id)
    edition = open_edition(game, game.first if first else None)
    art = game.art(edition, "en")
    rig = OverheadRig(edition.board, printed_art(game, edition, "en", low_ink), 3)
    watcher = BoardWatcher(board_model(edition, art))
    layout = dict.fromkeys(art.cells[2:], "down") if art.dealt else {}
    layout |= zip(art.cells[3::4], art.things, strict=False)
    for _knock in range(4):
        cells = [watcher.see(rig.frame(layout, {})) for _frame in range(3)][-1]
        assert cells == {cell: layout.get(cell, "empty") for cell in art.cells}
        rig.bump()


@pytest.mark.parametrize("low_ink", [False, True])
def test_a_stale_place_does_not_choose_the_print(low_ink):
    game = find_game("police")
    edition = open_edition(game, game.first)
    art = game.art(edition, "en")
    rig = OverheadRig(edition.board, printed_art(game, edition, "en", low_ink), 3)
    finder, frame = board_model(edition, art).finder, rig.frame({}, {})
    there = finder.find(frame).calibration
    for x, y in product(np.linspace(-0.04, 0.04, 9), repeat=2):
        stale = replace(there, homography=there.homography @ [[1, 0, x], [0, 1, y], [0, 0, 1]])
        assert finder.find(frame, stale).is_other_print == low_ink


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize("game_id", ["thieves", "police"])
def test_a_low_ink_board_takes_at_most_half_the_ink(game_id, first):
    game = find_game(game_id)
    art = game.art(open_edition(game, game.first if first else None), "en")
    full, low = (
        1 - np.mean(Image.open(BytesIO(png(board, 600))).convert("L")) / 255
        for board in (art.board, art.low_ink)
    )
    assert low <= full / 2, (full, low)
