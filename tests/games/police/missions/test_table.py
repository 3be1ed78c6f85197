"""A mission at a real table: what the camera's readings become, and what the family hears."""

from itertools import count

import pytest

from companion.engine.events import END, ROLL, Event
from companion.games.inputs import BoardSeen
from companion.games.police.table.tabletop import layout
from companion.play.presses import PressGuard
from companion.play.referee import Referee
from tests.games.police.missions.hunts import CITY, DOOR, GAME, Hunt, setup_for


def board(hunt, **moved):
    """The table in order, but for the pieces named, which stand on other squares."""
    lying = {
        square: thing
        for square, thing in layout(hunt.setup.players, hunt.view).items()
        if thing.removeprefix("car-") not in moved
    }
    lying |= {
        DOOR.get(square, square): name if name == "roadblock" else f"car-{name}"
        for name, square in moved.items()
    }
    return BoardSeen(dict.fromkeys(CITY.board.cells, "empty") | lying, 0)


def following(hunt):
    follower = GAME.follower(hunt.setup)
    follower.see(board(hunt), hunt.view)
    return follower


def test_a_car_set_down_at_a_door_on_its_way_knocks_only_when_the_button_says_so():
    hunt = Hunt(1, "church-red").play(ROLL, 4)
    follower = following(hunt)
    assert follower.see(board(hunt, red="church-red"), hunt.view).event is None
    assert follower.finish(hunt.view).event == Event("move", DOOR["church-red"])


def test_the_press_that_knocks_leaves_the_turn_open_so_that_the_answer_is_heard():
    hunt, seconds = Hunt(1, "church-green").play(ROLL, 4), count(step=5)
    referee = Referee(GAME, hunt.setup, hunt.match, PressGuard(lambda: next(seconds)))
    referee.board_seen(board(hunt))
    referee.board_seen(board(hunt, red="church-red"))
    referee.press("end")
    assert (referee.news[-1].note.kind, referee.view.turns, referee.count("camera")) == ("nobody", 1, 1)
    referee.press("end")
    assert referee.view.turns == 2


def test_a_car_that_has_driven_its_whole_roll_needs_no_button():
    hunt = Hunt(1, "church-red").play(ROLL, 1)
    assert following(hunt).see(board(hunt, red="church-red"), hunt.view).event == Event("move", "c005")


def test_a_car_on_guard_stays_put_when_the_button_is_pressed():
    hunt = Hunt(3, "factory-yellow", cars=["c085", "c060"]).drive("c086").end().play(ROLL, 4)
    follower = following(hunt)
    assert follower.see(board(hunt), hunt.view).event is None
    assert follower.finish(hunt.view).event == Event("move", "c060")


def test_a_car_can_be_counted_along_past_the_roadblock():
    hunt = (
        Hunt(4, "church-red", cars=["c079", "c008"]).play("block").play("place", "c006").end().play(ROLL, 5)
    )
    follower = following(hunt)
    assert follower.see(board(hunt, blue="c004"), hunt.view) == (None, (), False, ())
    assert follower.see(board(hunt, blue="c003"), hunt.view).event == Event("move", "c003")


@pytest.mark.parametrize(
    ("square", "event", "remarks"), [("c006", Event("place", "c006"), []), ("c097", None, ["no-use-there"])]
)
def test_a_roadblock_put_down_before_the_roll_is_placed_if_it_can_be_of_use(square, event, remarks):
    hunt = Hunt(4, "church-red")
    follower, seen = following(hunt), board(hunt, roadblock=square)
    hunt.play(*follower.see(seen, hunt.view).event)
    reaction = follower.see(seen, hunt.view)
    assert (reaction.event, [remark.kind for remark in reaction.remarks]) == (event, remarks)


def test_a_roadblock_that_was_left_on_the_street_is_not_placed_again():
    hunt = Hunt(4, "church-red", cars=["c079", "c008"]).play("block").play("place", "c006").end()
    follower = following(hunt.drive("church-red"))
    hunt.play(*END).hide("cafe-green")
    reaction = follower.see(board(hunt, roadblock="c006"), hunt.view)
    assert (reaction.event, [remark.kind for remark in reaction.remarks]) == (None, ["roadblock-extra"])


def test_only_the_scooter_mission_asks_for_a_roadblock():
    def pictures(mission):
        setup = setup_for(mission, 2)
        return [step.phrase.picture for step in GAME.chores(setup, art, GAME.rules(setup).start().table)]

    art = GAME.art(CITY, "en")
    assert pictures(4) == [*pictures(3), "city-roadblock"]
    assert "city-roadblock" not in pictures(3)
