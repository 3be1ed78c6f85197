"""What can be had back from a family's deck that is damaged."""

import contextlib
from collections.abc import Collection
from pathlib import Path

import cv2
import numpy as np

from companion.engine.errors import BadInput, TooNew
from companion.vision.cards.decks import deckfile
from companion.vision.cards.decks.deck import Deck
from companion.vision.cards.finding.face import SHAPES, cutout


def load_or_salvage(path: Path, labels: Collection[str]) -> tuple[Deck, bool]:
    """The deck, and whether it was whole. The file stays as it is. Raises `BadInput` for a newer format."""
    try:
        return Deck.load(path), True
    except TooNew:
        raise
    except (BadInput, OSError):
        deck = Deck()
    with contextlib.suppress(BadInput):
        for label, shape, jpeg in deckfile.salvage(path):
            picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
            usable = label in labels and shape in SHAPES and picture is not None
            # The bad byte may have turned one label into another.
            if usable and deck.read(face := cutout(np.asarray(picture), shape)).card in (None, label):
                deck.learn(label, face)
    return deck, False
