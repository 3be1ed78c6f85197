"""Leapfrog in the real window. `tests/games/test_installed.py` runs this, once the game is installed."""

from dataclasses import MISSING, fields

import pytest

from companion.engine.events import TOKENS, Player
from companion.engine.rules import Setup
from companion.games import find_game
from companion.games.editions import open_edition
from companion.games.spec import Game
from companion.games.wording import Phrases
from companion.printing.kit import kit_pdf
from companion.printing.paper import PAPERS
from companion.storage import saves
from tests.ui.driver import SIZES, Driver
from tests.ui.monkey import run_wild
from tests.ui.workshop.parent import Parent

SMALL = (SIZES[0], SIZES[2])


@pytest.fixture(autouse=True)
def plain_voice(monkeypatch):
    """Leapfrog has no recordings."""
    monkeypatch.setattr(Driver, "needs_recordings", False)


def play(we, folder=None):
    from companion.ui.demo import Demo

    edition = open_edition(find_game("leap-frog"), folder)
    demo = Demo(we.app.context, Setup(edition, tuple(map(Player, TOKENS[:3])), {}), seed=4)
    for _step in demo.steps():
        we.pump(1)
    return demo.score


@pytest.mark.parametrize(("language", "title"), [("en", "Leapfrog"), ("fr", "Saute-grenouille")])
def test_it_is_started_from_home_saved_and_continued(family, language, title):
    saves.reserve("crashes").write_text("{}")
    we = family(language=language)
    assert [control.name for control in we.controls() if control.name.startswith(("new-", "continue"))] == [
        "new-thieves",
        "new-police",
        "new-leap-frog",
    ]
    assert title in we.words()
    we.tap("new-leap-frog")
    we.check_look(sizes=SMALL)
    we.tap("play")
    we.press("roll")
    we.check_look(sizes=SMALL)
    [hop] = we.referee.question.answers
    we.tap_cell(hop.value)
    we.check_look(sizes=SMALL)
    left = we.referee.view
    assert left.pads == {0: hop.value}

    we = family(language=language)
    we.check_look(sizes=SMALL)
    we.tap("continue")
    assert we.referee.view == left


def test_the_camera_follows_it_to_a_win_with_no_touch(family):
    score = play(family(camera="practice"))
    assert score.winner is not None
    assert (score.sightings >= score.turns, score.misread, score.taps) == (True, 0, 0)


def test_a_box_of_it_is_taught_and_played(family):
    we = family(camera="practice")
    parent = Parent(we, "leap-frog")
    true = parent.practice.box
    assert list(true.cards) == ["sun", "cloud"]
    parent.tap("new-box")
    parent.teach_many()
    we.check_look(sizes=SMALL)
    assert "Trace the pond." in we.words()
    parent.photograph_board()
    for cell in true.board.cells:
        parent.tap_at(parent.place(cell))
    parent.settle()
    assert "To mark: The first pad" in we.words()
    for role in ("start", "weather"):
        parent.tap("tool-mark")
        parent.choose(role)
        for cell in true.board.with_role(role):
            parent.tap_at(parent.place(cell))
    parent.settle()
    we.check_look(sizes=SMALL)
    parent.tap("done", "pieces")
    we.check_look(sizes=SMALL)
    parent.tap("back")
    parent.teach_pieces()
    we.check_look(sizes=SMALL)
    parent.tap("done")
    assert "Ready, with its map" in we.words()
    edition = parent.own.edition
    assert (len(edition.board.cells), sorted(edition.things)) == (12, sorted(TOKENS))

    parent.tap("use")
    score = play(we, edition.folder)
    assert score.winner is not None
    assert (score.sightings > 0, score.misread) == (True, 0)


def test_it_still_plays_with_every_optional_part_left_out(family, monkeypatch):
    game = find_game("leap-frog")
    needed = {
        part.name: getattr(game, part.name)
        for part in fields(game)
        if part.default is part.default_factory is MISSING
    }
    for name, part in vars(Game(**needed | {"phrases": Phrases(game.phrases.questions)})).items():
        monkeypatch.setitem(vars(game), name, part)
    assert kit_pdf(game, open_edition(game), PAPERS["a4"], "en").startswith(b"%PDF")
    we = family()
    we.tap("new-leap-frog")
    assert not any(map(we.find, ("how-to", "rules", "guide")))
    we.tap("seat-0", "bot-easy", "guest")
    we.check_look("bare-seat", SMALL)
    we.tap("done", "play")
    while question := we.referee.question:
        if question.kind == "hop":
            we.check_look("bare-hop", SMALL[:1])
            assert question.answers[0].value in we.words()
            we.tap(f"hop-{question.answers[0].value}")
        else:
            we.press(question.kind)
    we.wait(lambda: we.screen.name == "win")
    we.check_look("bare-win", SMALL)
    assert not we.find("story")
    assert "leap-frog-hop" in run_wild(we, "leap-frog", touches=100, seed=1)
