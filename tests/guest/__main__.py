"""Boots the installed app in a QEMU guest and uses it as a family would. Run it as root, under xvfb-run."""

import argparse
import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.guest import image


@contextmanager
def step(name):
    print(name, end=" … ", flush=True)
    start = time.monotonic()
    yield
    print(f"ok, {time.monotonic() - start:.0f} s", flush=True)


def live_through(folder, shots):
    # The twin reads these as Kivy is imported.
    os.environ.update(COMPANION_HOME=str(folder / "home"), XDG_CACHE_HOME=str(folder / "cache"))
    from tests.guest.family import Family
    from tests.guest.story import STEPS

    we = Family(shots)
    try:
        for act in STEPS:
            with step(act.__name__.replace("_", " ")):
                act(we, folder)
    except Exception:
        print("FAILED")
        we.report()
        raise
    finally:
        we.close()


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.guest", description=__doc__)
    parser.add_argument("--release", choices=("bookworm", "trixie"), default="bookworm")
    parser.add_argument("--project", type=Path, default=Path(__file__).parents[2], help="another checkout")
    parser.add_argument("--shots", type=Path, metavar="DIR", help="save the panel's picture at each check")
    arguments = parser.parse_args()
    if arguments.shots:
        arguments.shots.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="guest-") as name:
        folder = Path(name)
        folder.chmod(0o755)  # apt downloads as another user
        with step(f"a {arguments.release} disk is built"):
            image.build(arguments.project.resolve(), arguments.release, folder)
        live_through(folder, arguments.shots and arguments.shots.resolve())


if __name__ == "__main__":
    main()
