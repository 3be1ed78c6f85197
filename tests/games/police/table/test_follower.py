from itertools import chain, islice
from random import Random

from companion.engine.events import Event
from companion.games.inputs import BoardSeen
from companion.games.parts import Reaction
from companion.games.police.game import GAME
from tests.games.police.playing import setup_for, steps
from tests.games.police.town import Town

STREET = "r - a - b - c - d - e - n - g - p - z"
ROLES = {"r": "radio", "n": "number 1", "p": "depot"}
RED, BLUE, BLOCK = "car-red", "car-blue", "roadblock"


class Camera:
    """The pieces on a town's real board, starting in order."""

    def __init__(self, town):
        self.town = town
        self.follower = GAME.follower(town.setup)
        in_order = GAME.tabletop(town.setup, Random(0), ()).layout(town.view)
        self.cells = dict.fromkeys(town.setup.edition.board.cells, "empty") | in_order
        self.sees()

    def sees(self, **changes):
        self.cells |= changes
        return self.follower.see(BoardSeen(dict(self.cells), 0), self.town.view)

    def end_turn(self):
        return self.follower.finish(self.town.view)


def watching(streets=STREET, cars="a z", **given):
    town = Town(streets, cars, **ROLES).given(**given)
    return town, Camera(town)


def said(reaction):
    assert reaction.event is None
    return [(note.kind, note.details["cell"]) for note in reaction.remarks]


def test_a_car_set_down_on_a_legal_square_is_the_move():
    town, camera = watching()
    town.roll(3)
    assert camera.sees(a="empty", d=RED) == Reaction(Event("move", "d"))


def test_a_child_can_count_by_setting_the_car_down_on_each_square():
    town, camera = watching()
    town.roll(3)
    assert camera.sees(a="empty", b=RED) == camera.sees(b="empty", c=RED) == Reaction()
    assert camera.sees(c="empty", d=RED).event == Event("move", "d")


def test_a_legal_square_on_the_way_to_another_waits_for_end_turn():
    town, camera = watching("r - a - b - c - d, b - x - z", roadblocks=("x",))
    assert town.roll(3).stops == {"r", "b", "d"}
    assert camera.sees(a="empty", b=RED) == Reaction()
    assert camera.end_turn().event == Event("move", "b")


def test_an_illegal_move_is_told_why_and_where_the_car_may_go():
    town, camera = watching()
    town.roll(3)
    reaction = camera.sees(a="empty", e=RED)
    assert said(reaction) == [("too-far", "e"), ("may-go", "d")]
    assert set(reaction.remarks[1].details["cells"].split(",")) == {"r", "d"}


def test_end_turn_with_the_car_short_of_its_count_or_unmoved_is_no_move():
    town, camera = watching()
    town.roll(3)
    camera.sees()
    assert said(camera.end_turn())[0] == ("must-move", "a")
    camera.sees(a="empty", c=RED)
    assert said(camera.end_turn())[0] == ("too-near", "c")


def test_hidden_is_never_a_move_and_never_a_remark():
    town, camera = watching(roadblocks=("g",))
    town.roll(1)
    assert camera.sees(**dict.fromkeys(camera.cells)) == Reaction()
    assert camera.end_turn() == Reaction(ask=True)


def test_a_car_seen_on_two_squares_is_no_move():
    town, camera = watching()
    town.roll(3)
    assert camera.sees(d=RED) == Reaction()


def test_another_player_s_car_is_no_move():
    town, camera = watching()
    town.roll(3)
    assert said(camera.sees(z="empty", d=BLUE)) == [("car-astray", "z")]


def test_a_car_pushed_before_the_roll_is_told_to_wait():
    _town, camera = watching()
    assert said(camera.sees(a="empty", c=RED)) == [("roll-first", "a")]


def test_a_roadblock_set_down_before_the_roll_is_placed():
    town, camera = watching(holding=(0,))
    town.play(*camera.sees(d=BLOCK).event)
    town.play(*camera.sees().event)
    assert (town.view.roadblocks, camera.sees()) == (("d",), Reaction())


def test_a_roadblock_on_a_white_square_or_from_nobody_s_hand_is_not():
    assert said(watching(holding=(0,))[1].sees(n=BLOCK)) == [("grey-squares-only", "n")]
    assert said(watching()[1].sees(d=BLOCK)) == [("roadblock-extra", "d")]


def test_a_roadblock_may_wait_on_its_depot_s_square():
    assert watching()[1].sees(p=BLOCK) == Reaction()


def test_a_roadblock_that_was_pushed_along_is_not_a_new_one():
    _town, camera = watching(holding=(0,), roadblocks=("d",))
    assert said(camera.sees(d="empty", e=BLOCK)) == [("roadblock-missing", "d"), ("roadblock-extra", "e")]


def test_a_recalled_roadblock_left_lying_is_not_placed_by_the_next_player():
    town, camera = watching(holding=(1,), roadblocks=("d",), depots={"p": 0})
    town.roll(1).play(*camera.sees(a="empty", r=RED).event).draw("recall").end()
    assert said(camera.sees()) == [("roadblock-extra", "d")]
    camera.sees(d="empty")
    assert camera.sees(d=BLOCK).event == Event("block")


def test_a_car_pushed_back_in_a_closed_street_reverses():
    _town, camera = watching("r - j > b > a > d > z - r", roadblocks=("d",))
    assert camera.sees(a="empty", b=RED).event == Event("reverse", "b")


def test_driving_off_after_a_miss_keeps_the_reinforcements():
    town = Town(STREET, "a z", c="door cafe-yellow", **ROLES).given(informed=[0], backups=(("backup-1",), ()))
    camera = Camera(town.drive(2, "c").play("call", 6).roll(2))
    assert camera.sees() == Reaction()
    town.play(*camera.sees(c="empty", e=RED).event)
    assert (camera.sees().event, town.view.backups[0]) == (Event("move", "e"), ("backup-1",))


def test_a_radio_order_is_remarked_on_until_the_car_is_there():
    town, camera = watching()
    town.roll(1).play(*camera.sees(a="empty", r=RED).event).draw("go-1")
    assert said(camera.sees()) == [("car-astray", "n")]
    assert camera.sees(r="empty", n=RED) == Reaction()


def test_the_square_chosen_after_an_order_is_seen():
    town, camera = watching()
    town.given(cars=("a", "n")).drive(1, "r").draw("go-1")
    assert camera.sees(a="empty", z="empty", n=BLUE, r=RED) == Reaction()
    assert said(camera.sees(r="empty", b=RED))[0] == ("not-sent-there", "b")
    assert camera.sees(b="empty", g=RED).event == Event("send", "g")


def test_an_undone_move_is_not_made_again_by_the_car_that_still_stands_there():
    town, camera = watching()
    town.roll(3).play(*camera.sees(a="empty", d=RED).event)
    town.match.undo()
    camera.follower.reset()
    assert said(camera.sees()) == [("car-astray", "a")]
    camera.sees(d="empty")
    assert camera.sees(d=RED).event == Event("move", "d")


def test_missing_and_spare_cars_are_remarked_on():
    _town, camera = watching()
    assert said(camera.sees(z="empty", c="car-pink")) == [("car-astray", "z"), ("car-extra", "c")]


def test_every_move_of_a_real_game_is_followed_with_no_remark():
    setup = setup_for(4)
    follower, table = GAME.follower(setup), GAME.tabletop(setup, Random(0), ())
    empty, followed, before = dict.fromkeys(setup.edition.board.cells, "empty"), set(), None
    for match in islice(chain(*(steps(setup, ["random"] * 4, seed) for seed in range(9))), 4000):
        view = match.view()
        cells = empty | table.layout(view)
        event = match._entries[-1].event if len(match) else None
        if event and event.kind in ("move", "send", "place", "reverse"):
            assert (follower.see(BoardSeen(cells, 0), before).event or follower.finish(before).event) == event
            followed.add(event.kind)
        assert follower.see(BoardSeen(cells, 0), view) == Reaction()
        before = view
    assert followed >= {"move", "place"}
