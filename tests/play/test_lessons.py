import pytest

from companion.engine.edition import DECK_FILE
from companion.play.lessons import Lessons
from companion.vision.cards import CardReader, Deck
from tests.workshop.conftest import faces, own  # noqa: F401


@pytest.fixture
def box(own, faces):  # noqa: F811
    cards = {name: own.add_card(faces("thieves")[name]) for name in ("fox", "owl")}
    reader = CardReader(own.deck)
    lessons = Lessons(own.edition, lambda: reader)

    def saved_reading(name):
        lessons.learn()
        return Deck.load(own.folder / DECK_FILE).read(faces("thieves")[name]).card

    return cards, lessons, faces("thieves"), saved_reading


def test_a_wrong_correction_spoils_no_card(box):
    cards, lessons, shown, saved_reading = box
    lessons.saw(3, shown["fox"])
    lessons.teach(cards["owl"], 3)
    assert (saved_reading("fox"), saved_reading("owl")) == (cards["fox"], cards["owl"])


def test_a_lesson_changes_with_its_correction_and_goes_with_its_undo(box):
    cards, lessons, shown, saved_reading = box
    lessons.saw(3, shown["rocket"])
    lessons.saw(5, shown["t-rex"])
    lessons.teach(cards["owl"], 3)
    lessons.teach(cards["owl"], 5)
    assert saved_reading("rocket") == cards["owl"]
    lessons.teach(cards["fox"], 3)
    assert (saved_reading("rocket"), saved_reading("t-rex")) == (cards["fox"], cards["owl"])
    lessons.take_back(3)
    assert (saved_reading("rocket"), saved_reading("t-rex")) == (None, None)
