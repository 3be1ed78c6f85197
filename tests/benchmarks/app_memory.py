"""Resident memory over 20 games in one process: with a camera module's frames, or on the practice table."""

import argparse
import re
from pathlib import Path

from companion.engine.events import ROLL, TOKENS, Player
from companion.engine.rules import Setup
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.play.reporting import gather, save
from tests.benchmarks.app_box import box, watch_from_above
from tests.ui.playing import Toucher

_PLAYERS = tuple(Player(token) for token in TOKENS[:2])


def megabytes(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


class Teller(Toucher):
    """The board in the frames never changes, so the answers go straight to the session."""

    def answer(self, event):
        self.we.screen.pressed(ROLL) if event.kind == ROLL else self.we.answer(event)
        self.we.pump(1)


def fill_and_save_a_report(we):
    session = we.session
    recorder = session.camera.watcher.recorder
    we.wait(recorder.shots, 600)
    first = recorder.shots()[0].time
    we.wait(lambda: recorder.shots()[0].time > first, 600)
    save(gather(session)).path.unlink()


def under_a_camera(we, game_id, seed, flicker=False):
    we.devices.for_this_run(camera="none", real_deck=game_id == "police")
    we.start(game_id, _PLAYERS, ["short"])
    watch_from_above(we, flicker)
    if flicker:
        fill_and_save_a_report(we)
    Teller(we, seed).play_until(lambda: False)
    we.wait(lambda: we.screen.name == "win")


def as_the_demo(we, game_id, seed):
    from companion.ui.demo import Demo

    for _step in Demo(
        we.app.context, Setup(open_edition(find_game(game_id)), _PLAYERS, {"short": True}), seed
    ).steps():
        we.pump(1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAME_IDS, nargs="+", help="several are played in turn")
    parser.add_argument("--practice", action="store_true")
    parser.add_argument("--flicker", action="store_true", help="a light that fills a report's memory")
    parser.add_argument("--games", type=int, default=20)
    arguments, at_the_win = parser.parse_args(), []
    with box(camera="practice") as we:
        print(f"home screen: {megabytes('VmRSS'):.0f} MB")
        for number in range(arguments.games):
            game_id = arguments.game[number % len(arguments.game)]
            if arguments.practice:
                as_the_demo(we, game_id, number)
            else:
                under_a_camera(we, game_id, number, arguments.flicker)
            at_the_win.append(megabytes("VmRSS"))
            we.navigator.home()
            we.pump(4)
            print(f"{game_id}: {at_the_win[-1]:.0f} MB, then {megabytes('VmRSS'):.0f} MB at home", flush=True)
    growth = at_the_win[-1] / at_the_win[0] - 1
    print(f"peak {megabytes('VmHWM'):.0f} MB; the last game against the first: {growth:+.1%}")


if __name__ == "__main__":
    main()
