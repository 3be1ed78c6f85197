"""The recogniser and the usual recipes on photographs.

    python -m tests.benchmarks.card_photos FOLDER

FOLDER holds sets, or is one. A set has teach/LABEL/, test/LABEL/ and unknown/.
"""

import argparse
import time
from pathlib import Path

from companion.cli.teach import ENOUGH_PIXELS
from companion.storage.photos import SUFFIXES, read_photo, visible
from companion.vision.cards import Deck
from tests.benchmarks.card_recipes import Recipe, Tally, one_core, report


def pictures(folder):
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() in SUFFIXES and not path.name.startswith("."):
            yield None if folder.name == "unknown" else path.parent.name, read_photo(path, ENOUGH_PIXELS)


def measure(folder, recipes, mirrored):
    deck, start = Deck(), time.process_time()
    deck.learn_all(pictures(folder / "teach"))
    seconds = time.process_time() - start
    print(f"{folder.name}: taught {len(deck.labels)} cards in {seconds:.1f} s")
    tallies = [Tally("ours", lambda image: deck.read(image).card)]
    tallies += [Tally(kind, Recipe(kind, pictures(folder / "teach"))) for kind in recipes]
    for part in ("test", "unknown"):
        for truth, image in pictures(folder / part):
            for tally in tallies:
                tally.add(image[:, ::-1].copy() if mirrored else image, truth)
    report(*tallies)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--recipes", nargs="*", choices=("ORB", "SIFT"), default=("ORB", "SIFT"))
    parser.add_argument("--mirrored", action="store_true", help="show the tests as in a mirror")
    arguments = parser.parse_args()
    folders = [arguments.folder, *visible(arguments.folder)] if arguments.folder.is_dir() else []
    sets = [folder for folder in folders if (folder / "teach").is_dir()]
    if not sets:
        parser.error(f"{arguments.folder} holds no set with a teach folder")
    one_core()
    for folder in sets:
        measure(folder, arguments.recipes, arguments.mirrored)


if __name__ == "__main__":
    main()
