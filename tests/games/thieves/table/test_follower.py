import pytest

from companion.games.inputs import BoardSeen
from companion.games.thieves.game import GAME
from companion.games.thieves.rules.contents import card_cells
from tests.games.thieves.children import Children
from tests.games.thieves.playing import FORK, STREET, Table, setup_for, small_box

SQUARE = small_box("1abca", "2a", "cd")


class Watched(Table):
    """A table under the camera. `see(a="key", b=None)` changes those cells' readings."""

    def __init__(self, edition=FORK, **options):
        super().__init__(edition, **options)
        self.follower = GAME.follower(self.setup)
        self.cells = dict.fromkeys(card_cells(edition), "down")

    def play(self, kind, value=None):
        super().play(kind, value)
        return self.see() if hasattr(self, "follower") else self

    def see(self, **changes):
        self.cells |= changes
        return self._obey(self.follower.see(BoardSeen(self.cells, 0), self.view))

    def flip(self, **cards):
        """Each card in turn, face up and then down again, or off the board if it is stolen."""
        for cell, card in cards.items():
            self.see(**{cell: card}).see(**{cell: "empty" if cell in self.view.emptied else "down"})
        return self

    def end(self):
        if self.asked[0] != "end":
            self._obey(self.follower.finish(self.view))
        return super().end().see() if self.asked[0] == "end" else self

    def _obey(self, reaction):
        self.ask = reaction.ask
        self.remarks = {note.details.get("cell"): note.kind for note in reaction.remarks}
        assert set(self.remarks.values()) <= set(GAME.phrases.notes)
        if reaction.event:
            self.match.play(reaction.event, "camera")
            self.see()
        return self


def test_the_cards_that_are_turned_tell_the_route():
    table = Watched().roll(4).flip(a="car", b="boat", x="plane", y="train").end()
    assert (table.view.pawns[0], table.asked, table.remarks) == ("y", ("roll", 1), {})


def test_three_cards_at_once_count_in_the_order_of_the_route():
    table = Watched().roll(3).see(x="crown", a="key", b="teapot")
    assert table.view.stolen[0] == ("key", "teapot", "crown")


def test_cards_turned_during_a_police_question_wait_for_it_even_once_face_down():
    table = Watched().roll(3).flip(a="pass", b="ring", c="car")
    assert (table.asked, table.remarks) == (("pass", 0), {})
    table.play("pass", "key").play("pass", "ring")
    assert (table.view.stolen[0], table.asked) == (("ring",), ("end", 0))


def test_a_card_counts_once_however_often_a_hand_passes_over_it():
    table = (
        Watched(rules=["calm"]).roll(2).see(a="pass").see(a=None).see(a="pass").see(a="down").see(a="pass")
    )
    assert (table.match.question.cell, table.remarks) == ("b", {})


def test_hidden_is_never_a_move_nor_a_remark():
    table = Watched().roll(3)
    before = len(table.match)
    table.see(**dict.fromkeys(table.cells))
    assert (len(table.match), table.remarks) == (before, {})


def test_a_route_is_followed_across_an_emptied_cell():
    table = Watched().roll(3).flip(a="car", b="boat", x="key").end()
    table.roll(4).flip(a="car", b="boat", y="plane").end()
    assert table.view.pawns == ("x", "y")


def emptied_fork():
    """Both branches begin with an emptied cell, and seat 1 has just walked to the fork with a step left."""
    table = Watched(players=3).roll(3).flip(a="car", b="boat", x="key").end()
    table.roll(3).flip(a="car", b="boat", c="ring").end()
    return table.roll(3).flip(a="car", b="boat")


def test_an_end_on_emptied_cells_is_settled_by_the_next_turns_cards():
    table = emptied_fork().end()
    assert (table.view.places[2], table.ask) == (("c", "x"), False)
    table.roll(1).flip(y="plane").end().roll(1).flip(d="train").end()
    assert table.roll(2).flip(y="plane", z="rocket").end().view.places[2] == ("z",)


def test_it_asks_when_a_second_turn_leaves_the_pawns_cell_in_doubt():
    table = emptied_fork().end().roll(1).flip(y="teapot").end().roll(1).flip(d="clock").end().roll(1)
    assert not table.ask
    assert (table.end().ask, table.asked) == (True, ("route", 2))


def test_a_loop_turned_at_once_counts_at_once_and_the_next_turn_settles_its_end():
    table = Watched(SQUARE).roll(3).flip(a="car").see(b="key", c="plane")
    assert (table.view.stolen[0], table.asked, table.remarks) == (("key",), ("end", 0), {})
    table.see(b="empty", c="down").end()
    assert (set(table.view.places[0]), table.ask) == ({"b", "c"}, False)
    table.roll(1).flip(a="car").end()
    assert table.roll(1).flip(d="train").end().view.places[0] == ("d",)


def test_a_loop_with_a_police_card_that_is_turned_at_once_is_asked_after_end_turn():
    table = Watched(SQUARE).roll(3).flip(a="car").see(b="swap", c="plane").see(b="down", c="down")
    assert (table.asked[0], table.ask) == ("route", False)
    assert table.end().ask
    assert table.go("cb").asked == ("swap", 0)


def test_the_card_turned_first_tells_the_way_round_a_loop():
    table = Watched(SQUARE).roll(3).flip(a="pass").see(c="plane").see(b="boat")
    assert table.play("pass", "key").play("pass", "ring").end().view.pawns[0] == "b"


def test_a_card_off_the_route_is_remarked_on_until_the_game_moves_on():
    table = Watched().roll(2).flip(z="key")
    assert (table.remarks, table.view.stolen[0]) == ({"z": "off-route"}, ())
    assert table.flip(a="car").remarks == {}


def test_one_card_too_many():
    table = Watched().roll(1).flip(a="car").see(b="key")
    assert (table.remarks, table.view.stolen[0]) == ({"b": "too-many"}, ())


def test_a_skipped_card_is_asked_for_and_the_later_one_still_counts():
    table = Watched().roll(3).flip(a="car", x="plane")
    assert table.remarks == {"b": "skipped"}
    assert (table.flip(b="boat").asked, table.remarks) == (("end", 0), {})


def test_a_card_under_a_hand_is_not_called_skipped_while_the_next_is_face_up():
    table = Watched().roll(2).see(a=None, b="boat")
    assert table.remarks == {}
    assert table.see(b="down").remarks == {"a": "skipped"}


def test_end_turn_with_cards_left_says_so_and_skips_nobody():
    table = Watched().roll(3).flip(a="car").end()
    assert (table.remarks, table.ask, table.view.mover) == ({"b": "skipped"}, False, 0)
    assert table.flip(b="boat").end().remarks == {None: "keep-going"}


def test_end_turn_asks_for_a_tap_where_the_awaited_card_cannot_be_seen():
    assert Watched().roll(1).see(a=None).end().ask


def test_a_card_left_face_up_is_remarked_on_once_the_turn_is_over():
    table = Watched().roll(1).see(a="car")
    assert table.remarks == {}
    assert table.end().remarks == {"a": "face-up"}
    assert table.see(a="down").remarks == {}


def test_a_card_left_face_up_counts_on_a_route_but_does_not_choose_one():
    table = Watched().roll(3).flip(a="car", b="boat").see(x="plane").end()
    table.roll(3).flip(a="car", b="boat")
    assert table.asked == ("route", 1)
    assert table.end().view.pawns[1] == "x"


def test_a_card_taken_that_is_no_target():
    table = Watched().roll(2).see(a="car").see(a="empty")
    assert (table.remarks, table.view.emptied) == ({"a": "not-yours"}, ())
    assert table.flip(b="boat").end().remarks == {"a": "put-back"}


def test_a_stolen_card_is_seen_to_leave():
    table = Watched().roll(2).see(a="key")
    assert table.remarks == {}
    assert table.see(a="down").remarks == {"a": "take-it"}
    assert table.see(a="empty").remarks == {}


def test_a_peek_before_the_roll_does_not_count():
    table = Watched().see(a="key")
    assert table.remarks == {"a": "not-yet"}
    assert table.see(a="down").roll(1).asked == ("card", 0)


def test_after_an_undo_a_card_counts_only_once_it_is_turned_again():
    table = Watched().roll(1).see(a="car")
    table.match.undo()
    table.follower.reset()
    assert table.see().asked == ("card", 0)
    assert table.see(a="down").see(a="car").asked == ("end", 0)


def test_a_cell_that_never_held_a_card_is_found_where_the_box_has_one_to_spare():
    table = Watched(small_box("1abcdef", spare=1)).see(b="empty")
    assert table.remarks == {}
    assert table.roll(3).flip(a="car", c="boat").asked == ("end", 0)
    assert Watched(STREET).see(b="empty").remarks == {"b": "put-back"}


@pytest.mark.parametrize("rules", [(), ("leap",), ("police-once",)])
def test_quick_children_are_followed_through_whole_games(rules):
    for seed in range(4):
        children = Children(setup_for(players=4, rules=rules), seed)
        counts = children.play()
        assert children.match.view().winner is not None
        assert counts["astray"] == 0
        assert counts["taps"] * 20 <= counts["turns"]
        assert children.remarks == []
