"""The die reader on a folder of photographs with a `truth.json`, and on our own art, which has no die."""

import argparse
import json
import statistics
import time
from collections import Counter
from pathlib import Path

import cv2

from companion.practice.overhead import OverheadRig
from companion.storage.photos import read_photo
from companion.vision.dice import read_dice
from tests.vision.films import box


def on_photographs(folder):
    tally, times = Counter(), []
    for name, truths in json.loads((folder / "truth.json").read_text()).items():
        image, began = read_photo(folder / name), time.thread_time()
        dice = read_dice(image)
        times.append(time.thread_time() - began)
        for truth in truths:
            left, top, right, bottom = truth["box"]
            inside = [die for die in dice if left <= die.x <= right and top <= die.y <= bottom]
            die = min(
                inside,
                key=lambda die: abs(2 * die.x - left - right) + abs(2 * die.y - top - bottom),
                default=None,
            )
            dice = [other for other in dice if other is not die]
            verdicts = {None: "unsure", truth["value"]: "right"}
            tally[verdicts.get(die.value, "wrong") if die else "missed"] += 1
        tally["invented"] += len(dice)
    print(f"{folder.name}: {dict(tally)}, {1000 * statistics.median(times):.0f} ms a picture")


def on_our_art(pictures):
    for game_id in ("thieves", "police"):
        edition, art, _model, _deck = box(game_id)
        things, seen = list(art.things), 0
        for seed in range(pictures):
            cells = art.cells[:: 1 if art.dealt else 9][seed % 2 :]
            layout = {cell: things[(seed + place) % len(things)] for place, cell in enumerate(cells)}
            laid = list(art.cards)[seed % len(art.cards)]
            frame = OverheadRig(edition.board, art, seed, (1920, 1080)).frame(
                layout if seed % 4 else {}, {}, laid=laid
            )
            seen += len(read_dice(frame))
        print(f"{game_id}: {seen} dice in {pictures} pictures")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--pictures", type=int, default=20)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    if arguments.folder:
        on_photographs(arguments.folder)
    on_our_art(arguments.pictures)
