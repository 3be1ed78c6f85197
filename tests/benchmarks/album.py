"""How long the album takes to open with 200 games and with 2,000, in processor time."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time

from companion.play import results
from companion.storage import saves
from companion.storage.family import Family, save_family
from tests.play.evenings import play


def command_seconds():
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-m", "companion", "album", "--json"], check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def seconds(job):
    began = time.process_time()
    job()
    return time.process_time() - began


def measure(count):
    from tests.ui.driver import Driver, routes

    family = Family()
    children = [family.add_child(name, token).player for name, token in (("Léa", "red"), ("Hugo", "blue"))]
    save_family(family)
    paths = [play(children, seed, game_id) for seed in range(5) for game_id in ("thieves", "police")]
    for number in range(len(paths) + 1, count + 1):
        path = paths[number % len(paths)]
        copy = path.read_text().replace(saves.id_of(path), f"{number:032x}")
        path.with_name(f"{number:06}{path.name[6:]}").write_text(copy)
    we = Driver()

    def open_album():
        we.navigator.home(routes.Album())
        we.pump()
        assert we.screen.name == "album" and len(we.screen.album.games) >= count

    def after_a_game():
        play(children)
        return seconds(open_album)

    times = {"replaying every log, once": seconds(lambda: results.catch_up(saves.folder()))}
    times["the screen"] = statistics.median(seconds(open_album) for _time in range(9))
    times["the screen, just after a game"] = statistics.median(after_a_game() for _time in range(9))
    times["companion album"] = statistics.median(command_seconds() for _time in range(5))
    we.close()
    return times


def main():
    times = []
    for count in (200, 2000):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["COMPANION_HOME"] = folder
            times.append(measure(count))
    for name, few in times[0].items():
        many = times[1][name]
        print(f"{name}: {1000 * few:.0f} ms for 200, {1000 * many:.0f} ms for 2,000 ({many / few:.2f}×)")


if __name__ == "__main__":
    main()
