import pytest

from companion.games import GAME_IDS


@pytest.mark.slow
@pytest.mark.parametrize("game_id", GAME_IDS)
@pytest.mark.parametrize("camera", ["none", "practice"])
def test_random_touches_and_presses_do_no_harm(family, game_id, camera):
    from tests.ui.monkey import run_wild

    reached = run_wild(family(camera=camera), game_id, touches=200, seed=1)
    assert {f"{game_id}-roll", "thieves-route" if game_id == "thieves" else "police-move"} <= reached
