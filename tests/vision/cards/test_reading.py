"""Cards of every kind are named, and those that were not taught are not."""

from itertools import islice

import cv2
import numpy as np
import pytest

from companion.practice.scanner import Hold, Room
from companion.vision.cards import REASONS, Deck
from companion.vision.cards.finding.face import cutout
from tests.benchmarks import card_foreign as made_up
from tests.benchmarks.card_foreign import photograph

SIZE = (640, 480)


def taught(cards):
    deck = Deck()
    deck.learn_all((label, cutout(face)) for label, face in cards)
    return deck


def held(face, **hold):
    return Room(3, SIZE).photograph(face, Hold(**hold))


def star_card(ink, paper=made_up.PAPER):
    card = made_up.blank(colour=paper)
    star = [
        (150 + r * np.sin(n * np.pi / 5), 200 - r * np.cos(n * np.pi / 5))
        for n, r in enumerate((110, 50) * 5)
    ]
    cv2.fillPoly(card, [np.int32(star)], (*ink, 255), cv2.LINE_AA)
    made_up.write(card, "STAR", 105, 350, 1.1)
    return card


KINDS = {
    "a count of symbols": lambda: list(made_up.playing_cards())[3:8],
    "a symbol": lambda: list(made_up.playing_cards())[4::9],
    "a line of text": lambda: list(islice(made_up.text_cards(), 5)),
    "a picture in a frame": lambda: list(made_up.framed_cards(12))[::3],
    "a borderless painting": lambda: list(made_up.borderless_cards(4)),
    "a round face": lambda: list(made_up.round_cards(4)),
    "the colour of the ink": lambda: [
        (str(ink), star_card(ink)) for ink in ((30, 30, 210), (40, 160, 30), (200, 110, 20), (150, 30, 140))
    ],
    "the colour of the paper": lambda: [
        (str(paper), star_card((30, 30, 30), (*paper, 255)))
        for paper in ((90, 90, 240), (240, 170, 80), (110, 220, 110))
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_cards_are_told_apart_by(kind):
    *cards, (_, untaught) = KINDS[kind]()
    deck = Deck()
    deck.learn_all(
        (label, photograph(face, 10 * n + k, careful=True))
        for n, (label, face) in enumerate(cards)
        for k in range(2)
    )
    assert [deck.read(held(face, turn=200, tilt=20, height=0.6)).card for _, face in cards] == [
        label for label, _ in cards
    ]
    assert [deck.read(held(untaught, turn=turn, height=0.6)).card for turn in (10, 120)] == [None, None]


@pytest.mark.parametrize(
    "hold",
    [
        {"turn": 45},
        {"turn": 180, "fingers": 3},
        {"tilt": 35, "tilt_axis": 60, "turn": 300},
        {"height": 0.25, "x": 0.2},
        {"height": 0.9},
        {"blur": 2},
    ],
    ids=str,
)
def test_a_card_is_read_however_it_is_held(deck, faces, hold):
    assert deck.read(held(faces["framed-1"], **hold)).card == "framed-1"


def test_a_card_is_read_in_warm_dim_light(deck, faces):
    assert (
        deck.read(Room(1, SIZE, dim=0.35, warmth=0.45).photograph(faces["framed-2"], Hold())).card
        == "framed-2"
    )


def test_a_spot_of_glare_is_overlooked(deck, faces):
    frame = held(faces["framed-1"], height=0.7).astype(np.float32)
    y, x = np.mgrid[: SIZE[1], : SIZE[0]]
    frame += 230 * np.exp(-((x - 330) ** 2 + (y - 190) ** 2) / 250)[..., None]
    assert deck.read(frame.clip(0, 255).astype(np.uint8)).card == "framed-1"


def test_the_outline_is_the_cards(deck, faces):
    outline = np.array(deck.read(held(faces["framed-0"], height=0.7)).outline)
    assert outline == pytest.approx(np.array([[200, 72], [440, 72], [440, 408], [200, 408]]), abs=4)


def test_a_hidden_word_is_not_guessed():
    cards = dict(islice(made_up.text_cards(), 1, 5))
    covered = cards["Go to the harbour"].copy()
    cv2.line(covered, (95, 420), (95, 360), (112, 150, 208, 255), 130)
    assert taught(cards.items()).read(held(covered, fingers=0, height=0.8)).card is None


def test_a_target_card_with_the_picture_at_another_size_is_its_object():
    objects = [(f"thing-{n}", face) for n, (_, face) in enumerate(made_up.round_cards(3))]
    cards = {}
    for label, face in objects:
        cards[label] = made_up.blank(400, 400)
        np.copyto(cards[label], face, where=face[..., 3:] == 255)
    target = made_up.blank(400, 560)
    cv2.rectangle(target, (0, 0), (399, 559), (40, 160, 240, 255), 50)
    target[140:420, 60:340] = cv2.resize(cards["thing-1"], (280, 280), interpolation=cv2.INTER_AREA)
    assert taught(cards.items()).read(held(target, turn=30, height=0.75)).card == "thing-1"


def test_figures_cropped_from_a_plain_ground_are_read_at_any_turn_and_size():
    def crop(face, turn, scale):
        white = np.where(face[..., 3:] == 255, face[..., :3], made_up.PAPER[:3]).astype(np.uint8)
        turned = cv2.warpAffine(
            white, cv2.getRotationMatrix2D((200, 200), turn, scale), (400, 400), borderValue=made_up.PAPER
        )
        x, y, width, height = cv2.boundingRect((turned.min(axis=2) < 220).view(np.uint8))
        return turned[y : y + height, x : x + width]

    *cards, (_, untaught) = made_up.round_cards(4)
    deck = Deck()
    deck.learn_all((label, crop(face, 0, 0.8)) for label, face in cards)
    assert [deck.read(crop(face, 130, 0.45)).card for _, face in cards] == [label for label, _ in cards]
    assert deck.read(crop(untaught, 130, 0.45)).card is None


@pytest.mark.parametrize(
    "shape", [(1, 1, 3), (0, 9, 3), (16, 16, 3), (17, 3000, 3), (3000, 16), (90, 120, 4), (64, 64, 1)]
)
@pytest.mark.parametrize("levels", [1, 256])
def test_no_picture_is_too_odd_to_read_or_study(deck, shape, levels):
    image = np.random.default_rng(0).integers(levels, size=shape, dtype=np.uint8)
    assert deck.read(image).card is None
    assert deck.study(image).known_as is None


def test_an_empty_room_and_an_empty_deck_name_nothing(deck, faces):
    assert deck.read(held(None)) == (None, None, "no-card", False)
    assert Deck().read(held(faces["framed-0"])) == (None, None, "empty-deck", False)


def test_every_unsure_answer_has_its_reason(deck, faces):
    red, purple = star_card((30, 30, 210)), star_card((150, 30, 140))
    readings = {
        "tiny-picture": deck.read(np.zeros((9, 9, 3), np.uint8)),
        "hidden": deck.read(held(faces["framed-1"], height=0.8, y=0.14, fingers=0)),
        "poor-fit": taught(islice(made_up.text_cards(), 3)).read(held(list(made_up.text_cards())[12][1])),
        "other-colour": taught([("red", red)]).read(held(purple)),
        "two-alike": taught([("red", red), ("again", red)]).read(held(red)),
    }
    assert [reading.reason for reading in readings.values()] == list(readings)
    assert all(reading.card is None and reading.reason in REASONS for reading in readings.values())
    assert readings["two-alike"].outline and readings["other-colour"].outline
    assert deck.read(held(faces["framed-1"])).reason is None
