"""What holds in every mission, whoever plays and whatever they try."""

from itertools import product
from random import Random

import pytest

from companion.engine.errors import Refused
from companion.engine.events import JOIN, LEAVE, Event
from companion.engine.match import Match
from companion.engine.rules import Undo
from companion.games.police.missions.catalogue import CASES
from companion.games.police.missions.view import Trick
from tests.games.police.missions.hunts import BOXES, GAME, NUMBERS, played, setup_for, steps

LEVELS = ["medium", "random", "smart", "easy", "medium", "random"]


def assert_sound(match):
    state, view = match._states[-1], match.view()
    pieces = [*filter(None, view.cars), *view.roadblocks]
    assert len(set(pieces)) == len(pieces)
    assert all(state.hidden[search.crook] in search.suspects for search in view.searches), "a clue lied"
    assert (view.question is None) == (view.outcome is not None) == bool(view.record)
    assert view.question is None or view.question.answers
    assert 0 <= view.clock.left <= view.clock.total


@pytest.mark.parametrize("box", BOXES)
@pytest.mark.parametrize("mission", NUMBERS)
def test_every_mission_ends_in_time_and_no_clue_lies(mission, box):
    for players in (2, 3, 6):
        setup = setup_for(mission, players, BOXES[box], help="route" if players == 2 else "none")
        for match in steps(setup, LEVELS[:players], seed=mission * players):
            assert_sound(match)
        assert match.view().turns <= match.view().clock.total


@pytest.mark.parametrize("box", ["city", "village"])
def test_a_ninth_mission_can_mix_any_tricks(box, monkeypatch):
    for seed, switches in enumerate(product([False, True], repeat=5)):
        trick = Trick(seed % 3 * 3, *switches)
        monkeypatch.setitem(CASES, 9, CASES[1]._replace(tricks=(trick, Trick())))
        for match in steps(setup_for(9, 4, BOXES[box]), LEVELS[:4], seed):
            assert_sound(match)


@pytest.mark.parametrize("mission", NUMBERS)
def test_any_event_is_played_or_refused_with_nothing_changed(mission):
    random, setup = Random(mission), setup_for(mission, 4)
    kinds = [
        "roll",
        "move",
        "place",
        "block",
        "back",
        "end",
        "hide",
        "witness",
        "starter",
        "look",
        JOIN,
        LEAVE,
    ]
    values = [None, 0, 1, 3, 7, -1, True, 1.0, "", "red", ("c001",), *list(setup.edition.board.cells)[::9]]
    for match in steps(setup, LEVELS[:4], mission):
        for _try in range(4):
            before = match.view()
            try:
                match.play(Event(random.choice(kinds), random.choice(values)))
            except Refused as refusal:
                assert match.view() == before
                assert refusal.reason in {"not-now", *GAME.phrases.notes}
            assert_sound(match)


@pytest.mark.parametrize("mission", NUMBERS)
def test_the_log_replays_and_no_undo_deals_another_hideout_or_witness(mission):
    setup = setup_for(mission)
    first = played(setup, LEVELS[:3], mission)
    again = Match.of(GAME.rules, setup, mission)
    for entry in first._entries:
        again.take(entry)
        if entry.drawn and again.undo_guard(1) is not Undo.NEVER:
            again.undo()
            again.draw()
    assert list(again.views()) == list(first.views())


@pytest.mark.parametrize("mission", NUMBERS)
def test_whatever_a_child_may_undo_alone_has_told_nothing(mission):
    for match in steps(setup_for(mission), LEVELS[:3], mission):
        before, after = match.view_after(len(match) - 1), match.view()
        if match.undo_guard(1) is Undo.FREE and before.searches:
            assert (after.searches, after.footprints, after.record) == (
                before.searches,
                before.footprints,
                (),
            )
