"""What is heard of the news when the table does not wait for the voice."""

from dataclasses import replace

import pytest

from companion.engine.events import END, Event, Player
from companion.engine.rules import Setup
from companion.games import GAME_IDS, find_game, game_for
from companion.games.editions import open_edition
from companion.games.inputs import Answer, Correct, GoBack, GoForward, Press, Signal
from companion.play.opening import begin
from companion.play.phrasebook import COMMON
from companion.play.session import Session
from companion.speech.spoken import Rank
from tests.play.listening import Listener


class Thieves:
    """The first player is about to turn a card. `steal` makes it a target."""

    def __init__(self, devices):
        devices.voice.close()
        devices.voice = self.voice = Listener()
        setup = Setup(open_edition(find_game("thieves")), (Player("red"), Player("blue")), {})
        self.session = Session(devices, begin(setup, 1), lambda: self.voice.now)
        self.send = self.session.handle
        self.send(Signal.RESUME)
        while not self.turn.wants_card:
            self.move_on()
            self.voice.run_until(self.voice.now + 20)
        self.voice.heard.clear()
        hands = self.turn.view.targets
        self.targets = hands[self.turn.view.mover]
        plain = (name for name, card in setup.edition.cards.items() if not card.effect)
        self._others = (card for card in plain if card not in self.targets)

    @property
    def other(self):
        """A card that is no target, and has not been seen."""
        return next(self._others)

    @property
    def turn(self):
        return self.session.snapshot.turn

    def answer(self, event):
        self.send(Answer(event, self.turn.revision))
        assert self.turn.refusal is None

    def move_on(self):
        self.voice.run_until(self.voice.now + 1)
        if "roll" in self.turn.lit:
            self.send(Press("roll"))
        else:
            self.answer(Event("card", self.other) if self.turn.wants_card else self.turn.question.answers[0])

    def steal(self):
        self.answer(Event("card", self.targets[0]))
        self.voice.run_until(self.voice.now + 0.1)
        return self.turn.events - 1

    def important(self):
        """The kinds of the important lines that are heard to their end, once all has been said."""
        self.voice.run_until(self.voice.now + 60)
        notes = {**COMMON, **self.session.phrasebook.phrases.notes}
        wordings = {wording: kind for kind, phrase in notes.items() for wording in phrase.text.split(" | ")}
        return [wordings[line.wording] for line in self.voice.whole if line.rank is Rank.IMPORTANT]


@pytest.fixture
def we(open_devices):
    we = Thieves(open_devices(camera="none", language="en"))
    yield we
    we.session.close()


def test_a_theft_is_heard_whole_whatever_comes_next_and_stale_questions_are_not(we):
    we.steal()
    for _move in range(2):
        we.send(Signal.SAY_AGAIN)
        we.move_on()
    assert we.important() == ["stole"]
    assert we.voice.heard[0].line.rank is Rank.IMPORTANT
    assert {heard.asked_at for heard in we.voice.heard[1:]} == {we.voice.heard[-1].asked_at}


def test_a_theft_is_told_even_where_the_turn_ends_before_anything_is_said(we):
    we.send(Signal.PAUSE)
    we.steal()
    while END not in we.turn.question.answers:
        we.answer(Event("card", we.other) if we.turn.wants_card else we.turn.question.answers[-1])
    we.answer(END)
    we.send(Signal.RESUME)
    we.move_on()
    assert we.important() == ["stole"]


def test_a_correction_that_cancels_a_theft_withdraws_it_and_says_so(we):
    we.send(Correct(we.steal(), we.other))
    assert we.session.snapshot.words.message.kind == "theft-undone"
    we.move_on()
    assert we.important() == ["corrected", "theft-undone"]


def test_a_theft_of_another_target_is_still_a_theft(we):
    we.send(Correct(we.steal(), we.targets[1]))
    assert we.important() == ["corrected", "stole"]


def test_a_correction_that_changes_nothing_says_nothing(we):
    we.send(Correct(we.steal(), we.targets[0]))
    assert we.important() == ["stole"]


def test_an_undo_takes_a_theft_back_and_a_redo_takes_that_back(we):
    we.steal()
    we.send(GoBack(we.turn.revision))
    assert we.important() == ["undid-card", "theft-undone"]
    we.voice.heard.clear()
    for change in (GoForward, GoBack, GoForward):
        we.send(change(we.turn.revision))
    assert we.important() == ["redid"]


def test_a_press_that_comes_too_early_cuts_nothing(we):
    we.answer(Event("card", we.other))
    we.voice.run_until(we.voice.now + 1)
    we.send(Press("roll"))
    assert we.turn.refusal.kind == "not-now"
    assert we.voice.whole == [we.voice.heard[0].line]


def test_the_theme_plays_until_a_pause_and_leaving_silences_everything(we):
    we.session.game = replace(we.session.game, theme="tune")
    we.steal()
    assert we.voice.theme == "tune"
    we.send(Signal.PAUSE)
    assert we.voice.theme is None and we.voice.busy
    we.send(Signal.RESUME)
    we.session.close()
    assert we.voice.theme is None and not we.voice.busy


@pytest.mark.parametrize("mission", [0, 1])
@pytest.mark.parametrize("game_id", GAME_IDS)
def test_all_that_a_game_calls_important_has_words(game_id, mission):
    game = game_for(Setup(open_edition(find_game(game_id)), (Player("red"), Player("blue")), {}, mission))
    kinds = {kind.partition("/")[0] for kind in game.phrases.notes}
    assert game.important_news and {*game.important_news, *game.retractions.values()} <= kinds
