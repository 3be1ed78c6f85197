import cv2
import numpy as np
import pytest

from companion.practice.scanner import ScannerRig
from companion.workshop import teaching
from companion.workshop.stillness import Stillness


def rests(stillness, frames):
    """What would be studied: one entry for each time the picture comes to rest."""
    return [stillness.newcomer(frame) for frame in frames if stillness.see(frame)]


def test_a_card_in_a_trembling_hand_is_taken_once_and_the_clutter_never(table):
    rig, stillness = ScannerRig(table("thieves").box.art, seed=1), Stillness()
    seen = rests(stillness, (rig.frame(card) for card in (None, "fox", None) for _frame in range(7)))
    assert [picture is not None for picture in seen] == [False, True, False]
    assert seen[1].size < 0.8 * rig.frame(None).size


def test_a_moving_card_is_not_taken(table):
    frame = table("thieves").card_frame("fox")
    assert rests(Stillness(), (np.roll(frame, 40 * step, axis=1) for step in range(8))) == []


def test_a_change_of_exposure_is_no_card(table):
    empty = table("thieves").card_frame(None)
    assert rests(Stillness(), [empty] * 3 + [cv2.convertScaleAbs(empty, alpha=0.6)] * 3) == [None, None]


def test_a_card_is_learnt_once(own, table):
    shown = [teaching.teach(own, table("thieves").card_frame(card)) for card in ("fox", "owl", "fox")]
    assert [(outcome.kind, outcome.card) for outcome in shown] == [
        ("learnt", "card-01"),
        ("learnt", "card-02"),
        ("known", "card-01"),
    ]


@pytest.mark.parametrize(("card", "light", "flaw"), [(None, 1, "no-card"), ("fox", 0.15, "dark")])
def test_a_poor_picture_teaches_nothing(own, table, card, light, flaw):
    assert (
        teaching.teach(own, cv2.convertScaleAbs(table("thieves").card_frame(card), alpha=light)).kind == flaw
    )
    assert not own.edition.cards


def test_twins_in_one_picture_are_copies_however_often_it_is_taken(own, table):
    three = np.hstack([table("thieves").card_frame(card)[:, 250:-250] for card in ("pass", "fox", "pass")])
    assert teaching.teach_spread(own, three) == (["card-01", "card-02"], 1, [])
    assert teaching.teach_spread(own, three) == ([], 3, [])
    assert sorted(card.copies for card in own.edition.cards.values()) == [1, 2]


def test_a_target_is_matched_to_its_object_and_then_read_as_it(own, table, faces):
    names = {name: own.add_card(faces("thieves")[name]) for name in ("fox", "owl", "trophy", "light-bulb")}
    for name, card in names.items():
        target = table("thieves").card_frame(f"target-{name}")
        assert teaching.match_target(own, target).card == card
        assert own.deck.read(target).card == card
    stranger = teaching.match_target(own, table("thieves").card_frame("target-rocket"))
    assert (stranger.kind, sorted(stranger.likeliest)) == ("unmatched", sorted(names.values()))
