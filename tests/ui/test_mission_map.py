"""Choosing a mission, and what winning and losing one opens."""

import pytest

from companion.games import GAME_IDS
from companion.games.missions import LONGER
from companion.storage.family import Family, Lineup, save_family
from tests.play.evenings import play_mission


def two_children(game_id, mission=0):
    known = Family()
    two = known.add_child("Léa", "red", 4).player, known.add_child("Hugo", "blue", 9).player
    known.remember(game_id, Lineup(two, edition="first", guided=False, mission=mission))
    save_family(known)
    return two


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_win_opens_the_next_envelope_and_a_loss_does_not(family, game_id):
    two = two_children(game_id, mission=1)
    play_mission(two, game_id, 1, won=False)
    we = family(alone=True)
    we.tap(f"missions-{game_id}", "mission-2")
    assert we.screen.name == "missions" and "sealed" in we.spoken[-1]
    play_mission(two, game_id, 1, won=True)
    we.tap("back", f"missions-{game_id}", "mission-3", "mission-2")
    assert we.screen.route.seating.mission == 2
    we.tap("back", "back", f"again-{game_id}")
    assert we.referee.setup.mission == 2


def test_the_rulebooks_game_is_one_touch_away_and_the_key_is_the_parents(family):
    two_children("thieves")
    we = family(alone=True)
    we.tap("missions-thieves", "open-all")
    we.pass_gate()
    we.tap("mission-8")
    seating = we.screen.route.seating
    assert seating.mission == 8
    we.tap("classic", "short")
    assert seating.mission == 0
    we.tap("missions", "mission-1", "back", "classic", "play")
    assert we.referee.setup[2:] == ({"short": True}, 0)


def test_more_time_is_offered_after_two_losses(family):
    two, we = two_children("thieves"), family()
    for losses in (1, 2):
        play_mission(two, "thieves", 1, won=False)
        we.navigator.home()
        we.pump()
        we.tap("missions-thieves", "mission-1")
        assert bool(we.find("more-time")) == (losses == 2)
    we.tap("more-time", "play")
    assert we.referee.setup.options == {LONGER: True}


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_one_child_plays_a_mission_with_a_bot(family, game_id):
    we = family(welcome=True, alone=True)
    we.tap("language-en", "age-5", "done", "everyone", f"new-{game_id}", "box-first", "play")
    assert (we.referee.setup.mission, [one.bot for one in we.referee.setup.players]) == (1, [None, "medium"])


@pytest.mark.parametrize(("game_id", "language"), [("thieves", "fr"), ("police", "fr"), ("police", "en")])
def test_how_the_map_looks(family, game_id, language):
    two = two_children(game_id, 3)
    for mission, won in ((1, True), (2, True), (3, False), (3, False)):
        play_mission(two, game_id, mission, won)
    we, sizes = family(language=language), ((800, 480), (720, 1280))
    for path in ([], [f"missions-{game_id}"], ["open-all"], ["mission-3"], ["back", "back", "album"]):
        we.tap(*path)
        we.check_look(f"{game_id}-{'-'.join(path)}", sizes)
