"""The games' checks speak of files. Each fault that touches can make must reach the parent in plain words."""

from dataclasses import replace
from pathlib import Path

import pytest

from companion import words
from companion.engine.board import Cell
from companion.engine.edition import Card, Edition
from companion.games import find_game
from companion.games.editions import open_edition, practice_box
from companion.workshop.todo import missing_effect, todos, unusual


def said(game_id, cards=(), cells=(), only=None):
    own = practice_box(find_game(game_id))
    board = replace(own.board, cells={**own.board.cells, **dict(cells)})
    cards = {**own.cards, **dict(cards)} if only is None else only
    return todos(
        find_game(game_id), Edition(game_id, "", Path("none"), cards, board, own=True), pictures=False
    )


def marked(game_id, old, role="", of=""):
    cells = practice_box(find_game(game_id)).board.cells
    return {
        name: cell._replace(role=role, of=of) for name, cell in cells.items() if old in (cell[3:5], cell.role)
    }


@pytest.mark.parametrize("game_id", ["thieves", "police"])
def test_the_practice_boxes_lack_nothing(game_id):
    assert said(game_id) == []


@pytest.mark.parametrize(
    ("game_id", "change", "text"),
    [
        ("thieves", {"only": {"a": Card()}}, "Objects taught: 1. You need 12."),
        ("thieves", {"cards": {"fox": Card(copies=2)}}, "An object has several copies. Is it a police card?"),
        ("thieves", {"cards": {"a": Card(), "b": Card()}}, "Spaces for cards: 15. You need 16."),
        ("thieves", {"cells": marked("thieves", "start")}, "To mark: A corner space"),
        ("thieves", {"cells": {"x": Cell(1, 1, role="start")}}, "No path leaves this corner."),
        ("thieves", {"cells": {"x": Cell(1, 1)}}, "No path leads to this space."),
        (
            "thieves",
            {"cells": {"4-2": Cell(1, 1, to=("x",)), "x": Cell(2, 2)}},
            "No path leads back from this space.",
        ),
        ("police", {"only": {}}, "Teach the radio cards."),
        ("police", {"cards": {"a": Card()}}, "A card has no effect yet."),
        ("police", {"only": {"a": Card(effect="tip")}}, "Teach a radio card that sends the roadblocks back."),
        ("police", {"only": {"a": Card(effect="go", value="radio")}}, "Teach more kinds of radio card."),
        ("police", {"cells": marked("police", ("door", "boat-red"))}, "To mark: the red boat"),
        ("police", {"cells": marked("police", "start")}, "To mark: Start of the red car"),
        ("police", {"cells": marked("police", "radio")}, "To mark: Radio square"),
        ("police", {"cells": marked("police", "informant")}, "To mark: The Weasel's square"),
        (
            "police",
            {"cells": marked("police", "informant", "informant", "red")},
            "To mark: The Weasel, for the blue car only",
        ),
        ("police", {"cells": marked("police", "depot")}, "Depots: 0. You need 2."),
        ("police", {"cells": marked("police", "", "number", "1")}, "Another space has the same mark."),
        ("police", {"cells": {"x": Cell(1, 1)}}, "No path leads to this space."),
    ],
)
def test_a_fault_is_told_plainly_in_both_languages(game_id, change, text):
    found = said(game_id, **change)
    assert not any(todo.detail for todo in found)
    todo = next(todo for todo in found if todo.text == text)
    words.set_language("fr")
    assert todo.text != text


def test_a_fault_names_its_place():
    found = said("police", {"a": Card()}, {"x": Cell(1, 1)})
    assert [(todo.cell, todo.card) for todo in found] == [("x", ""), ("", "a")]


def test_a_lost_or_broken_picture_names_its_card(own):
    (own.folder / "broken.jpg").write_bytes(b"oops")
    own.describe("a", picture="broken.jpg")
    own.describe("b", picture="gone.jpg")
    assert {todo.card for todo in todos(own.game, own.edition) if "picture is lost" in todo.text} == {
        "a",
        "b",
    }


def test_a_fault_from_an_edited_file_keeps_the_checks_words():
    assert "cannot be 'pond'" in said("thieves", cells=marked("thieves", "start", "pond"))[-1].text


def test_a_thieves_board_with_one_corner_is_questioned():
    game = find_game("thieves")
    own = practice_box(game)
    _first, *others = own.board.with_role("start")
    one_corner = replace(
        own.board, cells={**own.board.cells, **{n: own.board.cells[n]._replace(role="") for n in others}}
    )
    assert unusual(game, open_edition(game)) is None
    assert "1" in unusual(game, replace(open_edition(game), board=one_corner)).text


@pytest.mark.parametrize(
    ("game_id", "effects", "text"),
    [
        ("thieves", [""], "No card is marked as police"),
        ("thieves", ["", "pass"], "“Police: swap"),
        ("thieves", ["", "swap"], "“Police: everyone passes"),
        ("thieves", ["", "swap", "pass"], None),
        ("police", ["again", "again"], "All the cards do the same"),
        ("police", ["again", "recall"], None),
    ],
)
def test_a_box_that_lacks_a_kind_of_card_is_questioned(game_id, effects, text):
    cards = {f"card-{number}": Card(effect=effect) for number, effect in enumerate(effects)}
    doubt = missing_effect(find_game(game_id), Edition(game_id, "", Path("none"), cards, own=True))
    assert text in doubt.text if text else doubt is None


def test_the_small_town_takes_a_family_s_cards_but_a_big_one_needs_all_its_doors():
    game = find_game("police")
    big, small = open_edition(game), open_edition(game, game.first).board

    def lacking(board, keeps=lambda cell: True):
        cells = {name: c if keeps(c) else c._replace(role="", of="") for name, c in board.cells.items()}
        own = replace(big, board=replace(board, cells=cells, traced=True), own=True)
        return [todo.text for todo in todos(game, own, pictures=False)]

    assert lacking(small) == []
    assert lacking(small, lambda cell: cell.of != "church-red") == ["To mark: the red church"]
    assert lacking(big.board, lambda cell: not cell.of.startswith("boat")) == ["To mark: the red boat"]
