"""Record the first turns of each game's demo as the README's animation.

xvfb-run python tools/record_demo.py docs/pictures/demo.webp
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

from PIL import Image

SIZE = (800, 480)
SECONDS = {"thieves": 16, "police": 15}
FRAME_MS = 200


def record(game_id: str) -> list[Image.Image]:
    from kivy.base import EventLoop

    from companion.app import App
    from companion.engine.events import TOKENS, Player
    from companion.engine.rules import Setup
    from companion.games import find_game
    from companion.games.editions import open_edition
    from companion.play.devices import Devices
    from companion.ui import robot
    from companion.ui.demo import Demo
    from companion.ui.screen import Launch

    app = App(Devices(camera="practice", language="en", volume=0), Launch())
    app.navigator.home()
    app.connect_buttons()
    setup = Setup(open_edition(find_game(game_id)), tuple(map(Player, TOKENS[:3])), {})
    frames, due = [], time.monotonic()
    for _step in Demo(app.context, setup, seed=1).steps():
        EventLoop.idle()
        if time.monotonic() >= due:
            due = time.monotonic() + FRAME_MS / 1000
            frames.append(Image.frombytes("RGBA", SIZE, robot.pixels(), "raw", "RGBA", 0, -1).convert("RGB"))
        if len(frames) * FRAME_MS >= SECONDS[game_id] * 1000:
            break
    app.close()
    return frames


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("output", type=Path)
    output = parser.parse_args().output
    from companion.ui.window import open_window

    open_window(SIZE)
    frames = []
    for game_id in SECONDS:
        with tempfile.TemporaryDirectory() as home:
            os.environ["COMPANION_HOME"] = home
            frames += record(game_id)
    frames[0].save(output, save_all=True, append_images=frames[1:], duration=FRAME_MS, loop=0, quality=50)


if __name__ == "__main__":
    main()
