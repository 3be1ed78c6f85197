import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.errors import Refused
from companion.engine.events import DIE, END, LOOK, Event
from companion.engine.match import Entry, Match, TakeBack
from companion.engine.rules import Undo
from tests.engine.race import AGAIN, SEAL, Race


def roll(face):
    return Event("roll", face)


def played(*events, seed=1):
    """A match and its log. None is a roll of the app's die."""
    log = []
    match = Match(Race(), seed, log.append)
    for event in events:
        match.play(event) if event else match.draw()
    return match, log


def test_a_line_is_recorded_before_it_shows():
    seen = []
    match = Match(Race(), 1, lambda line: seen.append((line, match.view().die)))
    match.play(roll(4), "camera")
    match.undo()
    assert seen == [(Entry(roll(4), "camera"), None), (TakeBack(1), 4)]


def test_a_match_that_has_not_begun_still_counts_as_one():
    match, _ = played()
    assert match and len(match) == 0


def test_an_illegal_event_changes_nothing():
    match, log = played(roll(3))
    for attempt in (lambda: match.play(roll(2)), match.draw):
        with pytest.raises(Refused, match="not-now"):
            attempt()
    assert (match.view().die, match.kinds(), len(log)) == (3, [("roll", "tap")], 1)


@pytest.mark.parametrize("seed", range(6))
def test_undoing_the_apps_rolls_gives_the_same_ones_again(seed):
    match, _ = played(None, END, None, seed=seed)
    before = match.view()
    match.undo(3)
    assert match.already_drawn
    match.draw()
    match.play(END)
    match.draw()
    assert match.view() == before


def test_a_seen_roll_cannot_be_traded_for_a_real_die():
    match, _ = played(None)
    seen = match.view().die
    match.undo()
    with pytest.raises(Refused, match="same-again"):
        match.play(roll(seen % 6 + 1))
    match.play(roll(seen))
    assert match.view().die == seen


def test_a_mistapped_real_die_can_be_tapped_again():
    match, _ = played(roll(2))
    match.undo()
    assert (match.already_drawn, match.chance_source) == (False, "die")
    match.play(roll(5))
    assert (match.view().die, match.chance_source) == (5, None)


def test_the_strictest_guard_decides_an_undo():
    match, log = played(roll(2), SEAL, LOOK, END)
    guards = [match.undo_guard(events) for events in range(-1, 6)]
    assert guards == [Undo.NEVER, Undo.NEVER, Undo.FREE, Undo.ASK, Undo.NEVER, Undo.NEVER, Undo.NEVER]
    with pytest.raises(Refused, match="no-undo"):
        match.undo(3)
    assert len(match) == len(log) == 4


def test_amending_an_old_event_keeps_what_followed():
    match, _ = played(roll(2), END, None, END)
    theirs = match.view().rolls[1]
    match.amend(0, roll(5))
    assert (len(match), match.view().rolls) == (4, ((5,), theirs))


def test_amending_drops_what_is_no_longer_legal():
    match, _ = played(roll(2), AGAIN, roll(3))
    match.amend(0, roll(1))
    assert match.view().rolls == ((1,), ())


@pytest.mark.parametrize("seed", range(6))
def test_amending_hands_no_seen_roll_to_another_player(seed):
    match, _ = played(roll(2), AGAIN, None, seed=seed)
    match.amend(1, END)
    if match.chance_source:
        match.draw()
    assert match.view() == played(roll(2), END, None, seed=seed)[0].view()


def test_a_refused_amendment_loses_nothing():
    match, log = played(None, END, roll(3))
    before = match.view()
    for index, event in [(0, roll(before.rolls[0][0] % 6 + 1)), (1, roll(1)), (3, END), (9, END), (-1, END)]:
        with pytest.raises(Refused):
            match.amend(index, event)
    assert (match.view(), len(log)) == (before, 3)


EVENTS = st.sampled_from([*DIE[:2], END, END, AGAIN, LOOK])
STEPS = (
    st.just(("draw",))
    | st.tuples(st.just("play"), EVENTS)
    | st.tuples(st.just("undo"), st.integers(0, 3))
    | st.tuples(st.just("amend"), st.integers(0, 4), EVENTS)
)


@given(st.lists(STEPS, min_size=10, max_size=40))
def test_the_log_alone_rebuilds_the_match_and_what_it_has_shown(steps):
    match, log = played()
    for method, *arguments in steps:
        with contextlib.suppress(Refused):
            getattr(match, method)(*arguments)
    copy = Match(Race(), seed=999)
    for line in log:
        copy.take(line)
    assert list(copy.views()) == list(match.views())
    assert (copy.kinds(), copy.already_drawn) == (match.kinds(), match.already_drawn)
