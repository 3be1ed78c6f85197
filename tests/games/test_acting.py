"""What our games declare of their speakers' faces and their big moments."""

from random import Random

import pytest

from companion.art.cast import NARRATOR
from companion.art.highlights import Kind
from companion.engine.events import END, LOOK, ROLL
from companion.games import OUR_IDS, find_game
from companion.games.inputs import Press, ShowSecret, Signal
from companion.play.devices import Devices
from tests.play.headless import Family


def lines(game):
    """Each kind of line with its phrase, in the rulebook's game and in the missions."""
    campaign = game.campaign
    for phrases in (game.phrases, campaign.parts(game).phrases):
        for key, phrase in (*phrases.notes.items(), *phrases.lessons.items(), *phrases.questions.items()):
            yield key.partition("+")[0].partition("/")[0], phrase
    for mission in campaign.missions:
        yield from (("opening", page) for page in mission.opening)
        yield from (("ending", mission.won), ("ending", mission.lost))
    yield from (("standing", phrase) for phrase in campaign.clock if hasattr(phrase, "text"))


@pytest.mark.parametrize("game_id", OUR_IDS)
def test_each_speaker_is_drawn_and_each_mood_is_for_a_line_that_they_say(game_id):
    game = find_game(game_id)
    said = {
        (phrase.by.picture if phrase.by else NARRATOR, key)
        for kind, phrase in lines(game)
        for key in (kind, f"{kind}:{phrase.picture}")
    }
    moods = game.presenter.moods
    assert {who for who, _key in said} == set(moods)
    assert all(who.startswith("cast-") for who in moods)
    assert {(who, key) for who, kinds in moods.items() for key in kinds} - said == set()


def play(game_id, mission, seed, until=None):
    """The presenter of each snapshot that has news, up to the end or a kind of news, and the mover's view."""
    devices = Devices(camera="none", volume=0)
    we = Family(devices, game_id, mission=mission, seed=seed)
    referee, game = we.session.referee, we.session.game
    tabletop = game.tabletop(referee.setup, Random(seed), referee.history())
    bots = [game.bot("smart", referee.setup, seat, Random(seed)) for seat in (0, 1)]
    while (question := referee.question) and all(note.kind != until for note in referee.view.news):
        played = len(referee)
        if referee.wants_card:
            we.answer(tabletop.answer(referee.view))
        elif question.seat is None or all(answer.kind == ROLL for answer in question.answers):
            we.now += 5
            we.handle(Press(ROLL))
        elif question.answers == (LOOK,):
            we.handle(ShowSecret(question.seat))
            we.handle(Signal.HIDE_SECRET)
        else:
            view = we.opened.match.view(question.seat)
            we.answer(END if question.answers == (END,) else bots[question.seat].choose(view))
        assert len(referee) > played
        for events in range(played + 1, len(referee) + 1):
            for seat, bot in enumerate(bots):
                bot.observe(we.opened.match.view_after(events, seat))
    we.session.close()
    devices.close()
    presenters = [game.presenter(snapshot) for snapshot in we.snapshots if snapshot.words.fresh]
    return presenters, we.opened.match.view(referee.view.mover or 0)


@pytest.mark.parametrize(
    ("game_id", "mission", "seed", "expected"),
    [
        ("thieves", 0, 1, {Kind.THEFT, Kind.ALARM}),
        ("thieves", 4, 1, {Kind.THEFT, Kind.CLUE}),
        ("thieves", 7, 1, {Kind.THEFT, Kind.ALARM, Kind.NEAR_MISS}),
        ("police", 0, 2, {Kind.CLUE, Kind.NEAR_MISS, Kind.ARREST}),
        ("police", 5, 1, {Kind.CLUE, Kind.THEFT, Kind.ARREST}),
        ("police", 8, 1, {Kind.CLUE, Kind.THEFT, Kind.NEAR_MISS, Kind.ARREST}),
    ],
)
def test_a_whole_game_has_its_big_moments_and_a_plain_miss_has_none(game_id, mission, seed, expected):
    shown = set()
    for presenter in play(game_id, mission, seed)[0]:
        highlight, kinds = presenter.fresh_highlight(), {note.kind for note in presenter.snapshot.words.fresh}
        if kinds <= {"turn", "rolled", "turned", "drove", "nobody", "nobody-here", "cold"}:
            assert highlight is None
        if "stole" in kinds:
            assert highlight.kind is Kind.THEFT
        shown |= {highlight.kind} if highlight else set()
    assert shown >= expected


def test_the_table_sees_the_same_film_whatever_the_secret_was():
    films, hideouts = set(), set()
    for seed in (2, 3):
        presenters, secret = play("police", 0, seed, until="looked")
        (note,) = (note for note in presenters[-1].snapshot.words.fresh if note.kind == "looked")
        films.add(tuple(actor.picture for actor in presenters[-1].highlight(note._replace(seat=0)).actors))
        hideouts.add(secret.hideout.name)
    assert (len(hideouts), len(films)) == (2, 1)
