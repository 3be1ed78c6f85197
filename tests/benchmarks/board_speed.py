"""The cost of a frame against one ArUco detection: `python -m tests.benchmarks.board_speed`."""

import time
from collections import Counter, defaultdict
from random import Random
from statistics import mean, median

import cv2
import numpy as np

from companion.games import GAME_IDS
from companion.practice.overhead import SIZE, OverheadRig
from companion.vision.board import BoardWatcher, read_board
from tests.benchmarks.board_camera import box, studio
from tests.benchmarks.card_recipes import one_core

FULL_HD = (1920, 1080)


def timed(times, work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    times.append(1000 * (time.process_time() - start))
    return result


def play(game_id, layout, random):
    """Turn a card, or move a piece. Gives the cell to watch."""
    art = box(game_id)[1]
    if "down" in art.things:
        cell = random.choice(art.cells)
        layout[cell] = "down" if layout.get(cell) != "down" else random.choice(list(art.cards))
    else:
        cell = random.choice([cell for cell in art.cells if cell not in layout])
        layout[cell] = layout.pop(random.choice(list(layout)))
    return cell


def follow(game_id, size, seed, times, delays):
    edition, art, model = box(game_id)
    rig, watcher, random = OverheadRig(edition.board, art, seed, size), BoardWatcher(model), Random(seed)
    layout = studio(game_id).deal(np.random.default_rng(seed))
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
    for _ in range(3):
        watcher.see(rig.frame(layout, {}))
    for turn in range(40):
        frame = rig.frame(layout, {})
        timed(times["aruco"], detector.detectMarkers, frame)
        timed(times["unchanged"], watcher.see, frame)
        if turn % 8 == 0:
            timed(times["unseen"], read_board, model, frame)
        cell, seen = play(game_id, layout, random), []
        hands = [edition.board.cells[cell][:2]] * (turn % 2)
        for hand in [*hands, None, None, None, None, None]:
            frame = timed(times["rig"], rig.frame, layout, {}, hand)
            if timed(seen, watcher.see, frame)[cell] == layout[cell]:
                break
        delays[len(seen) - len(hands)] += 1
        times["watcher"] += seen
        if not hands:
            times["turned"].append(max(seen))


def main():
    one_core()
    for game_id in GAME_IDS:
        times, delays = defaultdict(list), Counter()
        for seed in range(1, 6):
            follow(game_id, FULL_HD, seed, times, delays)
        aruco = median(times["aruco"])
        print(f"{game_id}, 1920x1080, medians: one ArUco detection {aruco:.1f} ms")
        for kind in ("unchanged", "turned", "unseen"):
            print(f"  {kind}: {median(times[kind]):.2f} ms, {median(times[kind]) / aruco:.2f} times")
        print(f"  frames from lying still to the reading: {dict(sorted(delays.items()))}")
        times.clear()
        follow(game_id, SIZE, 1, times, Counter())
        print(
            f"  practice table, mean busy frame: {mean(times['rig']):.1f} + {mean(times['watcher']):.1f} ms"
        )


if __name__ == "__main__":
    main()
