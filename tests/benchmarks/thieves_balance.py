"""Speed, fairness, length, help levels and bot levels of the thieves game.

python -m tests.benchmarks.thieves_balance [FIGURE...] [--games 2000] [--edition PATH]
"""

import argparse
import statistics
import time
from collections import Counter
from pathlib import Path

from companion.engine.events import TOKENS, Player
from companion.engine.rules import Setup
from companion.games.editions import open_edition
from companion.games.simulation import Simulation
from companion.games.thieves.game import GAME


def outcomes(edition, games, levels, helps=None, rule=None, first_seed=0):
    players = tuple(map(Player, TOKENS, [""] * len(levels), helps or ["none"] * len(levels)))
    simulation = Simulation(GAME, Setup(edition, players, {rule: True} if rule else {}), levels)
    return [simulation.play(first_seed + seed)._replace(events=[]) for seed in range(games)]


def duel(edition, games, one, other, help_level="none"):
    """The share of games that `one` wins with that help, session in each seat for half of them."""
    half = games // 2
    as_first = outcomes(edition, half, [one, other], [help_level, "none"])
    as_second = outcomes(edition, half, [other, one], ["none", help_level], first_seed=half)
    won = sum(game.outcome.winner == 0 for game in as_first) + sum(
        game.outcome.winner == 1 for game in as_second
    )
    return won / (2 * half)


def shares(values):
    counts = Counter(values)
    return " ".join(f"{counts[key] / counts.total():.1%}" for key in sorted(counts))


def tables(edition, games):
    for level in ("random", "smart"):
        for players in GAME.seats:
            began = time.process_time()
            played = outcomes(edition, games, [level] * players)
            rate = games / (time.process_time() - began)
            won = [game for game in played if game.outcome.winner is not None]
            turns = statistics.median(game.turns for game in played) / players
            print(
                f"{players} {level}: {len(won)} of {games} finish, {rate:.0f} games per CPU second, "
                f"median {turns:.1f} turns a player, wins by place {shares(game.places[0] for game in won)}, "
                f"by corner {shares(game.outcome.winner for game in won)}"
            )


def helps(edition, games):
    for level in GAME.helps:
        share = duel(edition, games, "easy", "hard", level)
        print(f"easy with help {level} against hard with none: {share:.1%}")


def levels(edition, games):
    for one, other in (("hard", "easy"), ("hard", "medium"), ("medium", "easy"), ("easy", "random")):
        print(f"{one} against {other}: {duel(edition, games, one, other):.1%}")


def rules(edition, games):
    for rule in (None, *GAME.options):
        turns = statistics.median(game.turns for game in outcomes(edition, games, ["medium"] * 3, rule=rule))
        print(f"3 medium, house rule {rule}: median {turns:g} turns in all")


def main():
    figures = {figure.__name__: figure for figure in (tables, helps, levels, rules)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("figures", nargs="*", metavar="FIGURE", help=f"of {', '.join(figures)}; default: all")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--edition", type=Path)
    arguments = parser.parse_args()
    if unknown := set(arguments.figures) - set(figures):
        parser.error(f"no such figure: {', '.join(sorted(unknown))}")
    for name in arguments.figures or figures:
        figures[name](open_edition(GAME, arguments.edition), arguments.games)


if __name__ == "__main__":
    main()
