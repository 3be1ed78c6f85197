"""The small town with the big box's radio cards, as a family's own."""

from dataclasses import replace

from companion.engine.events import Player
from companion.engine.rules import Setup
from companion.games import find_game
from companion.games.editions import open_edition
from companion.games.simulation import Simulation
from tests.games.police.town import Town


def test_a_card_that_names_a_missing_place_leaves_the_car_where_it_is():
    town = Town("a - r - b - z", "a z", r="radio").drive(1, "r").draw("go-3")
    assert (town.view.cars[0], town.news[-1], town.asked) == ("r", "no-such-place", "end")


def test_bots_catch_fred_there():
    game = find_game("police")
    edition = replace(open_edition(game), board=open_edition(game, game.first).board, own=True)
    simulation = Simulation(game, Setup(edition, (Player("red"), Player("blue")), {}), ["smart"] * 2)
    assert all(simulation.play(seed).outcome.won for seed in range(10))
