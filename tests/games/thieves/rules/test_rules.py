"""The rules (T) and the rulings (TR) of docs/reference/thieves-rules.md, a test or two for each."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from companion.engine.errors import BadInput
from companion.engine.events import LEAVE, LOT, Event
from companion.engine.match import Match
from companion.engine.rules import Undo
from companion.games.thieves.game import GAME
from companion.games.thieves.rules.contents import objects
from tests.games.thieves.playing import FORK, NO_MAP, OTHERS, TOWN, Table, refusal, setup_for, small_box

RING = small_box("1abcda", "2a", "ce")


def test_t1_each_player_starts_on_a_corner_of_their_own():
    assert Table(TOWN, players=4).view.pawns == ("s1", "s2", "s3", "s4")
    assert Table(TOWN, players=2).view.pawns == ("s1", "s3")


def test_t1_corners_go_clockwise_in_whatever_order_the_cells_are_listed():
    board = replace(TOWN.board, cells=dict(reversed(TOWN.board.cells.items())))
    assert Table(replace(TOWN, board=board), players=4).view.pawns == ("s1", "s2", "s3", "s4")


def test_t2_48_objects_and_7_police_cards_lie_face_down_at_random_on_55_cells():
    view = Table(TOWN).view
    one, other = (GAME.tabletop(setup_for(), Random(seed), [view]) for seed in (1, 2))
    assert Counter(one.layout(view).values()) == {"down": 55}
    faces = Counter(map(one.face, one.layout(view)))
    assert faces.pop("pass") + faces.pop("swap") == 7
    assert len(faces) == faces.total() == 48
    assert any(one.face(cell) != other.face(cell) for cell in one.layout(view))


def test_t3_each_player_gets_three_targets_face_up_from_a_shuffled_pile():
    def dealt(seed):
        match = Match(GAME.rules(setup_for(players=3)), seed)
        while match.question.kind != "roll":
            match.draw()
        assert match.view(2).targets == match.view().targets
        return match.view().targets

    assert [len(set(hand) & set(objects(TOWN))) for hand in dealt(1)] == [3, 3, 3]
    assert dealt(1) != dealt(2)


def test_t4_the_mover_follows_any_path_of_as_many_cells_as_the_roll():
    table = Table(FORK).roll(4)
    assert table.view.route == ("a", "b")
    table.turn("car boat")
    assert table.answers == {"cd", "xy"}
    assert refusal(table.go, "cde") == "too-far"
    assert refusal(table.go, "d") == "no-path"
    assert refusal(table.end) == "not-now"


@pytest.mark.parametrize("die", [0, 7, True, "3", None])
def test_t4_the_die_has_six_faces(die):
    assert refusal(Table().roll, die) == "no-such-face"


def test_t5_the_cards_on_the_path_are_turned_in_order_shown_to_all_and_put_back():
    table = Table().roll(3)
    for cell, card in zip("abc", OTHERS, strict=False):
        assert table.match.question.cell == cell
        table.turn(card)
        step = "abc".index(cell) + 1
        assert table.match.view(1).news == (("turned", 0, {"card": card, "cell": cell, "step": step}),)
    assert table.view.emptied == ()


def test_t6_a_target_that_is_turned_is_stolen_and_several_can_be_in_one_turn():
    table = Table().roll(3).turn("key car teapot")
    assert table.view.stolen == (("key", "teapot"), ())
    assert table.view.emptied == ("a", "c")


def test_t6_another_players_target_stays_on_the_board():
    table = Table().roll(1).turn("ring")
    assert (table.view.stolen, table.view.emptied) == (((), ()), ())


def test_t7_pass_every_player_hands_a_target_to_the_left():
    table = Table(players=3).roll(1).turn("pass")
    table.play("pass", "key").play("pass", "ring").play("pass", "trumpet")
    assert list(map(table.targets, range(3))) == [
        "teapot trumpet crown",
        "key clock umbrella",
        "guitar drum ring",
    ]


def test_t8_swap_the_mover_puts_a_target_under_the_pile_and_takes_the_top_one():
    table = Table().roll(1).turn("swap").play("swap", "key")
    assert table.match.chance_source == GAME.open_deck
    assert refusal(table.play, "target", "key") == "not-in-pile"
    table.play("target", "boat")
    assert (table.targets(0), table.targets(1)) == ("teapot boat crown", "ring clock umbrella")


def test_t8_what_went_under_the_pile_comes_back_in_order_once_the_rest_is_drawn():
    table = Table(small_box("1abcdefgh", police=8), players=4).roll(6)
    held = "key"
    for card in OTHERS:
        table.turn("swap").play("swap", held)
        if table.asked[0] == "target":
            table.play("target", card)
        held = card
    table.end().roll(2).turn("swap").play("swap", "ring").turn("swap").play("swap", "clock")
    assert table.targets(1) == "key bicycle umbrella"


def test_t9_every_police_card_on_the_path_takes_effect():
    table = Table().roll(3)
    table.turn("pass").play("pass", "key").play("pass", "ring")
    table.turn("swap").play("swap", "crown").play("target", "car")
    table.turn("pass").play("pass", "teapot").play("pass", "clock")
    assert table.targets(0) == "clock ring car"


def test_t10_the_turn_ends_with_the_pawn_on_the_last_cell():
    table = Table().roll(2).turn("car")
    assert table.view.pawns == ("1", "2")
    assert (table.turn("boat").view.origin, table.view.route) == ("1", ("a", "b"))
    assert table.end().view.pawns == ("b", "2")


def test_t11_the_first_to_steal_three_targets_wins():
    table = Table().roll(3).turn("key crown")
    assert table.view.winner is None
    table.turn("teapot")
    assert (table.view.winner, table.view.question) == (0, None)
    assert refusal(table.end) == "game-over"


@pytest.mark.parametrize("players", [0, 1, 5])
def test_tr1_two_to_four_players(players):
    with pytest.raises(BadInput, match="2 to 4 players"):
        GAME.rules(setup_for(players=players))


def test_tr1_the_players_choose_who_starts_and_play_passes_to_the_left():
    table, movers = Table(players=3, first=1), []
    for _turn in range(3):
        movers.append(table.view.mover)
        table.roll(1).turn("car").end()
    assert [*movers, table.view.mover] == [1, 2, 0, 1]


def test_tr1_the_app_offers_a_random_pick():
    starters = set()
    for seed in range(20):
        match = Match(GAME.rules(setup_for(players=3)), seed)
        assert match.chance_source == LOT
        match.draw()
        starters.add(match.view().news[0].seat)
    assert starters == {0, 1, 2}


def test_tr2_there_is_one_target_card_for_each_object():
    match = Match(GAME.rules(setup_for()), 1)
    match.draw()
    assert [answer.value for answer in match.question.answers] == list(objects(TOWN))
    match.play(Event("target", "key"))
    assert refusal(match.play, Event("target", "key")) == "not-in-pile"
    assert refusal(match.play, Event("target", "pass")) == "not-in-pile"


def test_tr3_a_path_visits_no_cell_twice_nor_its_start_nor_a_corner():
    table = Table(RING).roll(1).turn("car").end().roll(1).turn("car").end().roll(4)
    assert table.answers == {"bcelane0", "dcelane0"}
    assert refusal(table.go, "bcda") == refusal(table.go, "bcb") == "no-going-back"
    table.match.undo()
    assert table.roll(1).answers == {"b", "d"}


def test_tr3_where_no_path_is_as_long_as_the_roll_the_longest_are_legal():
    star = small_box(
        "1m", "2m", "mabc", "mdef", "mgh", "mijk", "mnop", "aq", "ar", "ds", "dt", "iu", "iv", "nw"
    )
    table = Table(star).roll(6).turn("car")
    assert table.answers == {"abc", "def", "ijk", "nop"}


def test_tr4_an_emptied_cell_still_counts_as_a_step():
    table = Table().roll(2).turn("car key").end().roll(3).turn("car")
    assert table.match.question.cell == "c"
    assert table.turn("boat").end().view.pawns[1] == "c"


def test_tr5_pawns_share_a_cell_pass_each_other_and_turn_the_card_under_a_pawn():
    table = Table(players=3).roll(1).turn("ring").end().roll(1).turn("ring").end()
    assert table.view.pawns[:2] == ("a", "a")
    assert table.view.stolen[1] == ("ring",)
    assert table.roll(2).turn("car").end().view.pawns[2] == "b"


def test_tr6_an_object_turned_before_it_became_a_target_is_not_stolen():
    table = Table().roll(2).turn("car swap").play("swap", "key").play("target", "car")
    assert (table.view.stolen[0], table.asked) == ((), ("end", 0))


def test_tr6_a_police_card_acts_before_the_next_card_is_turned():
    table = Table().roll(3).turn("pass")
    assert refusal(table.turn, "key") == "not-now"
    table.play("pass", "key").play("pass", "ring").turn("key ring")
    assert table.view.stolen[0] == ("ring",)


def test_tr6_the_third_theft_wins_at_once_whatever_lies_further_on():
    view = Table().roll(6).turn("key crown teapot").view
    assert (view.winner, view.pawns[0], view.to_turn) == (0, "c", ())


def test_tr7_only_a_target_not_yet_stolen_is_passed_or_swapped():
    for effect in ("pass", "swap"):
        table = Table().roll(2).turn(f"key {effect}")
        assert table.answers == {"teapot", "crown"}
        assert refusal(table.play, effect, "key") == refusal(table.play, effect, "ring") == "not-your-target"


def test_tr7_with_one_target_left_there_is_no_question():
    table = Table().roll(4).turn("key crown pass")
    assert table.asked == ("pass", 1)
    table.play("pass", "ring").turn("swap")
    assert (table.asked, table.targets(0)) == (("target", 0), "- key crown")


def test_tr7_in_a_pass_all_choose_first_and_then_all_receive():
    table = Table().roll(1).turn("pass").play("pass", "key")
    assert table.answers == {"ring", "clock", "umbrella"}
    assert table.targets(0) == "teapot key crown"


def test_tr8_a_police_card_stays_and_acts_whenever_it_is_turned():
    table = Table().roll(1).turn("swap").play("swap", "key").play("target", "car").end()
    assert table.roll(1).turn("swap").asked == ("swap", 1)


def test_tr9_our_edition_has_four_pass_and_three_swap_cards():
    assert {card.effect: card.copies for card in TOWN.cards.values() if card.effect} == {"pass": 4, "swap": 3}


def test_a_route_can_be_taken_step_by_step_and_forced_steps_follow():
    table = Table(FORK).roll(5).turn("car boat").go("x")
    assert (table.view.route, table.view.to_turn, table.view.steps_left) == (tuple("abxyz"), tuple("xyz"), 3)


@pytest.mark.parametrize(
    ("seen", "shown", "reason"),
    [
        ("car", "boat", "other-card"),
        ("car", "car car", "two-places"),
        ("pass pass", "pass pass pass", "too-many-police"),
    ],
)
def test_a_card_that_cannot_be_there_is_refused_until_the_cards_got_moved(seen, shown, reason):
    *before, last = shown.split()
    table = Table(rules=["calm"]).roll(len(seen.split())).turn(seen).end().roll(4).turn(" ".join(before))
    assert refusal(table.turn, last) == reason
    assert table.play("moved").turn(last).view.news[0].details["card"] == last


def test_a_stolen_or_a_foreign_card_is_refused():
    table = Table().roll(2).turn("key")
    assert "key" not in table.answers
    assert (refusal(table.turn, "key"), refusal(table.turn, "joker")) == ("already-gone", "no-such-card")


def test_where_seen_cards_lie_is_in_no_later_view():
    one, other = (Table().roll(2).turn(cards).end().roll(2) for cards in ("car boat", "ring plane"))
    assert all(one.match.view(seat) == other.match.view(seat) for seat in (None, 0, 1))


def test_taking_back_the_draw_of_a_swap_asks_first_and_draws_the_same():
    table = Table().roll(1).turn("swap").play("swap", "key")
    table.match.draw()
    drawn = table.view.targets[0][1]
    assert table.match.undo_guard(1) is Undo.ASK
    table.match.undo(2)
    table.play("swap", "crown").match.draw()
    assert table.view.targets[0][2] == drawn


def test_a_player_who_leaves_is_skipped_and_two_must_stay():
    table = Table(players=3).roll(1).play(LEAVE, 1).turn("car").end()
    assert (table.view.playing, table.asked, table.view.pawns[1]) == ((0, 2), ("roll", 2), None)
    assert refusal(table.play, LEAVE, 0) == "too-few"
    assert refusal(table.play, LEAVE, 1) == "not-now"


def test_when_the_mover_leaves_the_next_player_rolls():
    table = Table(players=3).roll(2).turn("pass").play("pass", "key").play(LEAVE, 0)
    assert (table.asked, table.targets(1)) == (("roll", 1), "ring clock umbrella")


def test_a_pass_goes_on_round_a_player_who_leaves():
    table = Table(players=3).roll(1).turn("pass").play("pass", "key").play("pass", "ring")
    table.play(LEAVE, 1).play("pass", "drum")
    assert (table.targets(0), table.targets(2)) == ("teapot drum crown", "guitar key trumpet")


def test_house_rule_short_two_thefts_win():
    assert Table(rules=["short"]).roll(3).turn("key crown").view.winner == 0


def test_house_rule_leap_an_emptied_cell_costs_no_step():
    table = Table(rules=["leap"]).roll(2).turn("car key").end().roll(2)
    assert (table.view.route, table.view.steps_left) == (tuple("abc"), 2)


def test_house_rule_police_once_the_card_leaves_after_it_acts():
    table = Table(rules=["police-once"]).roll(1).turn("swap")
    assert (table.asked, table.view.emptied) == (("swap", 0), ("a",))


def test_house_rule_calm_the_police_do_nothing():
    assert Table(rules=["calm"]).roll(2).turn("pass swap").asked == ("end", 0)


def test_with_no_map_each_step_is_a_card_or_empty():
    table = Table(NO_MAP).roll(3).turn("key").play("empty")
    assert (table.asked, table.view.steps_left, table.view.stolen[0]) == (("card", 0), 1, ("key",))
    assert table.turn("car").end().asked == ("roll", 1)


def test_with_no_map_an_object_is_not_turned_twice_in_a_turn_but_a_police_card_can_be():
    table = Table(NO_MAP, rules=["calm"]).roll(4).turn("car pass pass")
    assert refusal(table.turn, "car") == "turned-twice"
    assert refusal(table.turn("boat").end().roll(1).turn, "car") is None


def test_with_no_map_and_leaps_a_dead_end_stops_the_count():
    assert Table(NO_MAP, rules=["leap"]).roll(5).turn("car").play("stop").asked == ("end", 0)


def test_a_box_with_more_cells_than_cards_has_that_many_bare_cells():
    table = Table(small_box("1abcdef", spare=1)).roll(3).play("empty")
    assert (table.view.emptied, table.match.question.cell) == (("a",), "b")
    assert refusal(table.play, "empty") == "not-now"


def test_an_own_box_holds_any_number_of_a_police_card_that_was_taught_once():
    taught = replace(small_box("1abcdef", police=1, spare=2), own=True)
    for box in (taught, replace(taught, board=None)):
        assert Table(box, rules=["calm"]).roll(3).turn("pass pass pass").asked == ("end", 0)
