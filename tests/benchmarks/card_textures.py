"""Made-up decks whose cards differ only in how a shape is filled, drawn as sets for `real`.

    python -m tests.benchmarks.card_textures FOLDER/photos

Each card is taught from one photograph. In `together`, every fill of a few designs is taught. In `alone`,
one fill of each design is, so the deck holds no hint of the look-alikes that are then shown to it.
"""

import argparse
import itertools
from pathlib import Path

import cv2
import numpy as np

from tests.benchmarks.card_foreign import PAPER, blank, photograph, write

WIDTH, HEIGHT = 600, 840
SIZE = (960, 720)
_Y, _X = np.mgrid[:HEIGHT, :WIDTH]


def _dots(*centres):
    return sum(np.hypot(_X - x, _Y - y) < 16 for x, y in centres)


FILLS = {
    "empty": lambda: 0 * _X,
    "pale": lambda: 0 * _X + 0.25,
    "dark": lambda: 0 * _X + 0.6,
    "solid": lambda: 0 * _X + 1,
    "stripes": lambda: _Y % 18 < 4,
    "upright-stripes": lambda: _X % 18 < 4,
    "slanting-stripes": lambda: (_X + _Y) % 26 < 6,
    "broad-stripes": lambda: _Y % 44 < 11,
    "hatching": lambda: (_X % 22 < 3) | (_Y % 22 < 3),
    "dots": lambda: np.hypot(_X % 24 - 12, _Y % 24 - 12) < 5,
    "a-mark": lambda: _dots((300, 400)),
    "two-marks": lambda: _dots((300, 400), (300, 460)),
    "a-corner-mark": lambda: 0 * _X,
}
"""How much ink each pixel within the shape gets."""


def textured(design, fill):
    """A shape, a word and perhaps a frame, all chosen by the number `design`."""
    random = np.random.default_rng(design)
    ink = np.array([*random.permutation([30, random.uniform(30, 130), random.uniform(60, 200)]), 255])
    paper = PAPER if design % 3 else (*random.uniform(190, 245, 3), 255)
    card = blank(WIDTH, HEIGHT, paper)
    turns = np.linspace(0, 2 * np.pi, random.integers(5, 10), endpoint=False) + random.uniform(0, 1)
    radii = random.uniform(0.6, 1, (len(turns), 1)) * (220, 290)
    shape = ((300, 420) + radii * np.stack([np.cos(turns), np.sin(turns)], axis=1)).astype(np.int32)
    inked = cv2.fillPoly(np.zeros((HEIGHT, WIDTH), np.uint8), [shape], 1) * FILLS[fill]()
    card[:] = card + inked[..., None] * (ink - card)
    if fill == "a-corner-mark":
        cv2.circle(card, (500, 735), 16, ink.tolist(), -1, cv2.LINE_AA)
    cv2.polylines(card, [shape], True, ink.tolist(), 10, cv2.LINE_AA)
    if design % 2:
        cv2.rectangle(card, (30, 30), (WIDTH - 30, HEIGHT - 30), ink.tolist(), 12)
    card = cv2.resize(card, None, fx=0.75, fy=0.75, interpolation=cv2.INTER_AREA)
    write(card, f"No. {design}", 50, 80, 1.1)
    return card


def shots(first):
    """The folder of each picture, with its design and its fill."""
    for design, fill in itertools.product(range(first, first + 3), FILLS):
        for part in ("teach", "test", "test"):
            yield f"together/{part}/{design}-{fill}", design, fill
    for design, own in enumerate(FILLS, first + 3):
        for part in ("teach", "test", "test", "test"):
            yield f"alone/{part}/{design}-{own}", design, own
        yield from (("alone/unknown", design, fill) for fill in FILLS if fill != own)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for number, (folder, design, fill) in enumerate(shots(100 * arguments.seed), 1000 * arguments.seed):
        path = arguments.folder / folder / f"{design}-{fill}-{number}.jpg"
        path.parent.mkdir(parents=True, exist_ok=True)
        cv2.imwrite(str(path), photograph(textured(design, fill), number, "/teach/" in folder, SIZE))


if __name__ == "__main__":
    main()
