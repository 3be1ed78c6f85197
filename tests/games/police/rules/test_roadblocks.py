from tests.games.police.town import Town

STREET = "a - r - b - c - d - e - f - g - h"
ROLES = {"r": "radio", "g": "depot"}
ONE_WAY = "r - j > a > b > c > d > k - r, r - z"


def street(cars="a h", **roles):
    return Town(STREET, cars, **(ROLES | roles))


def one_way(cars="b z"):
    return Town(f"{ONE_WAY}, z - y", cars, r="radio", y="depot")


def test_p12_a_car_that_stops_at_a_depot_may_take_a_roadblock():
    view = street("f a").drive(1, "g").play("take").view
    assert (view.holding, view.depots) == ((0,), {"g": 1})


def test_p12_it_may_also_leave_it():
    view = street("f a").drive(1, "g").end().view
    assert (view.holding, view.depots, view.mover) == ((), {"g": 2}, 1)


def test_p12_a_player_holds_one_at_most():
    assert street("f a").given(holding=(0,)).drive(1, "g").refusal("take") == "one-roadblock"


def test_p12_an_empty_depot_has_none_to_give():
    town = street("f a").given(depots={"g": 0}).drive(1, "g")
    assert (town.news, town.asked) == (["drove", "depot-empty"], "end")


def test_p18_a_roadblock_is_placed_instead_of_moving():
    town = street().given(holding=(0,)).play("block").play("place", "d")
    assert (town.view.roadblocks, town.view.holding, town.view.cars[0]) == (("d",), (), "a")
    assert town.asked == "end"


def test_p18_it_goes_on_a_grey_or_a_radio_square_never_on_a_white_or_coloured_one():
    town = street(b="door cafe-red", c="number 1", d="informant").given(holding=(0,), cars=("e", "h"))
    assert town.play("block").offers("place") == {"r", "f"}
    assert {town.refusal("place", square) for square in "abcdg"} == {"grey-squares-only"}


def test_p18_a_player_with_no_roadblock_cannot_place_one():
    assert street().refusal("block") == "no-roadblock"


def test_a_player_can_think_better_of_placing_it():
    town = street().given(holding=(0,)).play("block").play("back")
    assert (town.asked, town.view.holding) == ("roll", (0,))


def test_p19_nobody_crosses_a_roadblock():
    assert street().given(roadblocks=("d",)).roll(6).view.routes == {"c": (("a", "r", "b", "c"), False)}


def test_p20_a_car_shut_in_a_one_way_street_reverses_one_square_at_a_time():
    town = one_way("c z").given(roadblocks=("d",))
    assert "shut-in" in town.news
    assert town.refusal("reverse", "a") == "one-square-back"
    town.play("reverse", "b").end().drive(1, "y").end()
    assert town.play("reverse", "a").view.cars[0] == "a"


def test_p21_roadblocks_stay_until_a_radio_card_recalls_them():
    town = street().given(roadblocks=("d",), depots={"g": 1})
    town.drive(2, "b").end().drive(2, "f").end().drive(1, "r")
    assert town.view.roadblocks == ("d",)
    view = town.draw("recall").view
    assert (view.roadblocks, view.depots) == ((), {"g": 2})


def test_p5_a_recall_puts_two_at_most_in_a_depot():
    town = street(f="depot").given(roadblocks=("c", "d"), depots={"f": 2, "g": 0})
    assert town.drive(1, "r").draw("recall").view.depots == {"f": 2, "g": 2}


def test_pr9_a_roadblock_is_placed_before_rolling():
    assert street().given(holding=(0,)).roll(2).refusal("block") == "already-rolled"


def test_pr9_it_needs_a_square_with_no_car_and_no_roadblock():
    town = street().given(holding=(0,), roadblocks=("d",), cars=("a", "e")).play("block")
    assert town.refusal("place", "d") == "already-blocked"
    assert town.refusal("place", "e") == "square-taken"


def test_pr9_a_recall_leaves_a_roadblock_in_its_holder_s_hand():
    town = street().given(holding=(1,), roadblocks=("d",), depots={"g": 0}).drive(1, "r").draw("recall")
    assert (town.view.holding, town.view.depots) == ((1,), {"g": 1})


def test_pr10_reversing_replaces_the_roll():
    assert one_way().given(roadblocks=("d",)).play("reverse", "a").asked == "end"
    assert one_way().given(roadblocks=("d",)).roll(1).refusal("reverse", "a") == "already-rolled"


def test_pr10_it_is_open_from_behind_a_queue():
    assert one_way("b c").given(roadblocks=("d",)).offers("reverse") == {"a"}


def test_pr10_it_needs_a_free_square_behind():
    assert one_way("b a").given(roadblocks=("d",)).refusal("reverse", "a") == "square-taken"


def test_pr10_it_is_not_open_without_a_roadblock_ahead_or_on_a_two_way_street():
    assert one_way("b c").refusal("reverse", "a") == "not-shut-in"
    assert one_way("c z").given(roadblocks=("a",)).refusal("reverse", "b") == "not-shut-in"
    assert street("c h").given(roadblocks=("d",)).refusal("reverse", "b") == "not-shut-in"


def test_pr10_it_is_not_open_while_a_side_street_leads_out():
    town = Town(f"{ONE_WAY}, c > x > k", "b z", r="radio").given(roadblocks=("d",))
    assert town.offers("reverse") == set()


def test_pr4_reversing_triggers_a_radio_square_but_is_no_exact_count():
    for role, asked in (("radio", "radio"), ("informant", "end")):
        town = Town(ONE_WAY, "b z", r="radio", a=role).given(roadblocks=("d",))
        assert town.play("reverse", "a").asked == asked


def test_pr11_roadblocks_go_back_when_no_car_can_reach_a_radio_square():
    town = street("e h").given(holding=(0,), depots={"g": 1}).play("block").play("place", "c").end()
    assert "unjammed" in town.news
    assert (town.view.roadblocks, town.view.depots) == ((), {"g": 2})


def test_pr11_they_stay_while_one_car_can_even_in_reverse():
    assert street().given(roadblocks=("c",)).view.roadblocks == ("c",)
    assert one_way("b c").given(roadblocks=("d",)).view.roadblocks == ("d",)


def test_pr11_a_radio_square_under_a_car_that_can_never_move_is_out_of_reach():
    town = Town("j > a > b > r > d > j, j - x - y", "b x", r="radio", y="depot")
    assert (
        town.given(
            cars=(
                "b",
                "r",
            ),
            roadblocks=("a", "d"),
            depots={"y": 0},
        ).view.roadblocks
        == ()
    )


def test_no_roadblocks_leaves_the_depots_empty():
    town = Town(STREET, "f a", options=["no-roadblocks"], **ROLES).drive(1, "g")
    assert (town.view.depots, town.news, town.asked) == ({"g": 0}, ["drove"], "end")
