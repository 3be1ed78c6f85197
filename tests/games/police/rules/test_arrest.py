from companion.engine.events import Note
from companion.games.police.game import GAME
from tests.games.police.town import Town

STREET = "a - b - fred - r - other - p - c - d - z"
ROLES = {"fred": "door cafe-yellow", "other": "door cafe-red", "r": "radio", "p": "depot"}


def informed(backups=(), **changes):
    return Town(STREET, "a z", **(ROLES | changes)).given(informed=[0], backups=(backups, ()))


def at_the_door(backups=(), **changes):
    return informed(backups, **changes).drive(2, "fred")


def test_p22_the_called_number_arrests_fred_and_wins():
    town = at_the_door()
    assert town.offers("call") == {1, 2, 3, 4, 5, 6}
    view = town.play("call", 4).roll(4).view
    assert (view.winner, view.question, view.hideout) == (0, None, ("cafe", "yellow"))
    assert town.refusal("roll", 1) == "not-now"


def test_p22_driving_past_the_door_is_no_arrest():
    assert informed().drive(6, "c").asked == "end"


def test_p23_after_a_miss_the_car_moves_by_that_roll():
    town = at_the_door().play("call", 1).roll(4)
    assert (town.view.winner, town.stops) == (None, {"a", "c"})


def test_p23_it_must_land_by_exact_count_again_on_a_later_turn():
    town = at_the_door().play("call", 1).roll(4).play("move", "c").end().drive(1, "d").end()
    assert town.drive(4, "fred").play("call", 2).roll(2).view.winner == 0


def test_p24_reinforcements_give_as_many_more_rolls_as_they_say():
    town = at_the_door(("backup-2",)).play("call", 1).roll(2).play("backup", "backup-2")
    town.play("call", 1).roll(2)
    assert town.asked == "call"
    assert town.play("call", 1).roll(2).asked == "move"


def test_p24_several_can_be_played_and_used_cards_go_under_the_deck():
    town = at_the_door(("backup-1", "backup-2")).play("call", 1).roll(2)
    town.play("backup", "backup-1").play("call", 1).roll(2).play("backup", "backup-2")
    assert (town.view.backups[0], town.view.under) == ((), ("backup-1", "backup-2"))
    assert town.play("call", 5).roll(5).view.winner == 0


def test_p24_a_player_may_keep_them_and_cannot_play_another_s():
    town = at_the_door(("backup-1",)).play("call", 1).roll(2)
    assert town.refusal("backup", "backup-2") == "not-your-backup"
    assert (town.play("drive").asked, town.view.backups[0]) == ("move", ("backup-1",))


def test_pr12_an_informed_player_is_offered_an_arrest_at_any_door():
    town = informed().drive(4, "other")
    assert town.view.question.answers == at_the_door().view.question.answers
    assert (town.play("call", 3).news, town.asked) == (["nobody-here"], "end")


def test_pr12_a_player_who_does_not_know_the_hideout_is_offered_none():
    town = Town(STREET, "a z", **ROLES).drive(2, "fred")
    assert (town.asked, town.refusal("call", 1)) == ("end", "not-informed")


def test_a_player_may_pass_a_door_without_trying_it():
    assert at_the_door().end().view.mover == 1


def test_pr13_each_roll_has_its_own_call_and_the_last_miss_is_the_one_moved():
    town = at_the_door(("backup-1",)).play("call", 4).roll(1).play("backup", "backup-1")
    town.play("call", 6).roll(4)
    assert (town.view.winner, town.stops) == (None, {"a", "c"})


def test_pr13_that_move_triggers_radio_squares_and_depots_but_no_second_arrest():
    asked = [
        at_the_door().play("call", 6).drive(die, square).asked
        for die, square in ((1, "r"), (3, "p"), (2, "other"))
    ]
    assert asked == ["radio", "depot", "end"]


def test_pr14_watching_a_failed_arrest_is_not_knowing_the_hideout():
    town = at_the_door().play("call", 6).drive(1, "b").end()
    assert (town.view.informed, town.match.view(1).hideout) == ((0,), (None, None))
    assert town.drive(6, "fred").asked == "end"


def test_watching_counts_shows_fred_to_all_after_a_miss():
    view = at_the_door(options=["watching-counts"]).play("call", 6).roll(1).view
    assert (view.informed, view.fred) == ((0, 1), "fred")


def test_three_calls_gives_three_rolls_for_one_call_and_each_missed_number_counts_too():
    town = at_the_door(options=["three-calls"]).play("call", 6)
    assert [town.roll(die).asked for die in (1, 2, 3)] == ["roll", "roll", "move"]
    assert at_the_door(options=["three-calls"]).play("call", 6).roll(1, 2, 1).view.winner == 0


def test_fred_goes_on_tiring_with_reinforcements_and_is_rested_at_the_next_arrest():
    town = at_the_door(["backup-1"], options=["three-calls"]).play("call", 6).roll(1, 2, 3)
    assert town.play("backup", "backup-1").roll(3).view.winner == 0
    town = at_the_door(options=["three-calls"]).play("call", 6).roll(1, 3, 2).play("move", "a").end()
    assert town.drive(1, "d").end().drive(2, "fred").play("call", 6).roll(1).view.winner is None


def test_with_fresh_calls_each_of_the_three_rolls_has_its_own_number():
    town = at_the_door(options=["three-calls", "fresh-calls"])
    assert [town.play("call", 6).roll(1).asked for _ in range(3)] == ["call", "call", "move"]


def test_nobody_is_asked_whether_fred_is_in_while_his_figure_stands_at_the_door():
    hidden = at_the_door()
    seen = Town(STREET, "a z", **ROLES).given(informed=[0, 1])
    seen = seen.given(clues=seen.state.clues.turned_up("kind", "colour")).drive(2, "fred")
    assert (hidden.view.fred, seen.view.fred) == (None, "fred")
    assert [GAME.phrases.variant(Note(town.asked, 0), town.view, ())[0] for town in (hidden, seen)] == [
        "",
        "seen",
    ]
    assert "arrest/seen" in GAME.phrases.questions
