import pytest

from companion.engine.edition import DECK_FILE
from companion.play.corrections import DeckCorrections
from companion.vision.cards import CardReader, Deck
from companion.vision.cards.finding.face import cutout
from tests.workshop.conftest import faces, own  # noqa: F401


@pytest.fixture
def box(own, faces):  # noqa: F811
    cards = {name: own.add_card(faces("thieves")[name]) for name in ("fox", "owl")}
    reader = CardReader(own.deck)
    corrections = DeckCorrections(own.edition, lambda: reader)

    def saved_reading(name):
        corrections.learn()
        return Deck.load(own.folder / DECK_FILE).read(faces("thieves")[name]).card

    return cards, corrections, faces("thieves"), saved_reading


def test_a_wrong_correction_spoils_no_card(box):
    cards, corrections, shown, saved_reading = box
    corrections.saw(3, shown["fox"])
    corrections.teach(cards["owl"], 3)
    assert (saved_reading("fox"), saved_reading("owl")) == (cards["fox"], cards["owl"])


def test_a_lesson_changes_with_its_correction_and_goes_with_its_undo(box):
    cards, corrections, shown, saved_reading = box
    corrections.saw(3, shown["rocket"])
    corrections.saw(5, shown["t-rex"])
    corrections.teach(cards["owl"], 3)
    corrections.teach(cards["owl"], 5)
    assert saved_reading("rocket") == cards["owl"]
    corrections.teach(cards["fox"], 3)
    assert (saved_reading("rocket"), saved_reading("t-rex")) == (cards["fox"], cards["owl"])
    corrections.take_back(3)
    assert (saved_reading("rocket"), saved_reading("t-rex")) == (None, None)


def test_a_face_that_lay_unnamed_on_a_cell_is_learnt_from_the_answer_about_that_cell(box):
    cards, corrections, shown, saved_reading = box
    corrections.on_cells = {"c07": cutout(shown["rocket"]), "c08": cutout(shown["t-rex"])}
    corrections.teach(cards["owl"], 3, "c07")
    corrections.teach(cards["fox"], 5, "c09")
    assert (saved_reading("rocket"), saved_reading("t-rex")) == (cards["owl"], None)
