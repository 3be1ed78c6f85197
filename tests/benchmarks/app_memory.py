"""Memory over 20 games in one process, played as the demo plays them, through the vision code."""

import argparse
import re
from pathlib import Path

from companion.engine.events import TOKENS, Player
from companion.engine.rules import Setup
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from tests.benchmarks.app_box import box


def megabytes(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def play(we, setup, seed):
    from companion.ui.demo import Demo

    demo = Demo(we.app, setup, seed)
    for _step in demo.steps():
        we.pump(1)
    return demo.score.turns


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAME_IDS, nargs="+", help="several are played in turn")
    parser.add_argument("--games", type=int, default=20)
    arguments, after = parser.parse_args(), []
    players = tuple(Player(token) for token in TOKENS[:2])
    with box(camera="practice") as we:
        print(f"home screen: {megabytes('VmRSS'):.0f} MB")
        for number in range(arguments.games):
            game = find_game(arguments.game[number % len(arguments.game)])
            turns = play(we, Setup(open_edition(game), players, {"short": True}), number)
            after.append(megabytes("VmRSS"))
            we.app.home()
            we.pump(4)
            print(f"{game.id}, {turns} turns: {after[-1]:.0f} MB, then {megabytes('VmRSS'):.0f} MB at home")
    print(
        f"peak {megabytes('VmHWM'):.0f} MB; the last game against the first: {after[-1] / after[0] - 1:+.1%}"
    )


if __name__ == "__main__":
    main()
