"""Scores the product on real pictures and films: `python -m tests.benchmarks.real FOLDER [KIND[/SET] ...]`.

FOLDER holds `films/`, `dice/`, `boards/` and `photos/`, each with a folder for each set. The status is 1 if
any answer is wrong or invented, unless `known.txt`, beside this file, lists it.
"""

import argparse
import sys
import time
from pathlib import Path

from tests.benchmarks.card_recipes import one_core
from tests.benchmarks.real import boards, dice, films, photos
from tests.benchmarks.real.changes import CHANGES

KINDS = {"films": films, "dice": dice, "boards": boards, "photos": photos}
KNOWN = Path(__file__).with_name("known.txt")
QUICK_EVERY = 8


def parse(words):
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.real", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("only", nargs="*", metavar="KIND[/SET]", help="such as dice, or films/chess-hands")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take one picture in N")
    parser.add_argument("--quick", dest="every", action="store_const", const=QUICK_EVERY, help="as CI does")
    parser.add_argument("--missed", action="store_true", help="also list what was missed or unsure")
    parser.add_argument("--in-order", action="store_true", help="also follow each board through its pictures")
    parser.add_argument("--change", choices=CHANGES, help="alter the pictures of boards and cards first")
    parser.add_argument(
        "--recipe", action="append", default=[], choices=("ORB", "SIFT"), help="also name the cards this way"
    )
    options = parser.parse_intermixed_args(words)
    sets = [path for kind in KINDS for path in sorted(options.folder.glob(f"{kind}/*")) if path.is_dir()]
    options.sets = [] if options.only else sets
    for name in options.only:
        if not (named := [path for path in sets if options.folder / name in (path, path.parent)]):
            parser.error(f"{options.folder} holds no {name}")
        options.sets += named
    if not options.sets:
        parser.error(f"{options.folder} holds no set")
    return options


def main(words=None):
    options, known, new = parse(words), KNOWN.read_text().splitlines(), 0
    print(f"{'set':30} {'right':>13} {'':6} {'wrong':>5} {'CPU s':>6}")
    for folder in options.sets:
        kind, began = folder.parent.name, time.process_time()
        for score in KINDS[kind].measure(folder, options):
            name, right = f"{kind}/{score.name}", f"{score.right}/{score.total}"
            share = f"{score.right / score.total:.1%}" if score.total else ""
            seconds, began = time.process_time() - began, time.process_time()
            print(f"{name:30} {right:>13} {share:>6} {len(score.wrong):5} {seconds:6.1f}  {score.note}")
            for answer in (f"{name} {wrong}" for wrong in score.wrong):
                new += answer not in known
                print(f"  {'known' if answer in known else 'WRONG'}  {answer}")
            for miss in score.missed if options.missed else ():
                print(f"  missed {miss}")
            sys.stdout.flush()
    print(f"New wrong answers: {new}")
    return int(new > 0)


if __name__ == "__main__":
    one_core()
    sys.exit(main())
