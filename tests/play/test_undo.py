"""One undo takes back one deed, and gives no foresight unless the parent allows it."""

import pytest

from companion.engine.events import END, Event, Player
from companion.engine.rules import Undo
from companion.games.inputs import GoBack
from companion.play.phrasebook import player_name
from tests.games.thieves.playing import TOWN, Table, refusal
from tests.play.headless import Family


def until_asked(we, kind):
    while we.turn.question.kind != kind:
        answers = we.turn.question.answers
        for answer in [END] if END in answers else answers:
            moment = we.turn.revision
            we.answer(answer)
            if we.turn.revision != moment:
                break


@pytest.mark.parametrize(("game_id", "choice"), [("police", "move"), ("thieves", "route")])
def test_no_choice_is_made_again_with_a_later_roll_in_mind(open_devices, game_id, choice):
    we = Family(open_devices(camera="none"), game_id)
    until_asked(we, "roll")
    we.press("roll")
    until_asked(we, choice)
    chosen_at = we.turn.events
    until_asked(we, "roll")
    we.wait(2)
    we.press("roll")
    guards = []
    while we.turn.events > chosen_at:
        guards.append(we.turn.undo)
        we.handle(GoBack(we.turn.revision))
    assert Undo.ASK in guards and guards[0] is Undo.FREE


def test_an_undo_says_what_it_took_back(open_devices):
    we = Family(open_devices(camera="none"), "thieves")
    until_asked(we, "card")
    cell = we.turn.question.cell
    we.answer(Event("card", "teapot"))
    we.handle(GoBack(we.turn.revision))
    assert (we.turn.undone.kind, we.turn.undone.details["cell"]) == ("undid-card", cell)


def test_a_name_that_cannot_be_said_gives_way_to_the_animal():
    assert player_name(Player("red", "🦄")) == f"{player_name(Player('red'))} 🦄"


def test_players_may_start_on_any_corners():
    board = TOWN.board
    for corner in board.with_role("start"):
        table = Table(TOWN).roll(1)
        assert refusal(table.go, board.exits()[corner][:1]) is None
