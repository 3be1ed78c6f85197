from functools import cache

import pytest

from companion.games import find_game
from companion.practice.practice_box_table import PracticeBoxTable
from companion.vision.cards import cut_up
from companion.workshop.own_edition import OwnEdition


@cache
def _table(game_id):
    return PracticeBoxTable(find_game(game_id), seed=1)


@cache
def _faces(game_id):
    return dict(zip(_table(game_id).box.cards, cut_up(_table(game_id).spread_frame()), strict=True))


@pytest.fixture
def table():
    """The practice table of a game."""
    return _table


@pytest.fixture
def faces():
    """Photographs of a practice box's cards."""
    return _faces


@pytest.fixture
def own():
    return OwnEdition.create(find_game("thieves"), "Grandma's")
