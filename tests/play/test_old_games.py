"""Saved games of formats 1 and 2, under today's rules."""

import json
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


def old_game(game_id="thieves", version=1):
    return shutil.copyfile(SAMPLES / f"{game_id}-game-{version}.jsonl", saves.reserve(game_id))


def views(path):
    return [match.view() for match in saved.replay(read_log(path), path)]


@pytest.mark.parametrize("game_id", ["thieves", "police"])
@pytest.mark.parametrize("version", [1, 2])
def test_going_on_rewrites_it_in_todays_format_with_the_same_views_and_id(game_id, version):
    path = old_game(game_id, version)
    old = read_log(path)
    before, opened = views(path), resume(path)
    with pytest.raises(journal.InUse):
        resume(path)
    opened.journal.close()
    assert (read_log(path).header.format, views(path)) == (FORMAT, before)
    assert (read_log(path).header.id, read_log(path).lines) == (old.header.id, old.lines)
    implied = {"fresh-calls": True} if game_id == "police" else {}
    assert version == 1 or opened.setup.options == old.setup.options | implied


def test_old_copies_of_one_game_agree_on_its_id_and_other_games_do_not():
    def id_after(change):
        path = old_game()
        head, _, lines = path.read_text().partition("\n")
        header = json.loads(head)
        path.write_text(json.dumps(header | change(header)) + "\n" + lines)
        return read_log(path).header.id

    def reseated(header):
        away = [player | {"help": "most", "bot": "stand-in"} for player in header["players"]]
        return {"players": [*away, {"token": "black", "late": True}]}

    def migrated_and_moved(header):
        return {"format": 2, "options": header["options"] | {"set-corners": True}, "folder": "/another/home"}

    game = id_after(lambda _header: {})
    assert id_after(reseated) == id_after(migrated_and_moved) == game
    assert id_after(lambda header: {"seed": header["seed"] + 1}) != game
    assert id_after(lambda header: {"players": header["players"][::-1]}) != game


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
