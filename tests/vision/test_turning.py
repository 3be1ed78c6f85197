"""Cards in the fingers, on films of the practice table."""

from itertools import chain
from math import dist

import numpy as np
import pytest

from companion.practice.gestures import MANNERS, together, wait
from companion.practice.overhead import Piece
from companion.practice.toys import Toy, toy_box
from companion.vision.overhead import Wanted
from companion.vision.table.card_detector import CardDetector
from tests.vision.films import WAYS, Film

SIZE = (1600, 900)


@pytest.fixture
def film():
    film = Film(seed=2, size=SIZE)
    film.run(wait(4))
    return film


def of_kind(kind, deeds):
    return [deed[1:] for deed in deeds if deed.kind == kind]


@pytest.mark.parametrize("way", WAYS)
def test_a_card_is_named_once_with_its_cell_and_a_target_never(film, way):
    for _card in range(2):
        gesture, truth = film.showing(way)
        assert of_kind("turned", film.handled(gesture)) == [truth] * bool(truth)


def test_two_hands_turn_two_cards(film):
    arms, cards = (film.arm(0), film.arm(180)), {"c20": "teddy", "c16": "guitar"}
    gestures = (
        chain(arm.turn_card(cell, "down", film.face(card), "held"), arm.withdraw())
        for arm, (cell, card) in zip(arms, cards.items(), strict=True)
    )
    assert dict(of_kind("turned", film.handled(together(*gestures)))) == cards


def test_a_face_that_never_showed_is_asked_for_and_taken_from_the_next_showing(film):
    arm = film.arm(90)
    assert film.handled(arm.peek("c30", "down", "c30"), arm.withdraw()) == [("unseen", "c30", "")]
    shown = film.handled(arm.turn_card("c30", "down", film.face("key"), "held"), arm.withdraw())
    assert of_kind("turned", shown) == [("c30", "key")]


def test_a_cell_whose_card_left_unseen_does_not_claim_its_neighbours_face():
    film = Film(seed=2401, manner=MANNERS[1])
    for _card in range(9):
        list(film.showing("taken")[0])
    gesture, truth = film.showing("taken")
    film.rig.pieces["c16", "down"] = film.rig.place_for("c16", "down")
    film.run(wait(4))
    del film.rig.pieces["c16", "down"]
    film.run(wait(4))
    assert of_kind("turned", film.handled(gesture)) == [truth]


def test_a_card_that_is_put_back_on_another_cell_is_noticed():
    film = Film(seed=2, size=SIZE)
    del film.rig.pieces["c31", "down"]
    film.run(wait(4))
    arm = film.arm(90)
    deeds = film.handled(arm.show_then("c30", "down", film.face("key"), lambda: "c31"), arm.withdraw())
    assert (of_kind("turned", deeds), of_kind("shifted", deeds)) == ([("c30", "key")], [("c30", "c31")])


def test_a_pawn_is_found_where_it_is_set_down(film):
    film.rig.toys, arm = toy_box(["pawn-red"], 42, film.random), film.arm(90)
    before = film.run(wait(1))[-1].standing.values()
    after = film.run(arm.move(None, ("by c30", "pawn-red")), arm.withdraw(), wait(4))[-1].standing.values()
    pawn = film.rig.pieces["by c30", "pawn-red"]
    (new,) = [place for place in after if all(np.hypot(*np.subtract(place, old)) > 10 for old in before)]
    assert new == pytest.approx((pawn.x, pawn.y), abs=12)


def test_neither_a_back_that_was_turned_round_nor_the_place_that_a_pawn_left_is_a_pawn(film):
    pieces, marker = film.rig.pieces, film.board.markers[0]
    pieces["here", "pawn"] = Piece(1, Toy(None, "#1546b8", (16, 16, 24)), marker.x, marker.y, 0)
    assert len(film.run(wait(3))[-1].standing) == 1
    film.overhead._pawns._tracker.tracks.clear()  # as if it had been missed
    del pieces["here", "pawn"]
    assert not film.run(wait(3))[-1].standing
    for cell in film.art.cells[::7]:
        pieces[cell, "down"] = pieces[cell, "down"]._replace(angle=pieces[cell, "down"].angle + 180)
    assert not film.run(wait(3))[-1].standing


def test_a_card_that_is_held_still_is_outlined_afresh_in_each_frame(film):
    film.rig.pieces["c30", "down"] = film.rig.pieces["c30", "down"]._replace(picture=film.face("key"))
    frame, board = film.rig.film(), film.overhead._board
    board.background.see(frame, film.seconds + 0.1)
    detectors = [
        CardDetector(frame, n, board.background, board.reader, film.overhead._deck()) for n in range(4)
    ]
    cards = [detector.new_cards()[0] for detector in detectors]
    assert {detector.named(card).label for detector, card in zip(detectors, cards, strict=True)} == {"key"}
    assert len({tuple(card.centre) for card in cards}) == 4


HARD = {
    "a target swept over hidden cells": (1516, "target", 8),
    "a stolen card swept over hidden cells": (1402, "taken", 1),
    "a thin, pale drawing in the fingers": (1412, "taken", 0),
}


@pytest.mark.parametrize(("seed", "way", "earlier"), HARD.values(), ids=HARD)
def test_a_hard_showing(seed, way, earlier):
    film = Film(seed=seed, manner=MANNERS[seed % 3])
    for _card in range(earlier):
        list(film.showing(way)[0])
    film.run(wait(4))
    gesture, truth = film.showing(way)
    assert [deed[1:] for deed in film.handled(gesture) if deed.kind == "turned"] == [truth] * bool(truth)


def test_pawns_keep_their_names_when_they_move_and_are_followed_onto_cards(film):
    film.rig.toys = toy_box(["pawn-red", "pawn-blue"], 42, film.random)
    pieces, names = film.rig.pieces, []
    for cells in (("c20", "c31"), ("c40", "c12")):
        for pawn, cell in zip(film.rig.toys, cells, strict=True):
            pieces["here", pawn] = Piece(1, film.rig.toys[pawn], *film.board.cells[cell][:2], 0)
        standing = film.run(wait(3))[-1].standing
        names.append(
            [
                [name for name, at in standing.items() if dist(at, film.board.cells[cell][:2]) < 16]
                for cell in cells
            ]
        )
    assert names[0] == names[1]
    assert len({name for (name,) in names[0]}) == 2


def test_a_toy_is_learnt_and_followed_on_a_board_of_cards(film):
    toy = toy_box(["watchman"], 42, film.random)["watchman"]
    film.wanted = Wanted(pieces={"c20": "watchman"})
    for cell in ("c20", "c31"):
        del film.rig.pieces[cell, "down"]
        film.rig.pieces["here", "watchman"] = Piece(1, toy, *film.board.cells[cell][:2], 0)
        assert film.run(wait(3))[-1].board.cells[cell] == "watchman"
    gesture, truth = film.showing("held")
    assert of_kind("turned", film.handled(gesture)) == [truth]
