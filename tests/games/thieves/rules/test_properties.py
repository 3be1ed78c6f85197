"""What holds in every game: random ones, on every kind of box, with any house rules."""

import json
from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.cli.common import plain
from companion.engine.errors import Refused
from companion.engine.events import JOIN, LEAVE, Event
from companion.games.thieves.game import GAME
from companion.games.thieves.rules.contents import HELPS, all_cards, card_cells, objects
from tests.games.late import with_a_late_comer
from tests.games.thieves.playing import LOOPS, NO_MAP, TOWN, bots_play, setup_for, wander

BOXES = {"town": TOWN, "no map": NO_MAP, "loops": LOOPS}
seeds = st.integers(0, 10**6)
punctual = st.builds(
    lambda box, *rest: setup_for(BOXES[box], *rest),
    st.sampled_from(list(BOXES)),
    st.sampled_from(GAME.seats),
    st.sets(st.sampled_from(sorted(GAME.options))),
    st.lists(st.sampled_from(HELPS), max_size=4),
)
setups = punctual | punctual.map(with_a_late_comer)
KINDS = (
    "first",
    "target",
    "roll",
    "route",
    "reach",
    "stop",
    "card",
    "pass",
    "swap",
    "end",
    "empty",
    "moved",
    LEAVE,
    "?",
)
VALUES = (None, -1, 0, 3, 9, "", "key", "pass", "c01", "a", "s1", (), ("a",), ("c01",), ("s1", "?"))


@settings(max_examples=60)
@given(setups, seeds)
def test_no_card_is_lost_or_doubled_and_every_game_ends(setup, seed):
    every_target, every_card = sorted(objects(setup.edition)), all_cards(setup.edition)
    for state, _event in wander(setup, seed):
        targets, stolen, pile, under = state.hands
        assert sorted([*pile, *under, *(card for hand in targets for card in hand if card)]) == every_target
        assert all(
            set(loot) <= set(hand) & set(state.town.gone) for loot, hand in zip(stolen, targets, strict=True)
        )
        assert Counter([*state.town.known.values(), *state.town.gone]) <= every_card
        if setup.edition.board:
            emptied = set(state.town.emptied)
            assert len(card_cells(setup.edition)) - len(
                emptied
            ) - state.town.spare == every_card.total() - len(state.town.gone)
    assert len(state.hands.stolen[state.winner]) == (2 if setup.options.get("short") else 3)


@settings(max_examples=20)
@given(setups, seeds)
def test_replay_gives_the_same_states_and_changes_no_earlier_one(setup, seed):
    played = list(wander(setup, seed))
    rules = GAME.rules(setup)
    again = rules.start()
    for state, event in played:
        assert again == state
        again = rules.apply(again, event) if event else None


@settings(max_examples=20)
@given(setups, seeds)
def test_any_event_is_played_or_refused_in_words_and_leaves_the_state_alone(setup, seed):
    rules, rng = GAME.rules(setup), Random(seed)
    for state, _event in wander(setup, seed):
        before = repr(state)
        for _try in range(8):
            kind = state.question.kind if state.question and rng.random() < 0.5 else rng.choice(KINDS)
            event = Event(kind, rng.choice(VALUES))
            try:
                rules.view(rules.apply(state, event))
            except Refused as refused:
                assert refused.reason in {*GAME.phrases.notes, "not-now"}
                assert event not in (state.question.answers if state.question else ()) or kind in (
                    "card",
                    "empty",
                )
            else:
                assert event in state.question.answers or kind in ("route", "reach", "stop", "empty", LEAVE)
        assert repr(state) == before


@settings(max_examples=20)
@given(setups, seeds)
def test_everything_asked_or_told_has_its_words_and_no_choice_is_forced(setup, seed):
    rules = GAME.rules(setup)
    for state, _event in wander(setup, seed):
        view = rules.view(state)
        assert all(note.kind in {*GAME.phrases.notes, "joined"} for note in view.news + view.hints)
        if question := view.question:
            assert question.kind in GAME.phrases.questions
            assert len(question.answers) > 1 or question.kind == "end"
            assert all(
                answer.kind in GAME.phrases.answers for answer in question.answers if answer.value is None
            )
    assert json.loads(json.dumps(plain(view)))["winner"] == state.winner


@settings(max_examples=20)
@given(setups, seeds)
def test_without_help_no_view_depends_on_what_the_app_remembers(setup, seed):
    setup = setup._replace(players=tuple(player._replace(help="none") for player in setup.players))
    rules = GAME.rules(setup)
    for state, event in wander(setup, seed):
        blank = state._replace(town=state.town._replace(known={}))
        assert rules.view(blank) == rules.view(state)
        if event:
            assert rules.view(rules.apply(blank, event), 0) == rules.view(rules.apply(state, event), 0)


@settings(max_examples=25)
@given(setups, seeds, st.sampled_from(["smart", "easy", "medium", "hard"]))
def test_every_level_of_bot_plays_every_box_to_a_win(setup, seed, level):
    for match in bots_play(setup, seed, level):
        assert len(match) < 20_000
        if len(match) > 30 and match.allows(join := Event(JOIN, len(setup.players) - 1)):
            match.play(join)
    assert match.view().winner is not None
    views = list(match.views())
    assert GAME.story(views) and {note.seat for note in GAME.praise(views)} == set(match.view().playing)


@settings(max_examples=20)
@given(setups, seeds, st.integers(20, 120))
def test_a_tabletop_made_in_mid_game_agrees_with_all_that_was_seen(setup, seed, events):
    match = next((match for match in bots_play(setup, seed) if len(match) == events), None)
    if match is None:
        return
    rng = Random(seed + 1)
    tabletop = GAME.tabletop(setup, rng, match.views())
    while question := match.question:
        match.play(tabletop.answer(match.view()) or rng.choice(question.answers))
    assert match.view().winner is not None
