import pytest

from companion.engine.edition import Card
from tests.games.police.town import CARDS, Town

STREET = "a - r - b - c - n - d - s - e - w - f - p - g - t - z"
ROLES = {"r": "radio", "s": "radio", "t": "radio", "n": "number 3", "w": "informant", "p": "depot"}


def on_the_radio(cars="a z", **changes):
    return Town(STREET, cars, **(ROLES | changes)).drive(1, "r")


def drawn_by_the_app(town, count):
    cards = []
    for _ in range(count):
        town.roll(1).play("stop", "radio").match.draw()
        cards.append(town.view.card)
        town.end()
    return cards


def test_p10_landing_on_a_radio_square_draws_a_card_that_is_obeyed_at_once():
    town = on_the_radio()
    assert (town.match.chance_source, town.refusal("end")) == ("radio", "draw-first")
    assert town.draw("go-3").view.cars[0] == "n"


def test_p10_driving_over_a_radio_square_draws_nothing():
    assert Town(STREET, "a z", **ROLES).drive(2, "b").asked == "end"


def test_p10_a_card_that_sends_the_car_to_another_radio_square_draws_again():
    town = on_the_radio().draw("go-radio")
    assert (town.view.cars[0], town.asked) == ("s", "radio")


@pytest.mark.parametrize(("card", "seen"), [("clue-kind", ("cafe", None)), ("clue-colour", (None, "yellow"))])
def test_p11_a_card_gives_everyone_a_clue(card, seen):
    assert on_the_radio().draw(card).view.hideout == seen


def test_a_clue_that_is_face_up_already_changes_nothing():
    town = Town().hear("clue-kind").end().hear("clue-kind")
    assert (town.news[-1], town.view.hideout) == ("old-clue", ("cafe", None))


@pytest.mark.parametrize(
    ("card", "square", "asked"),
    [("go-start", "a", "end"), ("go-depot", "p", "depot"), ("go-cafe-yellow", "c", "end")],
)
def test_p11_a_card_sends_the_car_somewhere(card, square, asked):
    town = on_the_radio(c="door cafe-yellow").draw(card)
    assert (town.view.cars[0], town.asked) == (square, asked)


def test_p11_a_card_grants_another_turn():
    view = on_the_radio().draw("again").view
    assert (view.mover, view.turns, view.question.kind) == (0, 2, "roll")


def test_p11_the_player_keeps_reinforcements_and_nobody_can_draw_them():
    town = Town().hear("backup-2")
    assert (town.view.backups, town.view.under) == ((("backup-2",), ()), ())
    assert town.end().roll(1).play("stop", "radio").refusal("radio", "backup-2") == "card-is-held"


def test_a_card_from_another_game_is_refused():
    assert on_the_radio().refusal("radio", "teapot") == "no-such-card"


def test_a_card_makes_the_player_miss_one_turn():
    town = Town().hear("wait").end().roll(1).end()
    assert (town.news, town.view.mover) == (["waits", "turn"], 1)
    assert town.roll(1).end().view.mover == 0


def test_a_tip_tells_the_hideout_without_moving_the_car():
    view = on_the_radio().draw("tip").look().view
    assert (view.informed, view.cars[0]) == ((0,), "r")


def test_pr3_a_car_sent_to_a_taken_square_goes_to_the_nearest_free_one_and_the_player_breaks_a_tie():
    town = Town(STREET, "a z", **ROLES).given(cars=("a", "n")).drive(1, "r").draw("go-3")
    assert town.offers("send") == {"c", "d"}
    assert town.refusal("send", "b") == "not-sent-there"
    assert (town.play("send", "d").view.cars[0], town.news) == ("d", ["sent-behind"])


def test_pr3_that_square_has_to_lead_to_the_taken_one():
    town = Town("a - r - b > c > m > n > d > a", "a b d", r="radio", n="number 3")
    assert town.given(cars=("a", "n", "m")).drive(1, "r").draw("go-3").view.cars[0] == "c"


def test_pr3_a_roadblock_takes_a_square_too():
    town = Town(STREET, "a z", **ROLES).given(roadblocks=("s",)).drive(1, "r").draw("go-radio")
    assert town.offers("send") == {"d", "e"}


def test_pr4_being_sent_is_no_exact_count():
    town = Town(STREET, "a z", c="door cafe-yellow", **ROLES).given(informed=[0])
    assert town.drive(1, "r").draw("go-cafe-yellow").asked == "end"


def test_pr4_unless_the_card_says_question_the_informant():
    town = on_the_radio().draw("question")
    assert (town.view.cars[0], town.asked) == ("w", "look")


def test_pr8_an_order_ignores_roadblocks_and_one_way_streets():
    town = Town("n > x > a - r, z", "a z", r="radio", n="number 3").given(roadblocks=("x",))
    assert town.drive(1, "r").draw("go-3").view.cars[0] == "n"


def test_pr8_an_obeyed_card_goes_under_the_deck():
    town = Town(cards={name: Card(effect="nothing") for name in "abcde"})
    cards = drawn_by_the_app(town, 12)
    assert sorted(cards[:5]) == list("abcde")
    assert cards[5:] == cards[:7]


def test_each_copy_of_a_card_is_drawn_once_and_has_the_same_odds():
    cards = {"common": Card(effect="nothing", copies=4), "rare": Card(effect="nothing")}
    firsts = []
    for seed in range(200):
        town = Town(cards=cards)
        town.match._seed = seed
        drawn = drawn_by_the_app(town, 5)
        assert drawn.count("rare") == 1
        firsts.append(drawn[0])
    assert 25 <= firsts.count("rare") <= 55


def test_a_real_deck_may_give_any_card_that_nobody_holds():
    town = Town().hear("nothing").end().hear("nothing")
    assert town.view.under == ("nothing",)


def test_the_radio_is_silent_once_the_players_hold_every_card():
    town = Town(cards={"backup-1": CARDS["backup-1"]}).hear("backup-1").end().roll(1).play("stop", "radio")
    assert (town.news, town.asked) == (["radio-silent"], "end")
