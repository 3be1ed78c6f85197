from dataclasses import replace
from random import Random

import pytest

from companion.engine.edition import Card
from companion.engine.events import END, Event
from companion.games.parts import BOT_LEVELS
from companion.games.police.game import GAME
from tests.games.police.playing import EDITION, played, setup_for
from tests.games.police.town import Town

STREET = "w - a - b - c - d - e - other - f - fred - g - h - z, b - x - r"
ROLES = {"w": "informant", "fred": "door cafe-yellow", "other": "door boat-red", "r": "radio"}


def street(cars="c z", **changes):
    return Town(STREET, cars, **(ROLES | changes))


def choice(town, level="smart", seed=0):
    return GAME.bot(level, town.setup, 0, Random(seed)).choose(town.match.view(0))


def hints(view):
    return {note.kind: note.details.get("route") for note in view.hints}


@pytest.mark.parametrize("level", BOT_LEVELS)
@pytest.mark.parametrize("board", [EDITION.board, None], ids=["city", "no map"])
def test_every_level_plays_a_game_to_its_end(level, board):
    assert played(setup_for(2, replace(EDITION, board=board)), [level] * 2, 1).view().winner in (0, 1)


def test_a_bot_drives_to_the_informant_and_then_to_fred():
    assert choice(street().roll(3)) == Event("move", "w")
    assert choice(street().given(informed=[0]).roll(5)) == Event("move", "fred")


def test_a_bot_tries_fred_s_door_only():
    assert choice(street().given(informed=[0]).drive(3, "other")) == END
    assert choice(street().given(informed=[0]).drive(5, "fred")).kind == "call"


def test_an_easy_bot_sometimes_mixes_up_the_colour_and_a_hard_one_never():
    town = Town().given(informed=[0]).roll(1)
    door = Town().given(informed=[0]).roll(1).play("stop", "door").play("door-kind", "cafe")

    def colours(level):
        bots = [GAME.bot(level, town.setup, 0, Random(seed)) for seed in range(60)]
        for bot in bots:
            bot.choose(town.match.view(0))
        return {bot.choose(door.match.view(0)).value for bot in bots}

    assert colours("hard") == {"yellow"} < colours("easy")


def test_a_bot_blocks_a_rival_who_is_nearer_to_fred_without_blocking_itself():
    town = street().given(informed=[0, 1], holding=(0,))
    assert choice(town) == Event("block")
    assert choice(town.play("block")).value in ("g", "h")


def test_a_bot_that_is_shut_in_reverses():
    town = Town("w - r - j > a > b > c > z - r", "b z", **ROLES).given(roadblocks=("c",))
    assert choice(town) == Event("reverse", "a")


def test_hard_beats_easy():
    wins = 0
    for seed in range(40):
        levels = ["easy", "hard"] if seed % 2 else ["hard", "easy"]
        wins += played(setup_for(2), levels, seed).view().winner == seed % 2
    assert wins >= 24


def test_help_is_given_at_each_player_s_own_level():
    levels = {level: hints(street(helps=[level, "route"]).roll(3).view) for level in GAME.helps}
    assert levels == {
        "none": {},
        "goal": {"hint-informant": None},
        "route": {"hint-informant": None, "hint-route": "c,b,a,w"},
    }


def test_the_way_to_a_secret_hideout_is_in_its_owner_s_view_alone():
    town = street(helps=["route", "route"]).given(informed=[0]).roll(2)
    assert hints(town.view) == hints(town.match.view(1)) == {"hint-secret": None}
    assert hints(town.match.view(0))["hint-secret-route"] == "c,d,e"


def test_the_way_is_shown_to_all_once_all_know_the_hideout():
    town = Town("w - r - a - b - c - fred - z", "a z", helps=["route", "none"], **ROLES)
    town.drive(1, "r").draw("clue-kind").end().drive(5, "a").end().drive(1, "w").look().end()
    town.drive(1, "r").draw("clue-colour").end().roll(5)
    assert hints(town.view) == {"hint-fred": None, "hint-route": "w,r,a,b,c,fred"}


def test_the_tabletop_s_deck_is_shuffled_goes_round_and_survives_an_undo():
    town = Town(cards={name: Card(effect="nothing", copies=2) for name in "abc"})
    table, cards = GAME.tabletop(town.setup, Random(1), ()), []
    for _ in range(12):
        assert table.answer(town.roll(1).view) is None
        card = table.answer(town.play("stop", "radio").view)
        town.play(*card).match.undo()
        assert table.answer(town.view) == card
        cards.append(town.play(*card).view.card)
        town.end()
    assert sorted(cards[:6]) == list("aabbcc") != cards[:6]
    assert cards[6:] == cards[:6]


def test_the_tabletop_has_the_cars_the_roadblocks_and_fred():
    town = street().given(roadblocks=("e",))
    table = GAME.tabletop(town.setup, Random(1), ())
    assert table.layout(town.view) == {"c": "car-red", "z": "car-blue", "e": "roadblock"}
    assert (table.pawns(town.view), table.pawns(town.view._replace(fred="fred"))) == ({}, {"fred": "fred"})
