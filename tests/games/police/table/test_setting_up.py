from collections import Counter
from dataclasses import replace

import pytest

from companion.engine.edition import Card
from companion.engine.errors import BadInput
from companion.engine.events import LEAVE, TOKENS
from companion.engine.match import Match
from companion.games.police.game import GAME
from companion.games.police.rules.view import COLOURS, KINDS
from tests.games.police.playing import EDITION, setup_for
from tests.games.police.town import Town, board

CELLS = EDITION.board.cells


def first_view(players):
    rules = GAME.rules(setup_for(players))
    return rules.view(rules.start())


def before_the_opening_roll(players):
    town = Town(players=players)
    return town.restart(GAME.rules(town.setup).start()).deal("cafe", "yellow")


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_p1_each_car_starts_on_the_square_of_its_colour(players):
    squares = [CELLS[car] for car in first_view(players).cars]
    assert [(square.role, square.of) for square in squares] == [
        ("start", token) for token in TOKENS[:players]
    ]


@pytest.mark.parametrize("tokens", [TOKENS[:1], (*TOKENS, "red"), ("red", "red")])
def test_p1_it_takes_two_to_six_different_cars(tokens):
    with pytest.raises(BadInput, match="2 to 6 players"):
        GAME.rules(setup_for(len(tokens), tokens=tokens))


def test_p2_five_kinds_of_hideout_in_five_colours_each_have_a_door():
    doors = sorted(cell.of for cell in CELLS.values() if cell.role == "door")
    assert doors == sorted(f"{kind}-{colour}" for kind in KINDS for colour in COLOURS)
    assert len(doors) == 25


def test_p3_the_two_clue_decks_can_name_any_of_the_25_hideouts():
    rules, named = GAME.rules(setup_for(2)), set()
    for seed in range(200):
        match = Match(rules, seed)
        for source in ("kinds", "colours"):
            assert match.chance_source == source
            match.draw()
        named.add(match._states[-1].clues.hideout)
    assert len(named) == 25


def test_p3_p11_there_are_45_radio_cards_of_every_kind():
    effects = Counter(card.effect for card in EDITION.cards.values() for _ in range(card.copies))
    assert effects.total() == 45
    assert set(effects) >= {"clue", "moved", "go", "again", "recall", "backup"}
    assert len({card.picture for card in EDITION.cards.values()}) == len(EDITION.cards)


def test_p4_six_squares_are_numbered_for_the_white_buildings():
    assert sorted(cell.of for cell in CELLS.values() if cell.role == "number") == list("123456")
    assert [GAME.phrases.names[f"number-{number}"] for number in range(1, 7)] == [
        f"the {name}" for name in ("school", "garage", "hospital", "optician", "pharmacy", "library")
    ]


@pytest.mark.parametrize(("players", "roadblocks"), [(2, 2), (3, 3), (4, 4), (5, 4), (6, 4)])
def test_p5_the_roadblocks_start_in_the_depots_two_at_most_in_each(players, roadblocks):
    depots = first_view(players).depots
    assert sum(depots.values()) == roadblocks
    assert max(depots.values()) <= 2
    assert {CELLS[square].role for square in depots} == {"depot"}


def test_p6_the_highest_roll_starts_and_play_goes_clockwise():
    town = before_the_opening_roll(3).roll(2, 5)
    assert town.view.mover is None
    town.roll(3)
    movers = []
    for _ in range(4):
        movers.append(town.view.mover)
        town.roll(1).end()
    assert movers == [1, 2, 0, 1]


def test_pr1_only_the_players_tied_for_the_highest_roll_again():
    town = before_the_opening_roll(3).roll(4, 3, 4)
    assert "tie" in town.news
    assert town.view.question.seat == 0
    assert town.roll(1).view.question.seat == 2
    assert town.roll(2).view.mover == 2


def test_a_set_up_that_the_rules_cannot_run_is_bad_input():
    with pytest.raises(BadInput, match=r"cards\.odd\.effect"):
        GAME.rules(setup_for(2, replace(EDITION, cards={"odd": Card(effect="fly")}, sources={})))
    with pytest.raises(BadInput, match="no start square for blue"):
        GAME.rules(setup_for(2, replace(EDITION, board=board("a - b", "a"))))


def test_a_leaver_gives_back_car_roadblock_and_cards_and_is_skipped():
    town = Town("a - b - c - d - e - f", "a b c", f="depot")
    town.given(holding=(1,), depots={"f": 1}, backups=((), ("backup-1",), ()))
    view = town.play(LEAVE, 1).view
    assert (view.cars, view.holding, view.depots, view.under) == (
        ("a", None, "c"),
        (),
        {"f": 2},
        ("backup-1",),
    )
    assert town.drive(1, "b").end().view.mover == 2


def test_a_square_that_a_leaver_frees_is_on_offer_at_once():
    town = Town("a - b - c - d - e", "a c e").roll(2)
    assert town.stops == {"b"}
    assert town.play(LEAVE, 1).stops == {"c"}


def test_the_turn_of_a_player_who_leaves_goes_to_the_next():
    town = Town(players=3).roll(4).play(LEAVE, 0)
    assert (town.view.mover, town.asked, town.view.die) == (1, "roll", None)


def test_a_player_can_leave_during_the_opening_roll():
    assert before_the_opening_roll(3).roll(6, 2).play(LEAVE, 0).roll(3).view.mover == 2
    assert before_the_opening_roll(3).roll(6, 6, 1).play(LEAVE, 0).view.mover == 1


def test_fred_goes_on_the_board_when_the_last_player_in_the_dark_leaves():
    town = Town(players=3).question_informant().question_informant()
    assert town.play(LEAVE, 2).view.hideout == ("cafe", "yellow")


def test_two_players_must_stay():
    assert Town().refusal(LEAVE, 0) == "two-must-stay"
