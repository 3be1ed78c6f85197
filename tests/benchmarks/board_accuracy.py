"""How well one overhead picture is read: `python -m tests.benchmarks.board_accuracy`."""

import argparse
from collections import Counter

from companion.games import GAME_IDS
from companion.vision.board import read_board
from tests.benchmarks.board_camera import box, studio, wrong_cells
from tests.benchmarks.card_recipes import one_core


def measure(game_id, hand, seeds):
    model, count = box(game_id)[2], Counter()
    [other] = (box(name)[2] for name in GAME_IDS if name != game_id)
    for seed in seeds:
        shot = studio(game_id).shoot(seed, hand)
        image = shot.image()
        found, cells, *_ = read_board(model, image)
        count["lost"] += not found
        for cell, answer in wrong_cells(shot, cells):
            count["wrong"] += 1
            print(f"  seed {seed}, {cell}: {answer} for {shot.truth[cell]}, {shot.covered[cell]:.0%} hidden")
        for cell, truth in shot.truth.items():
            count["hidden"] += shot.covered[cell] > 0
            if not shot.covered[cell]:
                for kind in ("cells",) if truth in ("empty", "down") else ("cells", "things"):
                    count[kind] += 1
                    count[f"{kind} right"] += cells[cell] == truth
        if hand is None:
            count["mistaken"] += read_board(other, image).found
    return count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=200, help="of each game, bare and with an arm")
    parser.add_argument("--seed", type=int, default=10_000)
    arguments = parser.parse_args()
    one_core()
    for game_id in GAME_IDS:
        for number, (hand, share) in enumerate(((None, 1), ("arm", 1), ("fingers", 4))):
            first = arguments.seed + number * arguments.pictures
            seeds = range(first, first + max(1, arguments.pictures // share))
            count = measure(game_id, hand, seeds)
            cells, things = (
                f"{count[f'{kind} right']}/{count[kind]} ({count[f'{kind} right'] / max(1, count[kind]):.2%})"
                for kind in ("cells", "things")
            )
            print(
                f"{game_id}, {hand or 'no hand'}, {len(seeds)} pictures: uncovered cells {cells}, "
                f"faces and pieces {things}, wrong {count['wrong']}, covered cells {count['hidden']}, "
                f"board not found {count['lost']}"
                + ("" if hand else f", taken for the other game's {count['mistaken']}"),
                flush=True,
            )


if __name__ == "__main__":
    main()
