"""From a switch closing on a mock pin to the first frame of the tumbling die, with the camera on."""

import threading
import time
from random import Random
from statistics import median, quantiles

from companion.games import GAME_IDS
from hardware.wiring import GROUND
from tests.benchmarks.app_bare import cpu_share
from tests.benchmarks.app_box import box, play_to_a_roll, watch_from_above
from tests.ui.driver import EventLoop, Window

PRESSES = 60


def press(we, random):
    """Milliseconds for debouncing, the rules, the disk and drawing: as they pass, and as CPU time."""
    referee, played, moments = we.referee, len(we.referee), []
    switch = we.devices.panel._factory.pin(we.devices.settings.wiring.roll.pin)

    def close_switch():
        moments.append(time.monotonic())
        switch.join(GROUND)

    threading.Timer(random.uniform(0.01, 0.05), close_switch).start()
    flips, used = [], time.thread_time()
    counter = Window.fbind("on_flip", lambda _window: flips.append(len(referee) > played))
    while not any(flips):
        EventLoop.idle()
    moments.append(time.monotonic())
    used = time.thread_time() - used
    Window.unbind_uid("on_flip", counter)
    switch.join(None)
    die = we.screen._page.stage and we.screen._page.stage.die
    return ((moments[1] - moments[0]) * 1000, used * 1000) if die and die.angle else None


def main():
    for game_id in GAME_IDS:
        random, times, hidden = Random(1), [], 0
        with box(fast=False) as we:
            while len(times) < PRESSES:
                we.start(game_id)
                play_to_a_roll(we, random)
                watch_from_above(we)
                while we.referee.question and len(times) < PRESSES:
                    cpu_share(0.8)
                    delay = press(we, random)
                    times += [delay] if delay else []
                    hidden += delay is None
                    play_to_a_roll(we, random)
                we.devices.for_this_run(camera="none")
        print(f"{game_id}: {len(times)} presses, and {hidden} more after which no die tumbled")
        for name, column in zip(
            ("elapsed", "CPU of the screen's thread"), zip(*times, strict=True), strict=True
        ):
            print(
                f"  {name}: median {median(column):.0f} ms, 95% within {quantiles(column, n=20)[-1]:.0f} ms"
            )


if __name__ == "__main__":
    main()
