import pytest

from tests.games.police.town import Town

LONG = "a - b - c - d - e - f - g - h, z"
ONE_WAY = "a > b > c > d > e > f > g > h > a"


def test_p7_a_car_moves_by_the_die_either_way_along_a_two_way_street():
    town = Town(LONG, "d z").roll(2)
    assert town.view.routes == {"b": (("d", "c", "b"), True), "f": (("d", "e", "f"), True)}
    assert town.play("move", "f").view.cars[0] == "f"


def test_p7_a_car_follows_the_arrows_of_a_one_way_street():
    assert Town(f"{ONE_WAY}, z", "d z").roll(2).stops == {"f"}


def test_p8_a_car_that_would_land_on_another_stops_just_behind():
    assert Town(LONG, "a d").roll(3).view.routes == {"c": (("a", "b", "c"), False)}


def test_p9_cars_overtake_on_a_two_way_street():
    assert Town(LONG, "a c").roll(4).stops == {"e"}


def test_p9_cars_follow_each_other_on_a_one_way_street():
    assert Town(ONE_WAY, "a c").roll(4).stops == {"b"}


def test_p9_a_car_at_a_junction_can_be_passed_into_the_two_way_street_only():
    assert Town("a > b > c > d > e, c - x - y", "a c").roll(3).stops == {"b", "x"}


def test_pr2_the_player_chooses_the_route_at_a_fork():
    assert Town("a - b - c - d, b - x - y, z", "a z").roll(3).stops == {"d", "y"}


def test_pr2_there_is_no_u_turn_and_no_square_twice():
    assert Town(LONG, "a z").roll(4).stops == {"e"}
    assert "a" not in Town("a - b - c - d - a, z", "a z").roll(4).stops


def test_pr2_a_route_may_run_into_a_dead_end_and_stop_short():
    assert Town(LONG, "c z").roll(4).view.routes == {
        "a": (("c", "b", "a"), False),
        "g": (("c", "d", "e", "f", "g"), True),
    }


def test_pr2_moving_is_compulsory():
    town = Town(LONG, "d e").roll(1)
    assert town.stops == {"c"}
    assert town.refusal("end") == town.refusal("move", "d") == "must-move"


def test_pr2_with_no_move_at_all_the_turn_passes():
    town = Town(ONE_WAY, "a b").roll(5)
    assert (town.news, town.asked) == (["rolled", "no-move"], "end")
    assert town.end().view.mover == 1


def test_pr3_a_car_stops_further_back_when_the_square_behind_is_taken_too():
    assert Town(LONG, "a d c").roll(3).stops == {"b"}


def test_pr3_if_need_be_a_car_stays_where_it_started():
    town = Town(LONG, "a b c").roll(2)
    assert (town.view.cars[0], town.asked) == ("a", "end")


def test_pr4_stopping_short_is_no_exact_count():
    assert Town(LONG, "a d", c="informant").drive(3, "c").asked == "end"
    assert Town(LONG, "a d", c="door cafe-yellow").given(informed=[0]).drive(3, "c").asked == "end"


def test_pr4_a_square_reached_both_ways_counts_as_exact():
    town = Town("a - b - c, a - x - y - b, z", "a c", b="informant")
    assert town.drive(3, "b").asked == "look"


@pytest.mark.parametrize("role", ["radio", "depot"])
def test_pr4_a_car_that_stops_short_still_triggers_its_square(role):
    assert Town(LONG, "a d", c=role).drive(3, "c").asked == role


def test_pr4_a_car_that_cannot_move_triggers_nothing():
    town = Town(ONE_WAY, "a c", b="radio").given(cars=("b", "c"))
    assert town.roll(2).asked == "end"


@pytest.mark.parametrize(
    ("square", "reason"),
    [
        ("n3", "too-far"),
        ("n1", "too-near"),
        ("w2", "one-way"),
        ("w1", "one-way"),
        ("s2", "roadblock"),
        ("s1", "roadblock"),
        ("e1", "square-taken"),
        ("e2", "car-in-the-way"),
        ("nowhere", "not-now"),
    ],
)
def test_an_illegal_move_is_refused_with_a_reason_for_a_child(square, reason):
    town = Town("o - n1 - n2 - n3, w2 > w1 > o, o - s1 - s2, o > e1 > e2", "o e1", n3="radio")
    assert town.given(roadblocks=("s1",)).roll(2).refusal("move", square) == reason


def test_a_car_cannot_move_before_its_roll_or_roll_twice():
    town = Town(LONG, "a z")
    assert town.refusal("move", "b") == "roll-first"
    assert town.roll(1).refusal("roll", 6) == "already-rolled"


def test_easy_stop_lets_a_car_halt_at_the_informant_or_any_door_on_its_way():
    roles = {"b": "door boat-red", "c": "informant", "d": "door cafe-yellow"}
    town = Town(LONG, "a z", options=["easy-stop"], **roles)
    assert town.roll(5).stops == {"c", "f"}
    assert town.play("move", "c").asked == "look"
    assert Town(LONG, "a z", options=["short"], **roles).given(informed=[0]).roll(5).stops == {"b", "d", "f"}
