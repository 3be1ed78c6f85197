"""A foreign box is taught by touch through the practice camera, and then played to a win."""

from math import dist

import pytest

from companion.engine.events import TOKENS, Player
from companion.engine.rules import Setup
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from tests.ui.workshop.parent import Parent

pytestmark = pytest.mark.parametrize("game_id", GAME_IDS)


def play(we, game_id, folder):
    from companion.ui.demo import Demo

    edition = open_edition(find_game(game_id), folder)
    demo = Demo(we.app.context, Setup(edition, tuple(map(Player, TOKENS[:2])), {"short": True}), seed=3)
    for _step in demo.steps():
        we.pump(1)
    return demo.score


@pytest.mark.slow
def test_cards_and_a_traced_board_play_under_the_overhead_camera(family, game_id):
    we = family(camera="practice")
    parent = Parent(we, game_id)
    parent.tap("new-box")
    parent.teach_many()
    parent.photograph_board()
    parent.trace()

    true, traced = parent.practice.box.board, parent.own.board
    ours = {name: we.screen.tracing.cell_at(parent.place(name), true.cell_mm / 3) for name in true.cells}
    assert {ours[name]: sorted(map(ours.get, exits)) for name, exits in true.exits().items()} == {
        name: list(exits) for name, exits in traced.exits().items()
    }
    assert all(traced.cells[ours[name]][3:5] == cell[3:5] for name, cell in true.cells.items())
    assert dist((traced.width, traced.height), (true.width, true.height)) < 10

    parent.tap("done")
    parent.teach_pieces()
    parent.tap("done")
    assert sorted(parent.own.edition.things) == sorted(parent.practice.layout.values())
    assert "Ready, with its map" in we.words()
    folder = parent.own.folder
    parent.tap("use")
    assert we.screen.route.seating.lineup.edition == str(folder)

    score = play(we, game_id, folder)
    assert score.winner is not None
    assert score.sightings > 0
    assert score.misread == 0


@pytest.mark.slow
def test_cards_alone_play_with_no_map(family, game_id):
    we = family(camera="practice")
    parent = Parent(we, game_id)
    parent.tap("new-box", "cards", "one-by-one")
    for card in parent.practice.box.cards.values():
        parent.tap("next-card")
        if card.effect:
            parent.tap(*["effect"] * (we.screen.name != "choice"))
            parent.choose(card.effect, card.value)
    parent.tap("back", "back")
    taught = parent.own.edition.cards.values()
    assert [card[3:] for card in taught] == [card[3:] for card in parent.practice.box.cards.values()]
    assert "Ready, with no map" in we.words()
    folder = parent.own.folder
    parent.tap("use")

    score = play(we, game_id, folder)
    assert score.winner is not None
    assert score.sightings > 0
    assert score.misread == 0
