"""Random touches and presses in the real window, and then the game is played to its end."""

import argparse
import os
import tempfile

from companion.games import GAME_IDS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--touches", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--game", choices=GAME_IDS)
    arguments = parser.parse_args()
    from tests.ui.driver import Driver
    from tests.ui.monkey import assert_kept, finish, furnish, run_wild

    for game_id in [arguments.game] if arguments.game else GAME_IDS:
        for camera in ("none", "practice"):
            with tempfile.TemporaryDirectory() as home:
                os.environ["COMPANION_HOME"] = home
                we = Driver(seed=arguments.seed, camera=camera)
                before = furnish(we)
                reached = run_wild(we, game_id, arguments.touches // 2, arguments.seed)
                assert_kept(before)
                finish(we)
                we.close()
            print(
                f"{game_id}, camera {camera}: {arguments.touches // 2} touches, {len(reached)} screens",
                flush=True,
            )


if __name__ == "__main__":
    main()
