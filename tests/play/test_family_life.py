"""Whatever happens, the album equals a recount of the logs, and no game is lost or doubled."""

import errno
import os
import tempfile
from collections import Counter
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from companion.engine.match import ChangeSeats, TakeBack
from companion.engine.outcome import outcome_of
from companion.games.saved import restore
from companion.play import results
from companion.play.album import load_album
from companion.play.opening import resume
from companion.storage import backup, folders, journal, saves
from companion.storage.family import load_family, save_family
from companion.storage.logformat import read_log
from tests.play.evenings import open_game, script

PICK = st.integers(0, 11)


def pick(among, number):
    return list(among)[number % len(among)]


def full_disk(path, offset, data):
    with path.open("r+b") as file:
        file.truncate(offset)
        file.seek(offset)
        file.write(data[:7])
    raise OSError(errno.ENOSPC, "No space left on device")


class Life(RuleBasedStateMachine):
    """It keeps its own account of the children, the edits and what has reached the disk."""

    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.move_house()
        self.family = load_family()
        self.names = {self.family.add_child("Léo", "red").id: "Léo" for _child in range(4)}
        save_family(self.family)
        self.merged, self.moved, self.removed = {}, {}, set()
        self.on_disk, self.backups, self.game, self.is_full = {}, [], None, False

    def move_house(self):
        os.environ["COMPANION_HOME"] = tempfile.mkdtemp(dir=self.scratch.name)

    def teardown(self):
        self.kill()
        self.scratch.cleanup()

    def write(self, *lines):
        disk = mock.patch.object(journal, "_write_at", full_disk if self.is_full else journal._write_at)
        with disk, self.game.journal.together():
            for line in lines:
                self.game.match.take(line)
        if not self.game.journal.fault:
            self.on_disk[saves.id_of(self.game.journal.path)] = len(self.game.match)

    @initialize()
    def start_with_a_finished_game_and_one_under_way(self):
        self.begin(1, 1, 2, True)
        self.begin(2, 1, 1, False)

    @rule(first=PICK, gap=st.integers(1, 3), seed=st.integers(1, 3), to_the_end=st.booleans())
    def begin(self, first, gap, seed, to_the_end):
        self.leave()
        seats = zip((first, first + gap), ("red", "blue"), strict=True)
        players = [self.family.child(pick(self.names, n)).player._replace(token=token) for n, token in seats]
        self.game = open_game(players, seed)
        self.on_disk[saves.id_of(self.game.journal.path)] = 0
        self.play(99 if to_the_end else 3)

    @precondition(lambda self: self.game)
    @rule(events=st.sampled_from([1, 5, 99]))
    def play(self, events):
        self.write(*script(self.game.seed)[1][len(self.game.match) :][:events])

    @precondition(lambda self: self.game and len(self.game.match))
    @rule()
    def undo(self):
        self.write(TakeBack(1))

    @precondition(lambda self: self.game and self.game.match.question)
    @rule(late=PICK)
    def change_seats(self, late):
        first, *others = self.game.match.players
        comer = self.family.child(pick(self.names, late)).player._replace(token="green", late=True)
        self.write(ChangeSeats((first._replace(help="cell"), others[0], *(others[1:] or [comer]))))

    @rule()
    def fill_or_free_the_disk(self):
        self.is_full = not self.is_full
        if self.game:
            self.write()

    @rule()
    def leave(self):
        if self.game:
            self.write()
            if self.game.match.question is None and not self.game.journal.fault:
                saves.mark_over(self.game.journal.path)
        self.kill()

    @rule()
    def kill(self):
        """Nothing is flushed or marked, and all that was in memory goes."""
        if self.game:
            self.game.journal.fault = None
            self.game.journal.close()
        self.game, self.family = None, load_family()
        results.results_in.cache_clear()

    @precondition(lambda self: any(saves.unfinished()))
    @rule(number=PICK)
    def go_on(self, number):
        path = pick([*saves.unfinished()], number)
        self.kill()
        self.game = resume(path)
        self.game.match.record = self.game.journal.append

    @rule(number=PICK, name=st.sampled_from(["Léo", "Léa", "", "Zoé"]))
    def rename(self, number, name):
        self.names[child := pick(self.names, number)] = name
        self.family.change_child(self.family.child(child), name=name)
        save_family(self.family)

    @rule(number=PICK, other=PICK)
    def merge_or_part(self, number, other):
        child, into = pick(self.names, number), self.owner(pick(self.names, other))
        self.merged[child] = None if self.merged.get(child) or into == child else into
        self.family.change_child(self.family.child(child), merged=self.merged[child])
        save_family(self.family)

    @rule(number=PICK, to=PICK)
    def move(self, number, to):
        game, child = pick(self.on_disk, number), pick(self.names, to)
        self.moved[game, "red"] = child
        self.family.move_game(game, "red", child)
        save_family(self.family)

    @rule(number=PICK)
    def remove_or_bring_back(self, number):
        game = pick(self.on_disk, number)
        self.removed ^= {game}
        if game in self.removed:
            self.family.remove_game(game)
        else:
            self.family.take_back(
                *next(one for one in self.family.changes() if one[0][2:4] == (game, "removed"))
            )
        save_family(self.family)

    @rule()
    def back_up(self):
        self.backups.append(backup.write(Path(self.scratch.name)))

    @precondition(lambda self: self.backups)
    @rule(number=PICK)
    def restore(self, number):
        self.kill()
        assert backup.restore(pick(self.backups, number)).games == 0
        self.family = load_family()

    @rule(random=st.randoms(use_true_random=False))
    def lose_the_card_and_restore_everything(self, random):
        self.kill()
        self.back_up()
        self.move_house()
        added = [backup.restore(file).games for file in random.sample(self.backups, len(self.backups))]
        assert sum(added) == len(self.on_disk)
        self.family = load_family()

    def owner(self, child):
        return self.owner(self.merged[child]) if self.merged.get(child) else child

    @invariant()
    def the_album_is_a_recount(self):
        played, won, events = Counter(), Counter(), []
        for path in (folders.home() / "games").glob("*.jsonl"):
            log = read_log(path)
            match, game = restore(log, path), log.header.id
            events.append((game, len(match)))
            if (outcome := outcome_of(match.view())) and game not in self.removed:
                seats = [
                    self.owner(self.moved.get((game, one.token), one.child)) for one in match.players[:2]
                ]
                played.update(set(seats))
                won.update([seats[outcome.winner]])
        assert sorted(events) == sorted(self.on_disk.items())
        expected = {
            child: (name, played[child], won[child])
            for child, name in self.names.items()
            if self.owner(child) == child
        }
        pages = load_album(self.family).pages
        assert {page.child.id: (page.child.name, page.played, page.won) for page in pages} == expected


@pytest.mark.parametrize("lives", [6, pytest.param(60, marks=pytest.mark.slow)])
def test_a_familys_life(monkeypatch, lives):
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)
    run_state_machine_as_test(Life, settings=settings(max_examples=lives, stateful_step_count=30))
