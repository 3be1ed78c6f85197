"""The big moments, in the real window."""

import pytest

from companion.art.cast import face
from companion.art.highlights import Kind
from companion.engine.events import ROLL, Event
from companion.games.inputs import Press
from tests.ui.driver import Window, robot
from tests.ui.playing import Toucher, play_on


def showing():
    return next((child for child in Window.children if child.name == "highlight"), None)


def slow_down(we):
    """From here on the game screen animates. The session still makes no pauses."""
    we.app.context = we.screen.context = we.screen.context._replace(
        launch=we.screen.launch._replace(fast=False)
    )
    we.screen.launch = we.screen.context.launch
    we.screen._too_soon = lambda _seconds: False


def play_to(we, kind):
    """With no drawing until the news comes. Its highlight is returned as it begins."""
    toucher, screen = Toucher(we), we.screen
    screen._visible = False
    while all(note.kind != kind for note in we.session.snapshot.words.fresh):
        played, choice = len(we.referee), toucher.choice()
        we.session.handle(Press(ROLL)) if choice == Event(ROLL) else we.answer(choice)
        toucher.observe(played)
    screen._visible = True
    slow_down(we)
    screen._changed(we.session.snapshot)
    we.wait(showing)
    return toucher, showing()


@pytest.fixture
def theft(family):
    we = family()
    we.start("thieves")
    toucher, film = play_to(we, "stole")
    assert film.highlight.kind is Kind.THEFT
    return we, toucher, film


def test_a_touch_on_a_highlight_ends_it_and_chooses_nothing_that_it_hid(theft):
    we, toucher, film = theft
    played = len(we.referee)
    hidden = [one for one in we.controls() if film.collide_point(*one.center)]
    robot.tap(*(hidden[-1] if hidden else film).center)
    we.pump()
    assert (showing(), len(we.referee)) == (None, played)
    toucher.step()
    assert len(we.referee) > played


def test_a_touch_beside_a_highlight_goes_through_and_ends_it(theft):
    we, _toucher, _film = theft
    we.tap("pause")
    assert showing() is None
    assert we.screen.name == "pause"


def test_a_highlight_hides_neither_the_card_nor_the_question_and_then_leaves_nothing(theft):
    we, _toucher, film = theft
    page = we.screen._page
    for part in (page.stage, page._prompt, page._message, page._buttons):
        assert not film.collide_point(*part.center)
    we.wait(lambda: showing() is None)
    assert film.seconds == film.length
    we.pump(3)
    assert not Window.canvas.needs_redraw


@pytest.mark.parametrize("button", ["undo", "pause"])
def test_an_undo_or_another_screen_ends_a_highlight(theft, button):
    we, _toucher, _film = theft
    getattr(we.screen._actions, button)()
    assert showing() is None


def test_a_secret_shows_at_once_under_a_finger_while_a_highlight_plays(family):
    we = family()
    we.start("police")
    _toucher, film = play_to(we, "looked")
    assert film.highlight.kind is Kind.CLUE
    pad = we.find("secret")
    assert face("cast-weasel", "sly") in [getattr(part, "picture", None) for part in pad.walk(restrict=True)]
    finger = robot.Finger(*pad.center)
    we.pump()
    assert we.session.snapshot.secret_shown
    assert showing() is None
    finger.lift()


def test_a_win_ends_in_confetti_that_does_not_come_again(family):
    we = family()
    we.start("thieves", options=["short"])
    slow_down(we)
    play_on(we, lambda: False)
    we.wait(lambda: we.screen.name == "win" and showing())
    assert showing().highlight.kind is Kind.WIN
    we.screen.leave()
    we.screen.enter()
    assert showing() is None
    assert not we.screen._confetti._start.is_triggered
