from dataclasses import replace

import pytest

from companion.engine.edition import DECK_FILE
from companion.practice.scanner import ScannerRig
from companion.storage import folders
from companion.vision.cards import Deck, deck_for
from tests.benchmarks.card_rendered import box


@pytest.mark.slow
@pytest.mark.parametrize("game", ["thieves", "police"])
def test_every_card_of_our_boxes_is_read_in_either_language(game):
    edition, arts = box(game)
    deck = deck_for(edition, *arts)
    for art in arts if game == "police" else arts[:1]:
        rig = ScannerRig(art, seed=1, size=(640, 360))
        assert [deck.read(rig.frame(card)).card for card in art.cards] == list(art.cards)
        assert deck.read(rig.frame(None)).card is None


def test_the_deck_is_kept_for_the_next_start_and_made_again_if_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "cache", lambda: tmp_path)
    edition, (art, _) = box("thieves")
    two, three = (replace(art, cards=dict(list(art.cards.items())[:count])) for count in (2, 3))
    labels = deck_for(edition, two).labels
    (kept,) = tmp_path.glob("decks/*")
    with monkeypatch.context() as patch:
        patch.delattr(Deck, "learn_all")
        assert deck_for(edition, two).labels == labels
    kept.write_bytes(b"spoilt")
    assert deck_for(edition, two).labels == labels
    assert len(deck_for(edition, three).labels) == 3


def test_an_own_box_uses_its_taught_deck(deck, tmp_path):
    edition, (art, _) = box("thieves")
    deck.save(tmp_path / DECK_FILE)
    assert deck_for(replace(edition, own=True, folder=tmp_path), art).labels == deck.labels
