from companion.games.police.rules.view import COLOURS, KINDS
from tests.games.police.town import Town

SQUARE = "a - b - w - c - v - d - z - e - door"
ROLES = {"w": "informant", "v": "informant", "door": "door cafe-yellow"}
NOTHING = (None, None)


def square(**changes):
    return Town(SQUARE, "a z", **(ROLES | changes))


def seen_by(town, seat):
    return town.match.view(seat).hideout


def on_the_last_pair():
    town = Town().hear("clue-kind").end()
    for kind, colour in (("church", "red"), ("site", "orange"), ("boat", "violet"), ("factory", "green")):
        town.hear("moved-kind").deal(kind, colour).end()
    return town


def test_p13_the_yellow_cafe_is_seen_by_the_player_at_the_informant_alone():
    town = square().drive(2, "w")
    assert seen_by(town, 0) == NOTHING
    assert town.refusal("end") == "look-first"
    town.look()
    assert seen_by(town, 0) == ("cafe", "yellow")
    assert seen_by(town, 1) == town.view.hideout == NOTHING
    assert town.view.informed == (0,)


def test_p13_driving_past_the_informant_tells_nothing():
    town = square().drive(3, "c")
    assert (town.asked, town.refusal("look")) == ("end", "not-informed")


def test_an_informed_player_can_look_again_at_any_question():
    town = square().drive(2, "w").look().end()
    question = town.view.question
    assert town.play("look", 0).view.news[0][:2] == ("looked-again", 0)
    assert town.view.question == question
    assert town.refusal("look", 1) == "not-informed"


def test_p14_fred_goes_on_the_board_once_every_player_knows_and_not_before():
    town = square().drive(2, "w").look().end()
    assert town.view.fred is None
    view = town.drive(2, "v").look().view
    assert (view.fred, view.hideout, view.informed) == ("door", ("cafe", "yellow"), (0, 1))


def test_p14_those_two_cards_are_out_for_good():
    town = Town().question_informant().question_informant().hear("moved-kind")
    assert town.refusal("kind", "cafe") == "not-now"
    assert town.play("kind", "boat").refusal("colour", "yellow") == "not-now"


def test_p15_when_fred_moves_one_new_clue_is_for_all_and_the_other_needs_the_informant():
    town = Town(players=3).question_informant().hear("moved-colour").deal("boat", "green")
    assert town.view.informed == ()
    assert seen_by(town, 0) == town.view.hideout == (None, "green")
    town.end().question_informant()
    assert (seen_by(town, 2), seen_by(town, 0)) == (("boat", "green"), (None, "green"))


def test_p16_pr7b_the_red_church_is_known_to_all_once_both_cards_are_turned_up():
    town = Town().question_informant().hear("moved-kind").deal("church", "red")
    assert town.view.hideout == ("church", None)
    town.end().hear("moved-colour")
    assert (town.view.hideout, town.view.informed) == (("church", "red"), (0, 1))


def test_p17_pr7d_with_the_last_pair_face_up_fred_stays_put():
    town = on_the_last_pair().hear("moved-colour").end()
    for card in ("moved-kind", "moved-colour"):
        town.hear(card)
        assert (town.news[-1], town.view.hideout, town.view.escapes) == (
            "fred-stays",
            ("factory", "green"),
            0,
        )
        town.end()


def test_pr5_both_of_the_informant_s_squares_serve_everyone():
    assert square().drive(2, "w").asked == square().drive(4, "v").asked == "look"


def test_pr5_an_edition_may_give_each_colour_its_own():
    roles = {"w": "informant blue", "v": "informant red"}
    assert square(**roles).drive(2, "w").asked == "end"
    assert square(**roles).drive(4, "v").asked == "look"


def test_pr6_the_informant_has_nothing_to_say_while_fred_is_on_the_board():
    town = square().drive(2, "w").look().end().drive(2, "v").look().end().drive(1, "b").end().drive(2, "w")
    assert (town.news[-1], town.asked) == ("informant-silent", "end")


def test_pr7a_if_nobody_has_seen_either_card_the_named_one_is_turned_up():
    view = Town().hear("moved-colour").view
    assert (view.hideout, view.escapes) == ((None, "yellow"), 4)


def test_pr7b_the_second_card_is_turned_up_while_nobody_has_been_told_the_pair():
    view = Town().hear("moved-kind").end().hear("moved-colour").view
    assert (view.hideout, view.informed, view.escapes) == (("cafe", "yellow"), (0, 1), 4)


def test_pr7c_with_one_clue_face_up_fred_moves_once_a_player_has_been_told_the_pair():
    town = Town().hear("moved-kind").end().question_informant().hear("moved-colour").deal("boat", "red")
    assert (town.view.hideout, town.view.informed, town.view.escapes) == ((None, "red"), (), 3)


def test_by_a_house_rule_the_second_card_is_turned_up_even_if_a_player_has_seen_it():
    view = (
        Town(options=["second-clue"]).hear("moved-kind").end().question_informant().hear("moved-colour").view
    )
    assert (view.hideout, view.informed, view.escapes) == (("cafe", "yellow"), (0, 1), 4)


def test_pr7c_fred_moves_on_if_the_named_card_is_face_up_already():
    town = Town().hear("moved-kind").end().hear("moved-kind").deal("boat", "red")
    assert (town.view.hideout, town.view.escapes) == (("boat", None), 3)


def test_pr7c_fred_leaves_the_board_and_all_knowledge_lapses():
    town = square(b="radio").drive(2, "w").look().end().drive(2, "v").look().end()
    view = town.drive(1, "b").draw("moved-kind").deal("boat", "red").view
    assert (view.fred, view.informed, seen_by(town, 0)) == (None, (), ("boat", None))


def test_pr7c_a_look_still_counts_after_that_player_has_left():
    town = Town(players=3).question_informant().play("leave", 0).hear("moved-kind")
    assert town.news[-1] == "fred-moved"


def test_a_deal_offers_every_card_so_that_it_tells_nothing_of_the_last_hideout():
    town = Town().question_informant().hear("moved-kind")
    assert town.offers("kind") == set(KINDS)
    assert town.play("kind", "boat").offers("colour") == set(COLOURS)


def test_fred_stays_makes_his_moves_into_clues():
    view = Town(options=["fred-stays"]).question_informant().hear("moved-kind").view
    assert (view.hideout, view.informed, view.escapes) == (("cafe", None), (0,), 0)
    assert "false-alarm" in [note.kind for note in view.news]
