"""What keeping a report costs, and how closely it replays: `python -m tests.benchmarks.report`."""

import argparse
import itertools
import time
from collections import defaultdict
from random import Random
from statistics import mean, median

import cv2
import numpy as np

from companion.cli.footage import LOOKS_AT_A_STILL
from companion.games import GAME_IDS
from companion.practice.overhead import OverheadRig
from companion.report.recorder import Recorder, laid_over
from companion.vision.board import BoardReading, BoardWatcher
from companion.vision.overhead import Sightings, Wanted
from hardware.frames import Frame
from tests.benchmarks.app_frames import SIZE
from tests.benchmarks.board_camera import box, studio
from tests.benchmarks.card_recipes import one_core

FPS = 10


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


def film(game_id, seed, size=SIZE):
    """Play with no rest: a hand comes in, changes one cell and leaves, every two seconds."""
    edition, art, _ = box(game_id)
    rig, random = OverheadRig(edition.board, art, seed, size), Random(seed)
    layout = studio(game_id).deal(np.random.default_rng(seed))
    while True:
        for step in range(8):
            yield "still" if step > 2 else "settling", rig.frame(layout, {})
        after = dict(layout)
        goal = np.array(edition.board.cells[play(game_id, after, random)][:2])
        start = np.array([edition.board.width / 2, edition.board.height])
        for step in range(12):
            hand = start + (goal - start) * min(step + 1, 12 - step, 5) / 5
            yield "hand", rig.frame(layout if step < 6 else after, {}, tuple(hand))
        layout = after


def measure(game_id, seed, seconds, times):
    model, ticks = box(game_id)[2], itertools.count()
    watcher, recorder = BoardWatcher(model), Recorder()
    for kind, frame_seen in itertools.islice(film(game_id, seed), seconds * FPS):
        cells = timed(times[kind, "reading"], watcher.see, frame_seen)
        reading = BoardReading(watcher.found, cells, {}, watcher.calibration)
        kept = model, Wanted(), Sightings(reading), 0
        timed(times[kind, "keeping"], recorder.add, Frame(frame_seen, next(ticks) / FPS), *kept)
    shots = recorder.shots()
    replay, frame, differing, opposed = BoardWatcher(model, shots[0].calibration), None, [], 0
    for shot in shots:
        frame = laid_over(frame, shot)
        for _look in range(1 if differing else LOOKS_AT_A_STILL):
            cells = replay.see(frame)
        others = [(thing, shot.cells[cell]) for cell, thing in cells.items() if thing != shot.cells[cell]]
        differing.append(len(others))
        opposed += sum(None not in pair for pair in others)
    for step in range(6):
        flickering = cv2.convertScaleAbs(frame_seen, alpha=1 - step % 2 / 5)
        timed(times["flicker"], recorder.add, Frame(flickering, next(ticks) / FPS), *kept)
    megabytes = sum(len(jpeg) for shot in shots for jpeg in shot.patches.values()) / 1e6
    print(
        f"{game_id} {seed}: {shots[-1].time - shots[0].time:.1f} s kept in {megabytes:.1f} MB;"
        f" {1 - mean(differing) / len(model.cells):.2%} of readings replay the same,"
        f" {differing.count(0)} of {len(shots)} frames in full, and {opposed} as another thing"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=36)
    parser.add_argument("--seeds", type=int, default=2)
    arguments, times = parser.parse_args(), defaultdict(list)
    one_core()
    for game_id, seed in itertools.product(GAME_IDS, range(1, arguments.seeds + 1)):
        measure(game_id, seed, arguments.seconds, times)
    for kind in ("still", "hand"):
        keeping, reading = (median(times[kind, work]) for work in ("keeping", "reading"))
        print(f"{kind} frame, median CPU: {keeping:.2f} ms to keep, {reading:.2f} ms to read")
    print(f"a frame that changes all over: {median(times['flicker']):.1f} ms to keep")


if __name__ == "__main__":
    main()
