"""Made-up decks of other kinds, drawn as sets of photographs for `real`.

python -m tests.benchmarks.card_foreign FOLDER/photos
"""

import argparse
import itertools
from pathlib import Path

import cv2
import numpy as np

from companion.practice.scanner import Hold, Room

PAPER, BLACK, RED = (245, 248, 248, 255), (30, 25, 25, 255), (40, 35, 200, 255)
PIPS = {
    1: [(0, 0)],
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
}
PIPS |= {5: PIPS[4] + PIPS[1], 6: [*PIPS[4], (-1, 0), (1, 0)]}
PIPS |= {7: [*PIPS[6], (0, -0.5)], 8: [*PIPS[6], (0, -0.5), (0, 0.5)]}
PIPS |= {9: PIPS[4] + PIPS[1] + list(itertools.product((-1, 1), (-0.33, 0.33)))}


def blank(width=300, height=420, colour=PAPER):
    return np.full((height, width, 4), colour, np.uint8)


def write(card, text, x, y, size=0.8, colour=BLACK):
    inked = np.ascontiguousarray(card[..., :3])
    cv2.putText(inked, text, (x, y), cv2.FONT_HERSHEY_DUPLEX, size, colour[:3], 2, cv2.LINE_AA)
    card[..., :3] = inked


def painting(seed, width, height):
    """Soft colours, brush strokes and grain, with no clean outline."""
    random = np.random.default_rng(seed)

    def cloud(cells, depth):
        noise = random.normal(0, depth, (cells, cells, 1)) + random.normal(0, depth / 2, (cells, cells, 3))
        return cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC)

    art = (random.uniform(80, 170, 3) + cloud(3, 35)).clip(0, 255).astype(np.uint8)
    for _ in range(40):
        start = random.uniform(0, (width, height))
        stroke = (start + random.normal(0, width / 12, (3, 2)).cumsum(axis=0)).astype(np.int32)
        over = cv2.polylines(
            art.copy(), [stroke], False, random.uniform(0, 255, 3).tolist(), int(random.integers(3, 22))
        )
        art = cv2.addWeighted(art, 0.5, cv2.blur(over, (3, 3)), 0.5, 0)
    return cv2.cvtColor(
        (art + cloud(12, 14) + cloud(40, 8)).clip(0, 255).astype(np.uint8), cv2.COLOR_BGR2BGRA
    )


def pip(card, suit, x, y, size):
    colour = RED if suit in ("hearts", "diamonds") else BLACK
    t = np.linspace(0, 2 * np.pi, 60)
    heart = np.stack([np.sin(t) ** 3, -(13 * np.cos(t) - 5 * np.cos(2 * t) - 2 * np.cos(3 * t)) / 16], axis=1)
    stem, leaf = (
        np.array([[0, 0], [0.35, 1.1], [-0.35, 1.1]]),
        0.47 * np.stack([np.cos(t), np.sin(t)], axis=1),
    )
    parts = {
        "hearts": [heart],
        "diamonds": [np.array([[0, -1.1], [0.85, 0], [0, 1.1], [-0.85, 0]])],
        "spades": [heart * (1, -0.95), stem],
        "clubs": [stem, *(leaf + at for at in ((0, -0.55), (-0.5, 0.2), (0.5, 0.2)))],
    }
    for part in parts[suit]:
        cv2.fillPoly(card, [(part * size + (x, y)).round().astype(np.int32)], colour, cv2.LINE_AA)
    return colour


def playing_cards():
    """They differ in a count of symbols, or in the symbol."""
    for suit, rank in itertools.product(("hearts", "spades", "diamonds", "clubs"), PIPS):
        card = blank()
        for _ in range(2):
            write(card, str(rank), 16, 50, 1.2, pip(card, suit, 28, 76, 12))
            card = card[::-1, ::-1].copy()
        for x, y in PIPS[rank]:
            pip(card, suit, 150 + 62 * x, 210 + 125 * y, 28)
        yield f"{rank}-{suit}", card


def text_cards():
    """They share a frame and a picture, and differ in a line of text."""
    orders = ("Go to the", "Wait at the", "Search the", "Leave the")
    places = ("old church", "harbour", "factory", "library", "town hall", "garage", "market", "school")
    for order, place in itertools.product(orders, places):
        card = blank()
        cv2.rectangle(card, (16, 16), (283, 403), (150, 80, 30, 255), 8)
        card[36:190, 36:264] = painting(0, 228, 154)
        for row, line in enumerate(("Calling all cars!", order, place)):
            write(card, line, 40, 250 + 50 * row, 0.85)
        yield f"{order} {place}", card


def framed_cards(count=40):
    """Trading cards: a dark border, a painting and small print."""
    for number in range(count):
        card = blank(colour=BLACK)
        card[14:-14, 14:-14] = ((170, 120, 70, 255), (80, 140, 70, 255), (70, 80, 180, 255))[number % 3]
        card[56:236, 28:-28] = painting(number + 1, 244, 180)
        card[24:50, 28:-28] = card[250:390, 28:-28] = (205, 220, 225, 255)
        write(card, f"Beast {number * 7919 % 1000}", 34, 44, 0.6)
        for row in range(4):
            write(card, f"Gain {(number + row) * 31 % 97} and draw", 36, 278 + 28 * row, 0.55)
        yield f"framed-{number}", card


def borderless_cards(count=40):
    return ((f"borderless-{number}", painting(1000 + number, 280, 420)) for number in range(count))


def round_cards(count=30):
    for number in range(count):
        random, card = np.random.default_rng(number), blank(400, 400, (0, 0, 0, 0))
        cv2.circle(card, (200, 200), 199, PAPER, -1, cv2.LINE_AA)
        for angle in np.arange(6) * np.pi / 2.5:
            centre = 200 + (120 * np.array([np.cos(angle), np.sin(angle)]) if angle else 0)
            t = np.linspace(0, 2 * np.pi, 9, endpoint=False)
            star = centre + random.uniform(18, 58, (9, 1)) * np.stack([np.cos(t), np.sin(t)], axis=1)
            cv2.fillPoly(card, [star.astype(np.int32)], (*random.uniform(0, 220, 3), 255), cv2.LINE_AA)
        yield f"round-{number}", card


KINDS = {
    "playing": playing_cards,
    "text": text_cards,
    "framed": framed_cards,
    "borderless": borderless_cards,
    "round": round_cards,
}


def photograph(face, seed, careful=False, size=(720, 540)):
    """A card in a room of its own. A parent who teaches holds it with more care than a child who plays."""
    random = np.random.default_rng(seed)
    room = Room(int(random.integers(2**31)), size, random.uniform(0.6, 1), random.uniform(-0.1, 0.3))
    x, y, height, turn, tilt, axis, blur = random.uniform(
        (0.42, 0.45, 0.5, 0, 0, 0, 0.3), (0.58, 0.55, 0.75, 360, 18, 360, 0.9)
    )
    if careful:
        return room.photograph(face, Hold(x, y, height, turn, tilt, axis, int(random.integers(2)), blur))
    return room.photograph(
        face,
        Hold(
            x,
            y,
            height * random.uniform(0.65, 1),
            turn,
            1.8 * tilt,
            axis,
            int(random.integers(3)),
            1.4 * blur,
        ),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    seeds = itertools.count(100_000 * arguments.seed)
    for kind, cards in KINDS.items():
        for number, (label, face) in enumerate(cards()):
            taught = [f"teach/{label}/{n}" for n in range(2)] + [f"test/{label}/{n}" for n in range(4)]
            for name in [f"unknown/{label}-{n}" for n in range(6)] if number % 7 == 3 else taught:
                path = arguments.folder / kind / f"{name}.jpg"
                path.parent.mkdir(parents=True, exist_ok=True)
                cv2.imwrite(str(path), photograph(face, next(seeds), name.startswith("teach")))


if __name__ == "__main__":
    main()
