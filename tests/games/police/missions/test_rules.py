"""Each rule of the missions, on the city's own streets."""

from dataclasses import replace

import pytest

from companion.engine.errors import BadInput
from companion.engine.events import JOIN, LEAVE, ROLL, Event, Player
from companion.engine.match import ChangeSeats, Match
from companion.engine.outcome import Ending
from companion.engine.rules import Undo
from companion.games import check_mission
from companion.games.missions import LONGER
from tests.games.police.missions.hunts import CITY, DOOR, GAME, TOWN, Hunt, setup_for, steps

CHURCHES = {f"church-{colour}" for colour in ("red", "orange", "yellow", "violet", "green")}
BY_THE_RED_CHURCH, FAR_OFF = "c004", "c079"


def test_a_sound_gives_the_kind_of_building():
    hunt = Hunt(1, "church-green")
    assert (hunt.news, hunt.view.news[0].details, hunt.suspects) == (["heard"], {"kind": "church"}, CHURCHES)


def test_a_car_stops_at_a_door_with_no_exact_count_but_not_on_a_grey_square():
    hunt = Hunt(1, "church-green").play(ROLL, 6)
    assert hunt.refusal("move", "c006") == "too-near"
    assert hunt.play("move", "church-red").news == ["nobody"]
    assert hunt.suspects == CHURCHES - {"church-red"}


def test_a_door_that_is_no_suspect_is_only_a_place_to_stop():
    assert Hunt(1, "church-green").drive("cafe-green").news == []


def test_a_witness_rules_out_a_wrong_colour_and_never_the_right_one():
    hunt = Hunt(1, "church-green").drive("c054")
    assert hunt.refusal("witness", "green") == "not-now"
    assert hunt.play("witness", "violet").suspects == CHURCHES - {"church-violet"}


def test_the_weasel_tells_the_colour():
    hunt = Hunt(1, "church-green", cars=["c085", FAR_OFF]).drive("c086")
    assert (hunt.news, hunt.suspects) == (["tip", "located"], {"church-green"})


def test_with_nothing_left_to_tell_the_radio_gives_one_more_roll_and_no_third():
    hunt = Hunt(1, "church-green", cars=["c085", "c017"]).drive("c086").end()
    assert (hunt.drive("c018").news, hunt.asked, hunt.view.turns) == (["green-light"], ROLL, 2)
    assert (hunt.drive("c021").news, hunt.asked) == ([], "end")


def test_a_knock_takes_a_sack_with_no_die_and_fred_hides_where_the_sound_is_new():
    hunt = Hunt(1, "church-red").drive("church-red")
    assert (hunt.news, hunt.view.progress) == (["sack", "sacks-left"], (1, 3))
    assert hunt.end().refusal("hide", "church-green") == "not-now"
    assert hunt.hide("boat-red").view.mover == 1


def test_the_last_sack_wins_for_everyone():
    hunt = Hunt(1, "church-red").drive("church-red").end().hide("cafe-green")
    hunt.drive("cafe-green").end().hide("factory-violet").drive("factory-violet")
    assert hunt.view.outcome == (Ending.WON_TOGETHER, (0, 1), False)
    assert [step.cells[0] for step in hunt.view.record if step.seat is None] == [
        DOOR[name] for name in ("church-red", "cafe-green", "factory-violet")
    ]


def test_the_train_leaves_when_the_clock_has_run_down():
    hunt = Hunt(1, "boat-red", cars=["c003", "c007"])
    total = hunt.view.clock.total
    assert hunt.idle(total - 1).view.clock.left == 1
    assert hunt.idle().view.outcome == (Ending.LOST, (), False)
    assert (hunt.view.turns, hunt.view.news[-1].details["hideout"]) == (total, "boat-red")


@pytest.mark.parametrize(("last", "close"), [("factory-violet", True), ("boat-red", False)])
def test_a_loss_is_close_only_on_the_last_sack_with_a_car_one_roll_away(last, close):
    hunt = Hunt(1, "church-red").drive("church-red").end().hide("cafe-green")
    hunt.drive("cafe-green").end().hide(last)
    assert hunt.idle(hunt.view.clock.left).view.outcome.close is close


def test_the_late_train_gives_more_turns():
    usual, longer = (GAME.rules(setup_for(8, options=rules)).start().table.clock for rules in ((), [LONGER]))
    assert longer.total > 1.25 * usual.total


def test_fred_runs_to_a_building_near_by_and_leaves_footprints():
    hunt = Hunt(2, "boat-red", cars=["c003", "c007"]).idle(5)
    assert (hunt.news, hunt.view.footprints) == (["ran"], DOOR["boat-red"])
    assert hunt.refusal("hide", "church-red") == "not-now"
    assert (hunt.hide("church-yellow").suspects, hunt.view.runs_in) == ({"church-yellow", "church-green"}, 5)


def test_a_car_that_was_close_when_he_ran_has_just_missed_him():
    hunt = Hunt(2, "factory-violet", cars=[FAR_OFF, "c003"]).idle(5)
    assert hunt.view.news[0][:2] == ("just-missed", 1)


def test_he_leaves_by_the_back_door_unless_a_second_car_is_within_four_squares():
    alone = Hunt(3, "church-red", cars=[BY_THE_RED_CHURCH, "c010"]).drive("church-red")
    assert (alone.news, alone.view.progress.done, alone.end().asked) == (["back-door"], 0, "hide")
    both = Hunt(3, "church-red", cars=[BY_THE_RED_CHURCH, "c009"]).drive("church-red")
    assert [note[:2] for note in both.view.news[1:3]] == [("cornered", 1), ("sack", 0)]


def test_a_car_may_stay_put_only_while_it_guards_the_back_door_or_waits_for_the_key():
    hunt = Hunt(3, "factory-yellow", cars=["c085", "c056"]).drive("c086").end()
    assert hunt.play(ROLL, 4).refusal("move", "c056") == "must-move"
    assert hunt.play("move", "c060").news == ["on-guard"]
    assert hunt.end().idle().drive("c060").news == ["waits"]
    locked = Hunt(5, "boat-red", "church-red").drive("church-red").end().idle()
    assert locked.drive("church-red").news == ["waits"]


def test_a_roadblock_keeps_him_in_tells_where_he_is_and_lets_the_police_by():
    hunt = Hunt(4, "church-red", cars=[FAR_OFF, "c008"]).play("block")
    assert hunt.refusal("place", "c097") == "no-use-there"
    hunt.play("place", "c006").end().play(ROLL, 6)
    assert (DOOR["church-red"] in hunt.view.routes, hunt.refusal("move", "c006")) == (True, "already-blocked")
    hunt.play("move", "cafe-green").end().idle(2)
    assert (hunt.news, hunt.suspects) == (["bumped", "located"], {"church-red"})
    assert hunt.idle().drive("church-red").end().news == ["lifted"]


def test_past_a_roadblock_at_the_wrong_door_he_rides_far_from_the_cars():
    hunt = Hunt(4, "church-green", cars=["c003", "c008"]).play("block").play("place", "c006").end().idle(3)
    assert (hunt.news, hunt.view.roadblocks) == (["ran", "lifted"], ())
    ways = [outcome.value for outcome in hunt.match._chance().outcomes]
    assert min(TOWN.drive[door][car] for door in ways for car in hunt.view.cars) > 6


def test_his_door_is_locked_until_the_octopus_gives_up_the_key():
    hunt = Hunt(5, "cafe-green", "church-red").drive("church-red")
    assert (hunt.news, hunt.suspects) == (["locked"], {"church-red"})
    hunt.end().drive("cafe-green")
    assert [note[:2] for note in hunt.view.news[1:3]] == [("key", 1), ("sack", 0)]


def test_in_the_fog_a_car_hears_him_only_from_close_by():
    hunt = Hunt(6, "cafe-orange", cars=["c018", "c062"])
    before = hunt.suspects
    assert (hunt.news, len(before) > 10) == (["fog"], True)
    assert hunt.drive("c024", 6).news == ["cold"]
    assert before - hunt.suspects == {name for name in before if TOWN.is_close(DOOR[name], "c024")} != set()
    assert hunt.end().drive("c059", 3).news == ["warm", "heard", "located"]


def test_the_parrot_doubles_the_sound_and_then_gives_fred_away():
    hunt = Hunt(7, "boat-red")
    assert hunt.refusal("hide-parrot", "church-green") == "not-now"
    assert (hunt.hide("church-red").news, len(hunt.suspects)) == (["heard-either", "heard-or"], 10)
    assert (hunt.drive("church-red").news, hunt.suspects) == (["parrot", "blurted"], {"boat-red"})


def test_only_the_parent_takes_back_what_has_told_something():
    assert Hunt(1, "church-green").drive("cafe-green").match.undo_guard(1) is Undo.FREE
    for told in (Hunt(1, "church-green").drive("church-red"), Hunt(1, "church-red").drive("church-red")):
        assert told.match.undo_guard(1) is Undo.ASK
    assert Hunt(2, "boat-red", cars=["c003", "c007"]).idle(5).match.undo_guard(1) is Undo.ASK


def test_the_apps_roll_stands_for_a_player_who_could_have_blocked():
    hunt = Hunt(4, "church-red")
    hunt.match.draw()
    assert hunt.match.undo_guard(1) is Undo.NEVER


def test_a_leavers_turn_costs_no_time_and_two_must_stay():
    hunt = Hunt(1, "church-green", players=3).play(ROLL, 3).play(LEAVE, 0)
    assert (hunt.view.mover, hunt.view.cars[0], hunt.view.clock.left) == (1, None, hunt.view.clock.total)
    assert hunt.refusal(LEAVE, 2) == "two-must-stay"


def test_a_late_comer_joins_at_the_end_of_a_turn_and_shares_the_outcome():
    setup = setup_for(1, 2)
    match = Match.of(GAME.rules, setup, 4)
    next(match for match in steps(setup, ["smart"] * 2, 4, match) if match.question.kind == "end")
    players = (*setup.players, Player("pink", late=True))
    match.take(ChangeSeats(players))
    match.play(Event(JOIN, 2))
    *_, match = steps(setup._replace(players=players), ["smart"] * 3, 4, match)
    assert match.view().outcome.winners == (0, 1, 2)
    assert any(step.seat == 2 for step in match.view().record)


def test_a_box_with_no_map_or_too_few_doors_says_so():
    cells = {
        name: cell._replace(role="", of="") if name in TOWN.doors[3:] else cell
        for name, cell in CITY.board.cells.items()
    }
    for board, words in ((None, "needs a map"), (replace(CITY.board, cells=cells), "four hideouts")):
        for refuse in (check_mission, GAME.rules):
            with pytest.raises(BadInput, match=words):
                refuse(setup_for(1, edition=replace(CITY, board=board)))
