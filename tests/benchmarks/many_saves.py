"""How long the home screen and the list of games take to open, with 10 saved games and with 1,000."""

import os
import shutil
import statistics
import tempfile
import time

from companion.storage import saves


def main():
    from tests.ui.driver import Driver, routes

    os.environ["COMPANION_HOME"] = tempfile.mkdtemp()
    we = Driver()
    we.start("thieves")
    we.navigator.home()
    first = next(saves.unfinished())
    for count in (10, 1000):
        for number in range(2, count + 1):
            shutil.copy(first, first.with_name(f"{number:06}-thieves.jsonl"))
        for name, above in (("home", ()), ("list", (routes.SavedGames(),))):
            times = []
            for _time in range(15):
                began = time.perf_counter()
                we.navigator.home(*above)
                we.pump()
                times.append(time.perf_counter() - began)
            print(f"{count} games, {name}: {1000 * statistics.median(times):.0f} ms")
    we.close()
    shutil.rmtree(os.environ["COMPANION_HOME"])


if __name__ == "__main__":
    main()
