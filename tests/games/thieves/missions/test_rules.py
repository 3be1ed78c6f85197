"""Each rule of Before Dawn, on one straight street."""

from dataclasses import replace

import pytest

from companion.engine.errors import BadInput
from companion.engine.outcome import Ending, Outcome
from companion.games import check_mission
from companion.games.thieves.missions.catalogue import PLANS
from companion.games.thieves.missions.riddles import KEYHOLE, RIDDLES, riddle_for
from companion.games.thieves.missions.view import TORCH
from tests.games.thieves.missions.nights import GAME, LANE, STREET, Night, mission_setup
from tests.games.thieves.playing import NO_MAP, TOWN, refusal, small_box


def test_anyone_steals_what_is_on_the_list_and_a_full_sack_wins_for_all():
    night = Night("ring", objects=1).walk("ab").end().walk("abcdef")
    assert night.heard == ["stole", "won"]
    assert night.view.outcome == Outcome(Ending.WON_TOGETHER, (0, 1), close=False)
    assert (night.view.progress, night.view.pawns[1]) == ((1, 1), "d")


def test_the_sun_rises_after_the_last_turn_and_the_chief_shows_what_was_missed():
    night = Night("boat", turns=4).walk("abcdef").end().walk("abcd").end().walk("ghijkl").end("teapot")
    night.walk("e")
    assert (night.view.clock, night.view.outcome) == ((1, 4), None)
    night.end()
    assert (night.heard, night.view.outcome) == (["dawn", "missed"], Outcome(Ending.LOST))
    assert {order.cards: order.cell for order in night.view.night.orders}[("teapot",)] == "a"


@pytest.mark.parametrize(("objects", "close"), [(2, True), (3, False)])
def test_a_loss_is_close_with_one_object_to_go(objects, close):
    assert Night("key", objects, turns=1).walk("ab").end().view.outcome.close is close


def test_a_win_is_close_in_the_last_fifth_of_the_night():
    night = Night("crown", objects=1, turns=5)
    for cell in "aabb":
        night.walk(cell).end()
    assert night.walk("c").view.outcome.close


def test_the_chief_calls_only_what_was_seen_some_way_from_the_thieves():
    night = Night("boat").walk("abcdef").end()
    assert night.listed == [("boat",)]
    night.walk("abcd").end()
    assert night.listed == [("boat",)]  # every card that was seen is near a thief, or was just turned
    night.walk("ghijkl").end()
    assert {card for (card,) in night.listed[1:]} <= {"teapot", "key"} and len(night.listed) == 3


def test_the_chief_never_leaves_his_list_empty():
    assert len(Night("teapot").walk("a").end().listed) == 1


def the_sandman_wants_the_key():
    return Night("boat", sandman=True).walk("abcdef").end().walk("abcd").end().walk("ghijkl").end("key")


def test_the_sandman_turns_the_clock_back():
    night = the_sandman_wants_the_key()
    assert night.view.clock.left == 17
    assert (night.walk("cb").heard, night.view.clock.left) == (["stole", "sandman"], 20)


def test_the_sandman_waits_four_turns_and_the_order_stays():
    night = the_sandman_wants_the_key().walk("e").end().walk("m").end().walk("d").end()
    assert night.view.night.orders[1].sandman == 1
    assert night.walk("l").end().heard == ["sandman-gone"]
    assert (night.walk("cb").heard, night.view.clock.left) == (["stole"], 13)


def test_a_police_card_does_nothing_without_a_watchman():
    assert Night("boat", deal={"a": "pass"}).walk("a").heard == ["police-asleep"]


def test_the_watchman_walks_two_cells_after_each_turn_towards_the_last_noise():
    night = Night("boat", deal={"e": "pass"}, watchman=True)
    assert night.walk("abcd").end().view.night.watchman == "k"
    night.walk("a").end().walk("ef")
    assert (night.heard, night.view.night.watchman) == (["police-noise"], "k")
    assert (night.end().heard, night.view.night.watchman) == (["watchman-walks"], "i")


def test_he_halts_beside_a_thief_who_had_no_choice_and_catches_one_who_stops_in_his_way():
    night = Night("boat", deal={"e": "pass"}, watchman=True).walk("abcdef").end().walk("a").end()
    assert (night.heard, night.view.night.watchman, night.view.clock.left) == (["watchman-near"], "g", 18)
    night.walk("e").end()
    assert (night.heard, night.view.night.watchman, night.view.clock.left) == (["spotted"], "e", 15)


def test_stepping_on_the_watchman_costs_two_turns_once_and_the_walk_goes_on():
    night = Night("boat", watchman=True).walk("abcdef").end().walk("a").end().walk("ghijkl")
    assert (night.heard, night.view.clock.left, night.view.pawns[0]) == (["spotted"], 16, "l")


def test_an_alarm_never_takes_the_last_turn():
    night = Night("boat", turns=4, watchman=True).walk("abcdef").end().walk("a").end().walk("ghijkl")
    assert (night.view.clock.left, night.view.outcome) == (1, None)


def test_in_a_box_with_no_police_a_theft_wakes_him():
    objects = {name: card for name, card in STREET.cards.items() if not card.effect}
    night = Night("teapot", edition=replace(STREET, cards=objects), watchman=True).walk("a")
    assert (night.heard, night.view.night.noise) == (["stole", "creak"], "a")


def test_any_answer_to_a_riddle_fills_the_order():
    night = Night("teapot", riddles=True).walk("abcdef").end("trumpet")
    assert (night.listed, night.view.night.orders[0].riddle) == ([("guitar", "drum", "trumpet")], "music")
    night.walk("a").end().walk("gh")
    assert night.view.stolen[0] == ("teapot", "guitar")


def test_riddles_name_our_objects_and_a_familys_own_cards_get_the_keyhole():
    answers = [card for riddle in RIDDLES.values() for card in riddle.answers.split()]
    assert len(set(answers)) == len(answers) and set(answers) <= set(TOWN.cards)
    assert riddle_for("drum", LANE) == ("music", ("guitar", "drum"))
    assert riddle_for("drum", replace(TOWN, own=True)) == (KEYHOLE, ("drum",))


def test_a_heavy_object_stays_until_a_friend_is_within_two_cells():
    night = Night("clock", heavy=True).walk("abcde")
    assert (night.heard, night.view.night.orders[0].cell) == (["too-heavy"], "e")
    night.end().walk("ab").end().walk("f").end().walk("cde")
    assert (night.view.news[1].details["other"], night.view.stolen[1][-1]) == (0, "clock")


@pytest.mark.parametrize(("friend", "heard"), [("ab", "too-heavy"), ("abc", "stole")])
def test_the_reach_of_a_friend(friend, heard):
    assert Night("clock", heavy=True).walk(friend).end().walk("abcde").heard == [heard]


def test_a_friend_who_has_not_chosen_a_corner_lifts_nothing():
    assert Night("teapot", heavy=True).walk("a").heard == ["too-heavy"]


def test_in_a_blackout_an_order_shows_for_one_turn_and_the_torch_costs_one():
    night = Night("boat", blackout=True)
    assert (night.listed, refusal(night.play, "torch")) == ([("boat",)], "not-now")
    night.walk("a").end()
    assert night.listed == [()] and TORCH in night.match.question.answers
    night.play("torch")
    assert (night.listed, night.view.clock.left, refusal(night.play, "torch")) == ([("boat",)], 18, "not-now")
    assert night.walk("a").end().listed == [()]


def test_the_dog_runs_before_the_turn_of_the_last_to_steal_and_its_bark_costs_two_turns():
    night = Night("teapot", dog=True).walk("abcdef")
    assert night.heard == ["stole", "dog-scent"]
    night.end("boat").walk("a").end()
    assert (night.heard, night.view.night.dog) == (["dog-near"], "g")
    night.walk("ed").end().walk("b").end()
    assert (night.heard, night.view.night.hunted, night.view.clock.left) == (["dog-barks"], None, 14)


def test_a_friends_theft_draws_the_dog_off():
    night = Night("teapot", objects=5, dog=True).walk("abcdef").end("key").walk("ab").end()
    assert (night.heard, night.view.night.hunted, night.view.night.dog) == ([], 1, "k")


def test_the_prize_comes_last_alone_and_takes_two():
    night = Night("teapot", objects=2, prize=True).walk("abcdef").end("clock")
    assert [(order.cards, order.heavy) for order in night.view.night.orders] == [(("clock",), True)]
    assert night.walk("abcde").view.outcome.won


def test_the_dog_forgets_a_thief_who_leaves_and_the_rest_win():
    night = Night("teapot", objects=2, dog=True, players=3).walk("a").end("key").play("leave", 0)
    assert night.view.night.hunted is None
    assert night.walk("ab").view.outcome.winners == (1, 2)


def test_help_is_for_the_nearest_object_of_the_list():
    night = Night("boat", helps=["none", "cell"]).walk("abcdef").end().walk("abcd").end().walk("ghijkl")
    night.end("teapot", "key").roll(1)
    assert [(hint.details["rung"], hint.details["card"]) for hint in night.view.hints] == [
        (rung, "key") for rung in (1, 2, 3)
    ]


def test_a_longer_night_has_more_turns_and_the_rulebooks_house_rules_do_nothing():
    def start(*rules):
        game = GAME.rules(mission_setup(3, rules=rules))
        return game.view(game.start())

    assert start("longer").clock.total > 1.25 * start().clock.total
    assert start("short", "calm", "leap", "police-once") == start()


def test_a_box_of_any_size_gets_a_sack_that_it_can_fill():
    box = small_box("1abcdefgh", "2a", spare=40)
    few = replace(box, cards=dict(list(box.cards.items())[:12]))
    assert all(plan.size(few).objects <= 10 for plan in PLANS.values())
    assert all((plan.size(LANE), plan.size(TOWN)) == (plan.lane, plan.town) for plan in PLANS.values())


def test_a_box_with_no_map_is_told_why_it_has_no_missions():
    with pytest.raises(BadInput, match="needs a map"):
        check_mission(mission_setup(1, NO_MAP))
