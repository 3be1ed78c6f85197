"""Teaching time, and how a scan's time and the deck's memory grow from 55 cards to 550.

python -m tests.benchmarks.card_scaling
"""

import tempfile
import time
import tracemalloc
from pathlib import Path

from companion.vision.cards import Deck
from companion.vision.cards.finding.face import cutout
from tests.benchmarks.card_foreign import framed_cards, photograph
from tests.benchmarks.card_recipes import Tally, one_core

SMALL, LARGE = 55, 550


def teaching(cards):
    photos = [
        (label, photograph(face, 3 * n + k, careful=True))
        for n, (label, face) in enumerate(cards)
        for k in range(3)
    ]
    start = time.process_time()
    Deck().learn_all(photos)
    print(f"{len(cards)} cards taught from 3 photographs each in {time.process_time() - start:.1f} s")


def opened(cards, path):
    """A deck as `companion scan` has it, read from its file."""
    deck = Deck()
    deck.learn_all((label, cutout(face)) for label, face in cards)
    deck.save(path)
    tracemalloc.start()
    deck = Deck.load(path)
    deck.read(photograph(None, 0))  # with no card, every index is searched, and so built
    memory = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    in_memory, on_disk = (size / len(cards) / 1000 for size in (memory, path.stat().st_size))
    print(f"{len(cards)} cards: {in_memory:.1f} kB a card in memory, {on_disk:.1f} kB on disk")
    return deck


def main():
    one_core()
    cards = list(framed_cards(LARGE))
    teaching(cards[:SMALL])
    with tempfile.TemporaryDirectory() as folder:
        decks = [opened(cards[:count], Path(folder) / "cards.deck") for count in (SMALL, LARGE)]
    small, large = (
        Tally(str(len(deck.labels)), lambda image, deck=deck: deck.read(image).card) for deck in decks
    )
    for number in range(LARGE):
        for tally, (label, face) in ((small, cards[number % SMALL]), (large, cards[number])):
            tally.add(photograph(face, 10_000 + number), label)
    in_all = sum(large.times) / sum(small.times)
    print(
        f"{small}\n{large}: {large.median / small.median:.2f} times the median, {in_all:.2f} times the mean"
    )


if __name__ == "__main__":
    main()
