"""Rendered dice among our own boards, cards, pawns and toys. `real` has the photographs."""

import argparse
from collections import Counter
from random import Random

import cv2
import numpy as np

from companion.practice.overhead import OverheadRig, Piece
from companion.practice.toys import Die, toy_box
from companion.vision.dice import read_dice
from tests.vision.films import box


def on_our_art(game_id, pictures):
    edition, art, _model, _deck = box(game_id)
    things, board, tally = list(art.things), edition.board, Counter(invented=0)
    for seed in range(pictures):
        rig, random = OverheadRig(board, art, seed, (1920, 1080)), Random(seed)
        cells = art.cells[:: 1 if art.dealt else 9][seed % 2 :]
        layout = {cell: things[(seed + place) % len(things)] for place, cell in enumerate(cells)}
        pawns = dict(zip(art.pieces, random.sample(list(art.cells), len(art.pieces)), strict=True))
        if seed % 3:
            rig.toys = toy_box([*art.pieces, *things * (not art.dealt)][:8], 25, random)
        rig.arrange(layout if seed % 4 else {}, pawns, list(art.cards)[seed % len(art.cards)])
        dice = []
        for number in range(10):
            x, y = (number + 0.5) * board.width / 10, random.uniform(0, board.height)
            if rig.has_room_for_die(x, y):
                rig.pieces["die", str(number)] = Piece(3, Die(number % 6 + 1), x, y, random.uniform(0, 90))
                dice.append((number % 6 + 1, rig.pixels_of(np.array([x, y, 8.0]))))
        found = read_dice(rig.film())
        for value, (x, y) in dice:
            die = next((die for die in found if np.hypot(die.x - x, die.y - y) < die.side / 2), None)
            tally[{value: "right", None: "unsure"}.get(die.value, "wrong") if die else "missed"] += 1
            found = [other for other in found if other is not die]
        tally["invented"] += len(found)
    print(f"{game_id}, {pictures} pictures: {dict(tally)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=20)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    for game_id in ("thieves", "police"):
        on_our_art(game_id, arguments.pictures)
