"""What holds in every game, checked on random legal games."""

import json
from collections import Counter
from dataclasses import replace
from itertools import chain, islice, pairwise
from random import Random

import pytest

from companion.cli.common import plain
from companion.engine.errors import Refused
from companion.engine.events import JOIN, LEAVE, Event
from companion.engine.match import Match
from companion.games.parts import BOT_LEVELS
from companion.games.police.game import GAME
from tests.games.late import with_a_late_comer
from tests.games.police.playing import EDITION, played, setup_for, steps
from tests.games.police.town import CARDS

NO_MAP = replace(EDITION, board=None, cards=CARDS)
EXITS = EDITION.board.exits()
LONGEST_GAME = 60_000
KINDS = [key.split("/")[0] for key in GAME.phrases.answers] + [LEAVE, "fly"]
VALUES = [
    None,
    True,
    False,
    0,
    1,
    6,
    7,
    -1,
    1.0,
    "",
    "cafe",
    "red",
    "radio",
    ("a",),
    (),
    *list(EXITS)[::9],
    *list(CARDS)[:3],
]


def game(players, seed, edition=EDITION):
    """A mix of bots and house rules, in which a player sometimes comes late or leaves."""
    random = Random(seed)
    options = [option for option in GAME.options if random.random() < 0.1]
    setup = setup_for(players, edition, options)
    setup = setup if seed % 2 else with_a_late_comer(setup)
    waiting = [seat for seat, player in enumerate(setup.players) if player.late]
    levels = [random.choice(("random", *BOT_LEVELS)) for _ in range(players)]
    for match in islice(steps(setup, levels, seed), LONGEST_GAME):
        yield setup, match
        if waiting and random.random() < 0.05 and match.allows(Event(JOIN, waiting[0])):
            match.play(Event(JOIN, waiting.pop()))
            yield setup, match
        playing = match.view().playing
        if match.question and len(playing) > 2 and random.random() < 0.002:
            match.play(Event(LEAVE, random.choice(playing)))
            yield setup, match
    assert match.view().winner is not None, "the game locked"


@pytest.mark.parametrize("edition", [EDITION, NO_MAP], ids=["city", "no map"])
@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_no_square_is_shared_no_roadblock_crossed_nothing_lost_and_the_game_ends(players, edition):
    for seed in range(4):
        for setup, match in game(players, 10 * players + seed, edition):
            view = match.view()
            pieces = [square for square in (*view.cars, *view.roadblocks) if square]
            assert len(pieces) == len(set(pieces))
            for route in view.routes.values():
                assert set(route.cells).isdisjoint(view.roadblocks)
                assert all(there in EXITS[here] for here, there in pairwise(route.cells))
                assert len(set(route.cells)) == len(route.cells) <= view.die + 1
            in_play = (
                0 if setup.options.get("no-roadblocks") else min(sum(not p.late for p in setup.players), 4)
            )
            assert len(view.roadblocks) + len(view.holding) + sum(view.depots.values()) == in_play
            assert not edition.board or max(view.depots.values()) <= 2
            unseen = match._states[-1].deck.unseen.values()
            assert sorted(chain(unseen, view.under, *view.backups)) == sorted(edition.cards)
            assert view.question is None or view.question.seat in (None, *view.playing)
            assert bool(view.routes) == (view.question is not None and view.question.kind == "move")


@pytest.mark.parametrize("edition", [EDITION, NO_MAP], ids=["city", "no map"])
def test_each_listed_answer_is_legal_and_anything_else_is_refused_in_words(edition):
    random = Random(1)
    for setup, match in islice(game(4, 3, edition), 1200):
        rules, state = match._rules, match._states[-1]
        answers = match.question.answers if match.question else ()
        legal = rules.chance(state).outcomes if match.chance_source in ("kinds", "colours") else answers
        for event in random.sample(legal, min(3, len(legal))):
            rules.apply(state, event)
        for _ in range(20):
            event = Event(random.choice(KINDS), random.choice(VALUES))
            try:
                rules.apply(state, event)
            except Refused as refusal:
                assert refusal.reason in ("not-now", *GAME.phrases.notes)
                assert refusal.note.seat in (None, *range(len(setup.players)))
            else:
                assert event in answers or event.kind in (LEAVE, "look")
                assert type(event.value) in (int, str, type(None))


def test_a_player_can_leave_at_any_question_and_the_game_goes_on():
    asked = Counter()
    for edition in (EDITION, NO_MAP):
        setup = setup_for(4, edition)
        for match in islice(steps(setup, ["random"] * 4, 5), 4000):
            if match.question is None or asked[match.question.kind] >= 8:
                continue
            asked[match.question.kind] += 1
            for seat in range(4):
                rules = GAME.rules(setup)
                after = rules.apply(match._states[-1], Event(LEAVE, seat))
                rules.start = lambda state=after: state
                for later in islice(steps(setup, ["smart"] * 4, 5, Match(rules, 5)), 12):
                    assert later.question is None or later.question.seat != seat
    assert len(asked) >= 12


def test_replaying_the_log_gives_the_same_views_and_they_are_json():
    setup, lines = setup_for(3, helps=["route", "goal", "none"]), []
    *_, match = steps(setup, ["easy", "medium", "hard"], 7, Match(GAME.rules(setup), 7, lines.append))
    again = Match(GAME.rules(setup), seed=99)
    for line in lines:
        again.take(line)
    for seat in (None, 0):
        assert list(again.views(seat)) == list(match.views(seat))
    shown = json.loads(json.dumps(plain(list(match.views()))))
    assert (shown[0]["hideout"], shown[0]["informed"]) == ({"kind": None, "colour": None}, [])
    assert None not in shown[-1]["hideout"].values()


def test_the_same_seed_gives_the_same_game():
    first, second = (list(played(setup_for(3), ["medium"] * 3, 4).views()) for _ in range(2))
    assert first == second
