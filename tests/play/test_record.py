"""A game has one record, which is only ever added to."""

import errno
import os
from contextlib import contextmanager
from random import Random
from unittest import mock

import pytest

from companion.engine.events import STAND_IN, Player
from companion.engine.match import ChangeSeats
from companion.engine.outcome import outcome_of
from companion.games import GAME_IDS
from companion.games.inputs import GoBack, GoForward
from companion.games.saved import restore
from companion.play.opening import resume
from companion.storage import saves
from companion.storage.logformat import read_log
from tests.play.headless import TWO, Family

LATE = Player("green", "Noé", late=True, child="noe")


@pytest.fixture
def sit_down(open_devices):
    families = []

    def sit(game_id, seed=1):
        families.append(Family(open_devices(camera="none"), game_id, TWO, ["short"], seed))
        return families[-1]

    yield sit
    for family in families:
        family.session.close()


def play(we, events, seed=0):
    random = Random(seed)
    goal, tabletop = we.turn.events + events, we.session.game.tabletop(we.session.setup, Random(0), [])
    for _attempt in range(3 * events + 20):
        if we.turn.question is None or we.turn.events >= goal:
            return
        we.answer(tabletop.answer(we.turn.view) or random.choice(we.turn.question.answers))
    raise AssertionError(f"stuck at {we.turn.question.kind}: {we.turn.refusal}")


def on_disk(we):
    path = we.session.journal.path
    return restore(read_log(path), path)


@contextmanager
def full_disk():
    def write_nothing(*_arguments):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with mock.patch("companion.storage.journal._write_at", write_nothing):
        yield


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_change_of_seats_is_one_more_line(sit_down, game_id):
    we = sit_down(game_id)
    play(we, 12)
    path, players = we.session.journal.path, (TWO[0]._replace(bot=STAND_IN), TWO[1], LATE)
    before, game = path.read_bytes(), read_log(path).header.id
    we.handle(ChangeSeats(players))
    log = read_log(path)
    assert path.read_bytes().startswith(before)
    assert (log.header.id, log.header.setup.players, log.setup.players) == (game, TWO, players)
    assert we.session.snapshot.setup.players == players and on_disk(we).view() == we.turn.view


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_late_comer_has_played_only_once_it_has_joined(sit_down, game_id):
    we = sit_down(game_id)
    for seed in range(30):
        if we.turn.wants_cell:
            break
        play(we, 1, seed)
    we.handle(ChangeSeats((*TWO, LATE)))
    assert on_disk(we).who_played() == dict(enumerate(TWO))
    play(we, 25)
    assert on_disk(we).who_played()[2] == LATE


@pytest.mark.parametrize(
    "players",
    [
        TWO[:1],
        TWO[::-1],
        (*TWO, LATE._replace(late=False)),
        (*TWO, LATE._replace(token="red")),
        (*TWO, *(Player(token, late=True) for token in ("green", "pink", "black"))),
    ],
)
def test_seats_that_cannot_be_are_refused_and_leave_no_line(sit_down, players):
    we = sit_down("thieves")
    play(we, 5)
    before = we.session.journal.path.read_bytes()
    we.handle(ChangeSeats(players))
    assert (we.turn.refusal.kind, we.session.setup.players) == ("no-such-seats", TWO)
    assert we.session.journal.path.read_bytes() == before


def test_an_undo_leaves_a_change_of_seats_standing(sit_down):
    we = sit_down("thieves")
    play(we, 12)
    players = (TWO[0]._replace(name="Léa"), TWO[1])
    we.handle(ChangeSeats(players))
    we.handle(GoBack(we.turn.revision))
    assert we.turn.events < 12 and on_disk(we).players == players


def test_a_win_that_the_disk_lacks_is_not_marked_and_the_game_still_opens(sit_down):
    we = sit_down("thieves")
    play(we, 28)
    kept = we.turn.events
    with full_disk():
        play(we, 10_000)
        assert outcome_of(we.turn.view) and not we.session.snapshot.saved
        we.session.close()
    [path] = saves.unfinished()
    opened = resume(path)
    opened.journal.close()
    assert len(opened.match) == kept


def test_a_disk_that_has_room_again_gets_the_change_of_seats_and_the_win(sit_down):
    we = sit_down("thieves")
    play(we, 28)
    with full_disk():
        we.handle(ChangeSeats((TWO[0]._replace(name="Léa"), TWO[1])))
        play(we, 10_000)
    we.session.close()
    [path] = saves.every(saves.folder())
    match = restore(read_log(path), path)
    assert (match.view(), match.players[0].name, [*saves.unfinished()]) == (we.turn.view, "Léa", [])


def test_two_games_with_one_seed_have_two_ids(sit_down):
    assert sit_down("thieves").session.id != sit_down("thieves").session.id


@pytest.mark.parametrize("game_id", GAME_IDS)
@pytest.mark.parametrize("seed", range(4))
def test_redo_brings_back_each_undo_in_turn_and_tells_nothing_again(sit_down, game_id, seed):
    we, views = sit_down(game_id, seed), []
    play(we, 30, seed)
    assert not we.turn.can_redo
    for _undo in range(5):
        view, events = we.turn.view, we.turn.events
        we.handle(GoBack(we.turn.revision))
        views += [view] * (we.turn.events < events)
    assert views
    while views:
        assert we.turn.can_redo and on_disk(we).redoable
        we.handle(GoForward(we.turn.revision))
        assert we.turn.view == views.pop() == on_disk(we).view()
        assert (we.turn.news, we.session.snapshot.words.message.kind) == ((), "redid")
    assert not we.turn.can_redo


def test_nothing_can_be_redone_after_a_new_event_even_the_same_one(sit_down):
    """Or a player could choose again, knowing the real roll that a redo would bring."""
    we = sit_down("thieves")
    first = we.turn.question.answers[0]
    we.answer(first)
    play(we, 1)
    while we.turn.events:
        we.handle(GoBack(we.turn.revision))
    we.answer(first)
    events = we.turn.events
    we.handle(GoForward(we.turn.revision))
    assert (we.turn.can_redo, we.turn.events, we.turn.refusal.kind) == (False, events, "no-redo")


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_an_undo_needs_the_parent_as_much_after_a_redo_as_before(sit_down, game_id):
    we, guards = sit_down(game_id), []
    play(we, 30)
    for _undo in range(25):
        guard, events = we.turn.undo, we.turn.events
        we.handle(GoBack(we.turn.revision))
        guards += [guard] * (we.turn.events < events)
    assert len(set(guards)) > 1
    while guards:
        we.handle(GoForward(we.turn.revision))
        assert we.turn.undo is guards.pop()
