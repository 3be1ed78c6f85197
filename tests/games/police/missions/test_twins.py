"""Twin games differ only in where the crooks hide. Until a clue parts them, the table gets the very same."""

from random import Random

import pytest

from companion.engine.events import Note
from companion.engine.match import Match
from companion.games.police.missions import phrases
from companion.games.police.missions.hiding import HIDE
from companion.games.police.missions.rules import MissionRules
from tests.games.police.missions.hunts import GAME, NUMBERS, played, setup_for

CLUES = {kind.partition("/")[0] for kind in phrases.CLUES | phrases.DOORS}
CLUES |= {"ran", "just-missed", "bumped", "got-away"}


def public(match):
    return match.view(), [match.view(seat) for seat in range(3)], match.undo_guard(1), match.chance_source


def twin_logs(game, random):
    """For each hideout, its place in the log, and a log with another that sounds the same."""
    log = game._entries
    for place, entry in enumerate(log):
        if entry.event.kind == "hide-parrot":  # Fred and Coco change places
            fred, coco = log[place - 1], entry
            swapped = [moved(fred, coco.event.value), moved(coco, fred.event.value)]
            yield place, [*log[: place - 1], *swapped, *log[place + 1 :]]
        elif entry.event.kind in HIDE and (
            search := game.view_after(place + 1).search(HIDE[entry.event.kind])
        ):
            doors = [door for door in search.suspects if door != entry.event.value]
            if doors:
                yield place, [*log[:place], moved(entry, random.choice(doors)), *log[place + 1 :]]


def moved(entry, door):
    return entry._replace(event=entry.event._replace(value=door))


def twins(setup, seed):
    """Yields both games after each event, until their news differs."""
    game = played(setup, ["medium"] * 3, seed)
    for start, log in twin_logs(game, Random(seed)):
        one, other = (Match.of(GAME.rules, setup, seed) for _twin in range(2))
        for place, (entry, twin) in enumerate(zip(game._entries, log, strict=True)):
            if not other.allows(
                twin.event
            ):  # a witness would have named another colour, or Fred run elsewhere
                assert place > start and twin.event.kind in (*HIDE, "witness")
                break
            one.take(entry), other.take(twin)
            if place >= start:
                yield one, other
            if one.view().news != other.view().news:
                break


def compare(mission):
    """How many moments were the same."""
    same = 0
    for seed in range(3):
        for one, other in twins(setup_for(mission, help="route"), seed):
            news = [match.view().news for match in (one, other)]
            if news[0] == news[1] and one.question:
                assert public(one) == public(other)
                same += 1
            else:
                assert {note.kind for note in news[0] + news[1]} & CLUES
    return same


@pytest.mark.parametrize("mission", NUMBERS)
def test_twins_have_the_same_views_hints_and_undo_until_a_clue(mission):
    assert compare(mission) > 20


def test_a_hint_that_peeks_is_caught(monkeypatch):
    honest = MissionRules.view

    def peeking(rules, state, seat=None):
        return honest(rules, state, seat)._replace(hints=(Note("hint-building", 0, state.hidden),))

    monkeypatch.setattr(MissionRules, "view", peeking)
    with pytest.raises(AssertionError):
        compare(1)
