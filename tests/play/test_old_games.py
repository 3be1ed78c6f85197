"""Saved games of format 1, under today's rules."""

import shutil
from pathlib import Path

import pytest

from companion.engine.events import Event
from companion.engine.match import Entry
from companion.games import saved
from companion.play.opening import resume
from companion.storage import journal, saves
from companion.storage.logformat import FORMAT, read_log

SAMPLES = Path(__file__).parents[1] / "samples"


def old_game(game_id="thieves"):
    return shutil.copyfile(SAMPLES / f"{game_id}-game-1.jsonl", saves.reserve(game_id))


def views(path):
    return [match.view() for match in saved.replay(read_log(path), path)]


@pytest.mark.parametrize("game_id", ["thieves", "police"])
def test_going_on_rewrites_it_in_todays_format_with_the_same_views(game_id):
    path = old_game(game_id)
    before, opened = views(path), resume(path)
    with pytest.raises(journal.InUse):
        resume(path)
    opened.journal.close()
    assert (read_log(path).header.format, views(path)) == (FORMAT, before)


@pytest.mark.parametrize(("game_id", "rule"), [("thieves", "set-corners"), ("police", "second-clue")])
def test_it_keeps_the_rules_that_it_was_played_by(game_id, rule):
    path = old_game(game_id)
    for _time in range(2):
        opened = resume(path)
        opened.journal.close()
        assert opened.setup.options[rule]


def test_a_full_disk_leaves_the_old_file_and_the_game_goes_on(monkeypatch):
    def full(*_arguments):
        raise OSError(28, "No space left on device")

    path = old_game()
    before = path.read_bytes()
    with monkeypatch.context() as disk:
        disk.setattr(journal, "_write_at", full)
        opened = resume(path)
        opened.journal.append(Entry(Event("look", 0)))
        assert opened.journal.fault and path.read_bytes() == before
    opened.journal.close()
    log = read_log(path)
    assert (log.header.format, log.lines[-1][1]) == (FORMAT, Entry(Event("look", 0)))
