import cv2
import pytest

from companion.vision.cards import Deck
from companion.vision.cards.finding.face import cutout
from tests.benchmarks.card_foreign import framed_cards

cv2.setNumThreads(1)


@pytest.fixture(scope="session")
def faces():
    """Six trading cards. The last is never taught."""
    return dict(framed_cards(6))


@pytest.fixture
def deck(faces):
    deck = Deck()
    deck.learn_all((label, cutout(face)) for label, face in list(faces.items())[:-1])
    return deck
