"""Real photographs of boards: `python -m tests.benchmarks.board_photos FOLDER`.

Each set in FOLDER has `edition/`, `pictures/` and `truth.json` ({picture: {cell: thing or "empty"}}). A board
that looks the same when turned also has `turns.json` ([{cell: cell}]), and is scored at its best turn.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from companion.games.editions import game_of
from companion.storage.edition_files import read_edition
from companion.storage.photos import read_photo
from companion.vision.board import EMPTY, BoardWatcher, board_model, read_board
from tests.benchmarks.card_recipes import one_core


def leaning(image, random):
    """From another side: any rotation, some tilt, and a margin of table."""
    height, width = image.shape[:2]
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    turn = cv2.getRotationMatrix2D((0, 0), random.uniform(0, 360), 1)[:, :2]
    moved = (corners + random.uniform(-0.07, 0.07, (4, 2)) * (width, height)) @ turn
    moved = np.float32(moved - moved.min(0))
    warp, size = cv2.getPerspectiveTransform(corners, moved), moved.max(0).astype(int).tolist()
    return cv2.warpPerspective(image, warp, size, flags=cv2.INTER_CUBIC, borderValue=(70, 90, 120))


def dim(image, random):
    """Half the light, of another colour, with more noise."""
    lit = image * random.uniform(0.42, 0.62, 3) + random.normal(0, 2.5, image.shape)
    return cv2.imdecode(cv2.imencode(".jpg", lit.clip(0, 255).astype(np.uint8))[1], cv2.IMREAD_COLOR)


CHANGES = {
    "none": lambda image, _: image,
    "mirror": lambda image, _: cv2.flip(image, 1),
    "leaning": leaning,
    "dim": dim,
}


def score(cells, truth, turns):
    """How many are right, wrong and there in all, at the turn with the fewest wrong."""
    counts = []
    for turn in [{}, *turns]:
        count = Counter()
        for cell, thing in truth.items():
            answer, kind = cells[turn.get(cell, cell)], "empty" if thing == EMPTY else "taken"
            count.update({kind: 1, f"{kind} right": answer == thing, "wrong": answer not in (None, thing)})
        counts.append(count)
    return min(counts, key=lambda count: (count["wrong"], -count["empty right"] - count["taken right"]))


def measure(folder, change):
    edition = read_edition(folder / "edition")
    model = board_model(edition, game_of(edition).art(edition, "en"))
    turns = json.loads(path.read_bytes()) if (path := folder / "turns.json").exists() else []
    alone, followed, times = Counter(), Counter(), []
    watcher, random = BoardWatcher(model), np.random.default_rng(0)
    for name, truth in sorted(json.loads((folder / "truth.json").read_bytes()).items()):
        image = change(read_photo(folder / "pictures" / name, 2304), random)
        start = time.process_time()
        reading = read_board(model, image)
        times.append(time.process_time() - start)
        count = score(reading.cells, truth, turns)
        alone.update(count + Counter(found=reading.found))
        first, second = (score(watcher.see(image), truth, turns) for _ in range(2))
        followed.update(second + Counter(wrong=first["wrong"]))
        if wrong := count["wrong"] + first["wrong"] + second["wrong"]:
            print(f"  {name}: {wrong} wrong")
    print(f"{folder.name}: found {alone['found']}/{len(times)}, {1000 * median(times):.0f} ms a picture")
    for way, count in (("each alone", alone), ("in order, two frames each", followed)):
        rights = ((kind, count[f"{kind} right"], count[kind]) for kind in ("empty", "taken"))
        shares = (f"{kind} {right}/{total} ({right / max(1, total):.1%})" for kind, right, total in rights)
        print(f"  {way}: {', '.join(shares)}, wrong {count['wrong']}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a set, or a folder of sets")
    parser.add_argument(
        "--change", choices=CHANGES, default="none", help="what is done to each picture first"
    )
    arguments = parser.parse_args()
    one_core()
    truths = sorted([*arguments.folder.glob("truth.json"), *arguments.folder.glob("*/truth.json")])
    if not truths:
        parser.error(f"{arguments.folder} holds no set with a truth.json")
    for truth in truths:
        measure(truth.parent, CHANGES[arguments.change])


if __name__ == "__main__":
    main()
