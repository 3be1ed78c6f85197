"""A mission as a whole game of the app, by touch and with no window."""

from random import Random

import pytest

from companion.engine.events import Player
from companion.games.inputs import ChangeSeats, Press
from companion.games.thieves.missions import art
from companion.games.thieves.rules.contents import card_cells
from companion.play.opening import resume
from tests.games.thieves.missions.nights import GAME, LANE, mission_setup
from tests.games.thieves.screen.touching import Screen

CHILD_AND_BOT = (Player("red"), Player("blue", bot="medium"))


def play(screen, until=lambda: False):
    """The children roll and wander, and turn the bot's cards for it."""
    rng = Random(1)
    table = GAME.tabletop(screen.session.setup, rng, screen.match.views())
    while (question := screen.turn.question) and not until():
        screen.wait(2)
        if screen.turn.bot_is_due or screen.turn.question != question:
            continue
        if question.kind in ("roll", "end"):
            screen.session.handle(Press(question.kind))
        else:
            screen.play(*(table.answer(screen.turn.view) or rng.choice(question.answers)))


@pytest.mark.parametrize("number", [1, 6])
def test_one_child_and_a_bot_play_to_the_end_and_the_saved_game_agrees(number):
    with Screen(mission_setup(number, LANE)._replace(players=CHILD_AND_BOT)) as screen:
        play(screen)
        view, path = screen.turn.view, screen.session.journal.path
        assert view.outcome and view.stolen[1] and ("route", "bot") in screen.match.kinds()
    (saved,) = path.parent.glob("*.jsonl")
    opened = resume(saved)
    opened.journal.close()
    assert opened.match.view() == view


def test_undoing_the_end_of_a_turn_takes_the_new_orders_back_and_the_same_ones_come_again():
    with Screen(mission_setup(2)) as screen:
        play(screen, lambda: screen.turn.view.night.called > 1)
        after = screen.turn.view
        screen.undo()
        assert (screen.turn.view.night.called, screen.turn.view.clock.left) == (1, after.clock.left + 1)
        screen.play("end")
        assert screen.turn.view == after


def test_a_late_comer_joins_the_gang_and_the_clock_goes_on_as_it_was():
    setup = mission_setup(3, players=2)
    with Screen(setup) as screen:
        play(screen, lambda: screen.turn.view.turns == 3)
        clock = screen.turn.view.clock
        screen.session.handle(ChangeSeats((*setup.players, Player("green", late=True))))
        assert screen.turn.view.clock == clock
        play(screen, lambda: screen.turn.view.mover == 2)
        assert screen.turn.view.playing == (0, 1, 2)


def test_the_dog_at_the_watchmans_heel_is_on_the_board_wherever_they_stand():
    with Screen(mission_setup(7)) as screen:
        snapshot, view, edition = screen.session.snapshot, screen.turn.view, screen.session.setup.edition
    board = edition.board
    for cell in card_cells(edition):
        there = view._replace(night=view.night._replace(watchman=cell, dog=cell))
        scene = GAME.presenter(snapshot._replace(turn=snapshot.turn._replace(view=there))).scene()
        (dog,) = (sprite for sprite in scene.standing if sprite.picture == art.danger("dog-face"))
        x, y = (at + by * board.cell_mm for at, by in zip(board.cells[cell], dog.offset, strict=False))
        margin = dog.size * board.cell_mm / 2
        assert margin < x < board.width - margin and margin < y < board.height - margin
