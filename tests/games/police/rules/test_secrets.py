"""Two games that differ only in cards that are still hidden look and sound the same."""

import itertools
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from companion.engine.errors import Refused
from companion.engine.events import JOIN, Event, Note
from companion.engine.match import Match
from companion.games.police.game import GAME
from companion.games.police.rules.clues import DECKS
from companion.games.police.rules.rulebook import PoliceRules
from companion.play.phrasebook import Phrasebook
from tests.games.late import with_a_late_comer
from tests.games.police.playing import EDITION, setup_for, steps

GAMES = 16
PROBES = [
    Event("call", 1),
    Event("look"),
    Event("end"),
    *(Event("move", cell) for cell in list(EDITION.board.cells)[::40]),
]


@cache
def a_game(seed):
    players = 2 + seed % 5
    edition = replace(EDITION, board=None) if seed % 4 == 3 else EDITION
    setup = setup_for(players, edition, ["easy-stop"] if seed % 8 == 1 else [], ["route"] * players)
    setup, lines = setup if seed % 2 else with_a_late_comer(setup), []
    for match in steps(setup, ["easy"] * players, seed, Match(GAME.rules(setup), seed, lines.append)):
        if len(match) > 20 * seed and match.allows(Event(JOIN, players - 1)):
            match.play(Event(JOIN, players - 1), "app")
    return setup, [line.event for line in lines], list(match.views())


def with_other_hidden_cards(events, views, random):
    """The same events, but for each clue card that was neither shown nor tested at a door."""
    dealt, given_away = {}, set()
    for index, (event, before, after) in enumerate(zip(events, views, views[1:], strict=False)):
        if event.kind in DECKS:
            dealt[event.kind] = index
        tried = before.question.kind == "arrest" and event.kind == "call"
        given_away |= {at for deck, at in dealt.items() if tried or getattr(after.hideout, deck)}
    twin = list(events)
    for deck, cards in DECKS.items():
        places = [index for index, event in enumerate(events) if event.kind == deck]
        free = [card for card in cards if card not in {events[at].value for at in places if at in given_away}]
        turn = random.randrange(1, len(free)) if len(free) > 1 else 0
        for at in set(places) - given_away:
            twin[at] = Event(deck, free[(free.index(events[at].value) + turn) % len(free)])
    return twin


def reaction(rules, state, event):
    try:
        rules.apply(state, event)
    except Refused as refusal:
        return refusal.note
    return None


def as_spoken(phrasebook, table):
    for note in (*table.news, *table.hints):
        variant, details = phrasebook.phrases.variant(note, table, ())
        line = phrasebook.line(Note(f"{note.kind}/{variant}".rstrip("/"), note.seat, note.details | details))
        yield note, line, line and (line.text.speaker, line.text.timbre)


def all_that_shows(setup, rules, events):
    """After each event: the views, the legal moves, the words spoken, and what a wrong try is told."""
    state, phrasebook = rules.start(), Phrasebook(GAME, setup)
    for event in events:
        guard, state = rules.undo_guard(state, event, by_app=True), rules.apply(state, event)
        table, chance = rules.view(state), rules.chance(state)
        yield (
            table,
            [rules.view(state, seat) for seat in table.playing if seat not in table.informed],
            rules.question(state),
            list(as_spoken(phrasebook, table)),
            GAME.only_end_is_left(table),
            [reaction(rules, state, probe) for probe in PROBES],
            chance and chance.source,
            guard,
        )


def compare_twins(make_rules):
    """Returns how many events were compared while some hidden card differed."""
    compared = 0
    for seed in range(GAMES):
        setup, events, views = a_game(seed)
        # Cutting just before each thing becomes public tests the secret for as long as it lasts.
        cuts = [
            index
            for index, (before, after) in enumerate(itertools.pairwise(views))
            if after.hideout != before.hideout or (events[index].kind == "call" and before.stage != "arrest")
        ]
        for cut in cuts[:4]:
            twin = with_other_hidden_cards(events[:cut], views, Random(cut))
            if twin != events[:cut]:
                shown = (all_that_shows(setup, make_rules(setup), game) for game in (events[:cut], twin))
                for one, other in zip(*shown, strict=True):
                    assert one == other, "a secret shows"
                    compared += 1
    return compared


def test_hidden_cards_change_nothing_that_the_table_or_an_uninformed_seat_gets():
    assert compare_twins(PoliceRules) > 2000


def test_those_games_have_late_comers_and_the_whole_cast():
    games = [a_game(seed) for seed in range(GAMES)]
    assert sum(event.kind == JOIN for _setup, events, _views in games for event in events) >= 3
    voices = {
        voice[0]
        for setup, _events, views in games
        for phrasebook in [Phrasebook(GAME, setup)]
        for view in views
        for _note, _line, voice in as_spoken(phrasebook, view)
        if voice
    }
    assert voices == {"narrator", "headquarters", "weasel", "fred"}


def test_an_album_holds_no_hideout_that_stayed_hidden():
    differing = 0
    for seed in range(GAMES):
        setup, events, views = a_game(seed)
        twin, rules = with_other_hidden_cards(events, views, Random(seed)), PoliceRules(setup)
        others = list(map(rules.view, itertools.accumulate(twin, rules.apply, initial=rules.start())))
        assert GAME.finds(views)[views[-1].winner]
        assert (GAME.finds(others), GAME.praise(others)) == (GAME.finds(views), GAME.praise(views))
        differing += twin != events
    assert differing


class HintsFromTheSecret(PoliceRules):
    def view(self, state, seat=None):
        return super().view(state, seat)._replace(hints=super().view(state, state.seat).hints)


class ArrestAtTheRightDoorOnly(PoliceRules):
    def apply(self, state, event):
        after = super().apply(state, event)
        wrong = after.question and after.question.kind == "arrest" and after.door != after.clues.hideout.name
        return after._replace(question=after.question._replace(cell="")) if wrong else after


class DealsFromWhatIsLeft(PoliceRules):
    def question(self, state):
        chance = self.chance(state)
        return state.question._replace(answers=chance.outcomes) if chance else state.question


class SpeaksTheSecret(PoliceRules):
    def apply(self, state, event):
        after = super().apply(state, event)
        spoken = Note("clue", None, {"clue": after.clues.hideout.colour})
        return after.note(spoken) if event.kind == "look" else after


class ShowsEverySeat(PoliceRules):
    def view(self, state, seat=None):
        return super().view(state, state.seat if seat is not None else None)


@pytest.mark.parametrize(
    "leaky",
    [HintsFromTheSecret, ArrestAtTheRightDoorOnly, DealsFromWhatIsLeft, SpeaksTheSecret, ShowsEverySeat],
)
def test_a_planted_leak_is_caught(leaky):
    with pytest.raises(AssertionError, match="a secret shows"):
        compare_twins(leaky)
