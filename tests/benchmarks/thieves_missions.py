"""How often bots win each mission of Before Dawn, and how close it is.

python -m tests.benchmarks.thieves_missions [FIGURE...] [--games 300] [--missions 1 8] [--edition first]
"""

import argparse
import statistics
from pathlib import Path

from companion.engine.events import TOKENS, Player
from companion.engine.outcome import Ending
from companion.engine.rules import Setup
from companion.games import mission_game
from companion.games.editions import open_edition
from companion.games.missions import LONGER
from companion.games.simulation import Simulation

GAME = mission_game("thieves")


def play(setup, games, levels):
    players = tuple(Player(token, bot=level) for token, level in zip(TOKENS, levels, strict=False))
    setup = setup._replace(players=players)
    simulation = Simulation(GAME, setup, levels)
    return setup, [simulation.play(seed) for seed in range(games)]


def won(setup, games, levels):
    return f"{statistics.mean(game.outcome.won for game in play(setup, games, levels)[1]):.0%}"


def medium(setup, games):
    played = play(setup, games, ["medium"] * 3)[1]
    finished = sum(game.outcome.ending is not Ending.GIVEN_UP for game in played)
    wins, close = sum(game.outcome.won for game in played), sum(game.outcome.close for game in played)
    turns = statistics.median(game.turns for game in played)
    return f"{finished} finish, median {turns:g} turns, medium {wins / games:.0%}, close {close / games:.0%}"


def skill(setup, games):
    return ", ".join(f"{level} {won(setup, games, [level] * 3)}" for level in ("smart", "random"))


def seats(setup, games):
    return ", ".join(f"{count} players {won(setup, games, ['medium'] * count)}" for count in (2, 4))


def youngest(setup, games):
    setup, played = play(setup, games, ["easy", "medium", "medium"])
    rules, thefts = GAME.rules(setup), []
    for game in played:
        state = rules.start()
        for event, _drawn in game.events:
            state = rules.apply(state, event)
        thefts.append([len(cards) for cards in rules.view(state).stolen])
    share = sum(counts[0] for counts in thefts) / sum(map(sum, thefts))
    return f"the easy player makes {3 * share:.2f} of a fair share"


def longer(setup, games):
    return f"longer night {won(setup._replace(options={LONGER: True}), games, ['medium'] * 3)}"


def main():
    figures = {figure.__name__: figure for figure in (medium, skill, seats, youngest, longer)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("figures", nargs="*", metavar="FIGURE", help=f"of {', '.join(figures)}; default: all")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--missions", type=int, nargs="+", default=[one.number for one in GAME.missions])
    parser.add_argument("--edition", type=Path)
    arguments = parser.parse_args()
    if unknown := set(arguments.figures) - set(figures):
        parser.error(f"no such figure: {', '.join(sorted(unknown))}")
    for number in arguments.missions:
        setup = Setup(open_edition(GAME, arguments.edition), (), {}, number)
        results = (figures[name](setup, arguments.games) for name in arguments.figures or figures)
        print(f"mission {number}:", "; ".join(results), flush=True)


if __name__ == "__main__":
    main()
