"""The recogniser and the ORB recipe on drawn pictures of our own cards, at 1280 x 720.

python -m tests.benchmarks.card_rendered [--game police]
"""

import argparse
import math
import time
from itertools import islice
from pathlib import Path

import numpy as np

from companion.art.raster import pixels
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.practice.scanner import Hold, Room
from companion.vision.cards import deck_for
from companion.vision.cards.scene import opaque
from companion.words import LANGUAGES
from tests.benchmarks.card_foreign import KINDS
from tests.benchmarks.card_recipes import Recipe, Tally, one_core, report

SIZE = (1280, 720)


def shots(faces, count, seed, heights=(0.15, 0.8)):
    """Each (label, face) in turn: any rotation, tilt to 35 degrees, fingers, blur, warm and dim light."""
    random = np.random.default_rng(seed)
    for number in range(count):
        if number % 5 == 0:
            room = Room(
                int(random.integers(2**31)), SIZE, random.uniform(0.35, 1), random.uniform(-0.1, 0.45)
            )
        label, face = faces[number % len(faces)]
        height = random.uniform(*heights)
        play = max(0, 0.5 - height / math.sqrt(2))
        x, y, turn, tilt, axis, blur = random.uniform(
            (0.3, 0.5 - play, 0, 0, 0, 0), (0.7, 0.5 + play, 360, 35, 360, 2)
        )
        yield (
            label,
            room.photograph(face, Hold(x, y, height, turn, tilt, axis, int(random.integers(4)), blur)),
        )


def drawn(things):
    return [(label, pixels(thing.picture, 600 / max(thing.picture.mm))) for label, thing in things.items()]


def box(game_id):
    game = find_game(game_id)
    edition = open_edition(game)
    return edition, [game.art(edition, language) for language in LANGUAGES]


def foreign_faces(game_id):
    """The other game's cards and made-up ones. One with a picture of ours is that one's target card."""
    ours = {Path(card.picture).stem for card in box(game_id)[0].cards.values()}
    edition, (art, _) = box(next(other for other in GAME_IDS if other != game_id))
    faces = [face for label, face in drawn(art.cards) if Path(edition.cards[label].picture).stem not in ours]
    return faces + [face for cards in KINDS.values() for _, face in islice(cards(), 0, 30, 2)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAME_IDS, default=GAME_IDS[0])
    parser.add_argument("--pictures", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--recipes", nargs="*", choices=("ORB", "SIFT"), default=("ORB",))
    arguments = parser.parse_args()
    one_core()
    edition, arts = box(arguments.game)
    for occasion in ("this start", "the next"):
        start = time.process_time()
        deck = deck_for(edition, *arts)
        print(f"{len(deck.labels)} cards ready in {time.process_time() - start:.2f} s at {occasion}")
    faces = [face for art in arts for face in drawn(art.cards)]
    foreign = [entry for face in foreign_faces(arguments.game) for entry in ((None, face), (None, None))]
    taught = [(label, opaque(face)) for label, face in drawn(arts[0].cards)]
    tallies = [Tally("ours", lambda image: deck.read(image).card)]
    tallies += [Tally(kind, Recipe(kind, taught)) for kind in arguments.recipes]
    for cards, count in ((faces, arguments.pictures), (foreign, arguments.pictures // 5)):
        for truth, image in shots(cards, count, arguments.seed + count):
            for tally in tallies:
                tally.add(image, truth)
    report(*tallies)


if __name__ == "__main__":
    main()
