from random import Random

import pytest

from companion.games.thieves.game import GAME
from tests.benchmarks.thieves_balance import duel
from tests.games.thieves.playing import FORK, TOWN, Table


def choices(table, level):
    """What bots of a level in the asked seat choose, after seeing the whole game."""
    seat, chosen = table.match.question.seat, set()
    for seed in range(12):
        bot = GAME.bot(level, table.setup, seat, Random(seed))
        for view in table.match.views(seat):
            bot.observe(view)
        chosen.add(bot.choose(table.match.view(seat)).value)
    return chosen


def ring_seen_five_cards_ago(help_level="none"):
    table = Table(FORK, helps=["none", help_level]).roll(6).turn("car boat").go("x")
    return table.turn("ring plane train rocket").end().roll(3).turn("car boat")


@pytest.mark.parametrize("level", ["medium", "hard", "smart"])
def test_a_bot_goes_for_a_target_that_it_remembers(level):
    assert choices(ring_seen_five_cards_ago(), level) == {("x",)}


def test_an_easy_bot_has_forgotten_it():
    assert choices(ring_seen_five_cards_ago(), "easy") == {("c",)}


@pytest.mark.parametrize("help_level", ["seen", "direction", "cell"])
def test_an_easy_bot_finds_it_with_help(help_level):
    assert choices(ring_seen_five_cards_ago(help_level), "easy") == {("x",)}


def test_a_bot_keeps_the_target_that_it_can_place():
    table = Table().roll(2).turn("car ring").end().roll(1).turn("car").end()
    table.roll(1, "c").turn("pass")
    assert choices(table.play("pass", "key"), "smart") == {"clock", "umbrella"}


def test_a_random_bot_tries_every_answer():
    assert choices(ring_seen_five_cards_ago(), "random") == {("c",), ("x",)}


def test_memory_wins_and_the_strongest_help_makes_up_for_it():
    assert duel(TOWN, 60, "hard", "easy") >= 0.6
    assert duel(TOWN, 60, "easy", "hard", "cell") >= 0.45
