"""Kills a process that is playing, 200 times, and looks for events that were shown and then lost."""

import os
import sys
import tempfile

from companion.play.devices import Devices
from tests.play.killing import kill_once, lost

KILLS = 200


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMPANION_HOME"] = home
        devices, losses, games = Devices(camera="none", volume=0), [], {}
        for seed in range(KILLS):
            shown = kill_once(seed)
            losses += lost(devices, shown)
            games |= shown
        devices.close()
    events = sum(events for events, _digest in games.values())
    print(f"{KILLS} kills in {len(games)} games of {events} events in all: {len(losses)} lost anything")
    return bool(losses)


if __name__ == "__main__":
    sys.exit(main())
