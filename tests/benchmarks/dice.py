"""The die reader on our own boards and cards, where there is no die. `real` has the photographs."""

import argparse

import cv2

from companion.practice.overhead import OverheadRig
from companion.vision.dice import read_dice
from tests.vision.films import box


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
    parser.add_argument("--pictures", type=int, default=20)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    on_our_art(arguments.pictures)
