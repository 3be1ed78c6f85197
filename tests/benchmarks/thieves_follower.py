"""How often the overhead follower needs a tap, from simulated readings with no picture.

python -m tests.benchmarks.thieves_follower [--games 300]
"""

import argparse
from collections import Counter

from tests.games.thieves.children import Children
from tests.games.thieves.playing import setup_for


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=300)
    games = parser.parse_args().games
    counts = Counter()
    for seed in range(games):
        counts.update(Children(setup_for(players=4), seed).play())
    print(
        f"{games} games of 4, {counts['turns']} turns: {counts['taps']} taps, {counts['doubt']} turns ended "
        f"with the pawn's cell in doubt, {counts['astray']} with it on a cell that the app had ruled out"
    )


if __name__ == "__main__":
    main()
