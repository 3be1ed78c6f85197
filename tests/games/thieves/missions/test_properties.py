"""What holds in every mission, on every kind of box, whoever comes and goes."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine.errors import Refused
from companion.engine.events import Event
from companion.games.thieves.rules.contents import HELPS
from tests.games.late import with_a_late_comer
from tests.games.thieves.children import Children
from tests.games.thieves.missions.nights import GAME, LANE, NUMBERS, mission_setup
from tests.games.thieves.playing import LOOPS, TOWN, bots_play, wander

BOXES = {"town": TOWN, "lane": LANE, "loops": LOOPS}
seeds = st.integers(0, 10**6)
punctual = st.builds(
    lambda number, box, *rest: mission_setup(number, BOXES[box], *rest),
    st.sampled_from(NUMBERS),
    st.sampled_from(list(BOXES)),
    st.sampled_from(GAME.seats),
    st.sets(st.sampled_from(sorted(GAME.options))),
    st.lists(st.sampled_from(HELPS), max_size=4),
)
setups = punctual | punctual.map(with_a_late_comer)
KINDS = ("first", "order", "torch", "roll", "route", "reach", "stop", "card", "end", "pass", "leave", "?")
VALUES = (None, -1, 0, 3, "", "key", "pass", "c01", "a", (), ("a",), ("c01",))


@settings(max_examples=60)
@given(setups, seeds)
def test_the_list_the_sack_and_the_clock_stay_sound_and_the_night_ends(setup, seed):
    rules = GAME.rules(setup)
    for state, _event in wander(setup, seed):
        view, night = rules.view(state), state.night
        listed = [card for order in night.orders for card in order.cards]
        assert len(night.orders) <= 3 and len(set(listed)) == len(listed)
        assert (
            sorted(night.sack)
            == sorted(card for loot in view.stolen for card in loot)
            == sorted(state.town.gone)
        )
        assert all(set(order.cards) - set(night.sack) for order in night.orders)
        assert all(note.kind in {*GAME.phrases.notes, "joined"} for note in view.news + view.hints)
        if view.question:
            assert 1 <= view.clock.left <= view.clock.total and view.progress.done < view.progress.total
            assert night.orders or view.question.kind != "roll"
            assert view.question.kind in GAME.phrases.questions
    assert view.outcome.won == (view.progress.done == view.progress.total) == (view.clock.left > 0)


@settings(max_examples=15)
@given(setups, seeds)
def test_any_event_is_played_or_refused_in_words(setup, seed):
    rules, rng = GAME.rules(setup), Random(seed)
    for state, _event in wander(setup, seed):
        for _try in range(8):
            kind = state.question.kind if state.question and rng.random() < 0.5 else rng.choice(KINDS)
            try:
                rules.view(rules.apply(state, Event(kind, rng.choice(VALUES))))
            except Refused as refused:
                assert refused.reason in {*GAME.phrases.notes, "not-now"}


@settings(max_examples=25)
@given(setups, seeds, st.sampled_from(["smart", "easy", "medium", "hard"]))
def test_bots_end_every_mission_and_everyone_gets_a_kind_word(setup, seed, level):
    *_, match = bots_play(setup, seed, level)
    views = list(match.views())
    assert [note.seat for note in GAME.praise(views)] == list(views[-1].playing)
    assert all(note.kind in GAME.phrases.notes for note in GAME.story(views) + GAME.praise(views))
    assert GAME.story(views)[-1].kind == ("story-win" if views[-1].outcome.won else "story-dawn")
    assert {card for cards in GAME.finds(views).values() for card in cards} == set(views[-1].night.sack)


@pytest.mark.parametrize("number", NUMBERS)
def test_the_cards_alone_tell_the_routes_of_untidy_children(number):
    counts = Children(mission_setup(number), seed=number).play()
    assert 20 * counts["taps"] <= counts["turns"] and not counts["astray"]
