"""The cost of drawing our city, and the share of wins of each start square for every four cars.

python -m tests.benchmarks.city [--games N]
"""

import argparse
import os
import tempfile
import time
from collections import Counter
from itertools import combinations
from random import Random
from statistics import median

from companion.art.raster import png
from companion.engine.events import TOKENS
from companion.games.police.art.edition import edition_art
from tests.games.police.playing import EDITION, played, setup_for

WIDTH = 1500


def drawing_cost():
    began = time.process_time()
    board = edition_art(EDITION, "en").board
    built = time.process_time()
    with tempfile.TemporaryDirectory() as os.environ["COMPANION_HOME"]:  # an empty cache
        png(board, WIDTH)
    print(
        f"the box's art: {built - began:.2f} s; the board: {len(board.svg) / 1000:.0f} kB of SVG, "
        f"{time.process_time() - built:.2f} s to draw {WIDTH} pixels wide"
    )


def starts(games):
    shares, turns = [], []
    for index, cars in enumerate(combinations(TOKENS, 4)):
        wins = Counter()
        for seed in range(index * games, (index + 1) * games):
            seated = Random(seed).sample(cars, 4)
            end = played(setup_for(4, tokens=seated), ["smart"] * 4, seed).view()
            wins[seated[end.winner]] += 1
            turns.append(end.turns)
        shares += [wins[car] / games for car in cars]
        print(", ".join(f"{car} {wins[car] / games:.1%}" for car in cars), flush=True)
    p95 = sorted(turns)[int(0.95 * len(turns))]
    print(f"from {min(shares):.1%} to {max(shares):.1%}; median {median(turns):g} turns, p95 {p95}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=1000, help="for each of the 15 sets of four cars")
    games = parser.parse_args().games
    drawing_cost()
    if games:
        starts(games)


if __name__ == "__main__":
    main()
