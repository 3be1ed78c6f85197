from tests.games.police.town import Town


def at_a_door(kind, colour):
    town = Town().given(informed=[0]).roll(3).play("stop", "door")
    return town.play("door-kind", kind).play("door-colour", colour)


def test_a_plain_turn_is_roll_and_end():
    assert Town().roll(3).end().view.mover == 1


def test_only_the_stops_that_matter_are_offered():
    assert Town().roll(3).offers("stop") == {"radio", "depot", "informant"}
    assert Town().given(informed=[0], holding=(0,)).roll(3).offers("stop") == {"radio", "door"}
    assert Town().given(depots={"": 0}).roll(3).offers("stop") == {"radio", "informant"}


def test_roadblocks_are_counted():
    town = Town().roll(3).play("stop", "depot").play("take").end().roll(1).end()
    assert (town.view.depots, town.view.holding) == ({"": 1}, (0,))
    assert len(town.play("block").view.roadblocks) == 1
    view = town.end().hear("recall").view
    assert (view.depots, view.roadblocks) == ({"": 2}, ())


def test_reversing_is_offered_only_while_a_roadblock_is_out_and_is_no_exact_count():
    assert Town().offers("reverse") == set()
    assert Town().given(roadblocks=("",)).play("reverse").offers("stop") == {"radio", "depot"}


def test_the_player_names_the_door_and_the_app_knows_whether_fred_is_behind_it():
    assert at_a_door("cafe", "red").play("call", 2).news == ["nobody-here"]
    assert at_a_door("cafe", "yellow").play("call", 2).roll(2).view.winner == 0


def test_after_a_miss_there_is_no_second_door():
    assert at_a_door("cafe", "yellow").play("call", 2).roll(3).offers("stop") == {"radio", "depot"}


def test_the_door_needs_no_name_once_fred_is_on_the_board():
    town = Town().question_informant().question_informant().roll(3).play("stop", "door")
    assert town.play("call", 2).roll(2).view.winner == 0


def test_a_radio_order_names_the_place_and_what_is_there_follows():
    assert Town().hear("go-2").view.news[-1].details == {"cell": None, "place": "number-2"}
    asked = [Town().hear(card).asked for card in ("go-2", "go-radio", "go-depot", "question")]
    assert asked == ["end", "radio", "depot", "look"]
