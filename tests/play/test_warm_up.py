from itertools import product
from unittest import mock

import pytest

from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.play.warm_up import fill_cache
from companion.vision.board import board_model
from companion.vision.cards import Deck, deck_for


@pytest.mark.slow
def test_after_the_warm_up_the_camera_draws_and_learns_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))  # other tests have filled the run's
    fill_cache()
    with mock.patch("resvg_py.svg_to_bytes") as draw, mock.patch.object(Deck, "learn_all") as learn:
        for game, languages in product(map(find_game, GAME_IDS), [("en", "fr"), ("fr", "en")]):
            edition = open_edition(game)
            arts = [game.art(edition, language) for language in languages]
            assert deck_for(edition, *arts).labels
            board_model(edition, arts[0])
    assert (draw.call_count, learn.call_count) == (0, 0)
