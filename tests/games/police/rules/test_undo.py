import pytest

from companion.engine.errors import Refused
from companion.engine.rules import Undo
from tests.games.police.town import CARDS, Town

STREET = "r - a - s - fred - w - b - c - d - e - f - g - z"
ROLES = {"r": "radio", "s": "radio", "w": "informant", "fred": "door cafe-yellow"}


def street(**changes):
    return Town(STREET, "a z", **(ROLES | changes))


def test_a_move_can_be_taken_back_and_the_roll_comes_again():
    town = street()
    town.match.draw()
    die = town.view.die
    town.play("move", min(town.stops))
    assert town.match.undo_guard(2) is Undo.FREE
    town.match.undo(2)
    assert town.refusal("roll", die % 6 + 1) == "same-again"
    town.match.draw()
    assert town.view.die == die


def test_another_radio_square_gives_the_same_card():
    town = street(cards=dict.fromkeys("abcdefghijklmnop", CARDS["nothing"])).drive(1, "r")
    town.match.draw()
    card = town.view.card
    town.match.undo(2)
    town.play("move", "s").match.draw()
    assert town.view.card == card


def test_the_app_s_roll_cannot_be_traded_for_placing_a_roadblock():
    town = street().given(holding=(0,))
    town.match.draw()
    assert town.match.undo_guard(1) is Undo.NEVER


def test_undoing_a_look_asks_first():
    town = street().drive(3, "w")
    assert town.match.undo_guard(1) is Undo.FREE
    assert town.look().match.undo_guard(1) is Undo.ASK
    assert town.end().play("look", 0).match.undo_guard(1) is Undo.ASK


def test_undoing_a_clue_or_a_tried_door_asks_first():
    assert street().drive(1, "r").draw("clue-kind").match.undo_guard(1) is Undo.ASK
    assert Town().question_informant().hear("moved-kind").deal("boat", "red").match.undo_guard(1) is Undo.ASK
    assert street().given(informed=[0]).drive(2, "fred").play("call", 1).match.undo_guard(1) is Undo.ASK


def test_the_app_s_arrest_roll_is_never_undone_but_a_mistyped_real_one_is():
    town = street().given(informed=[0]).drive(2, "fred").play("call", 1)
    town.roll(2).match.undo()
    town.match.draw()
    with pytest.raises(Refused, match="no-undo"):
        town.match.undo()


def test_a_roll_seen_on_the_road_tells_nothing_of_the_arrest_roll():
    same = 0
    for seed in range(60):
        town = street().given(informed=[0])
        town.match._seed = seed
        town.drive(2, "fred").end().drive(1, "g").end().match.draw()
        foreseen = town.view.die
        town.match.undo(5)
        town.play("call", foreseen).match.draw()
        same += town.view.die == foreseen
    assert same < 20
