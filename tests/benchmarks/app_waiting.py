"""CPU and frames drawn while a player thinks, with the overhead camera on, against a bare Kivy window."""

import subprocess
import sys
from random import Random

from companion.games import GAME_IDS
from tests.benchmarks.app_bare import cpu_share
from tests.benchmarks.app_box import box, play_to_a_roll, watch_from_above
from tests.ui.driver import Window

SECONDS = 20


def main():
    command = [sys.executable, "-m", "tests.benchmarks.app_bare", str(SECONDS)]
    bare = float(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    print(f"bare window: {bare:.1%} of one core")
    drawn = []
    Window.bind(on_flip=lambda _window: drawn.append(True))
    for game_id in GAME_IDS:
        with box(fast=False) as we:
            we.start(game_id)
            play_to_a_roll(we, Random(1))
            watch_from_above(we)
            cpu_share(3)
            drawn.clear()
            share = cpu_share(SECONDS)
            assert we.referee.following
            print(f"{game_id}: {share:.1%} ({share - bare:+.1%}), {len(drawn)} frames drawn in {SECONDS} s")


if __name__ == "__main__":
    main()
