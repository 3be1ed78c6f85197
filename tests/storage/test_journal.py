import errno
import os
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from companion.engine.errors import BadInput
from companion.engine.events import END, Event
from companion.engine.match import Entry, TakeBack
from companion.storage import journal as journal_module
from companion.storage.journal import InUse, Journal
from companion.storage.logformat import encode_header, encode_line, read_log
from tests.engine.race import HEADER

LINES = [Entry(Event("roll", 4), "button", True), Entry(Event("drive", ("é", "b"))), TakeBack(1), Entry(END)]
WHOLE = encode_header(HEADER) + b"".join(map(encode_line, LINES))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def lines_in(path):
    return [line for _, line in read_log(path).lines]


@contextmanager
def disk_with_room_for(size):
    """Writes stop at a size, in mid-line, as they do on a full disk."""

    def write_part(path, offset, data):
        real(path, offset, data[: max(0, size - offset)])
        if offset + len(data) > size:
            raise OSError(errno.ENOSPC, "No space left on device")

    real = journal_module._write_at
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(journal_module, "_write_at", write_part)
        yield


@contextmanager
def read_only_disk():
    def refuse(*_arguments, **_options):
        raise OSError(errno.EROFS, "Read-only file system")

    real = Path.open
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", lambda path, mode="r": real(path, mode) if mode == "rb" else refuse())
        for method in ("mkdir", "touch", "rename"):
            patch.setattr(Path, method, refuse)
        yield


def test_each_line_is_synced_before_append_returns(path, monkeypatch):
    with closing(Journal.create(path, HEADER)) as journal:
        synced = []
        monkeypatch.setattr(os, "fsync", lambda _descriptor: synced.append(lines_in(path)))
        for line in LINES:
            journal.append(line)
        assert synced == [LINES[:count] for count in range(1, 5)]
    assert (path.read_bytes(), list(path.parent.iterdir())) == (WHOLE, [path])


@pytest.mark.parametrize("unfilled", [b"", bytes(30), bytes(5000), bytes(5000) + b"}\n"], ids=len)
def test_a_game_cut_at_any_byte_after_its_header_goes_on(path, unfilled):
    for size in range(len(encode_header(HEADER)), len(WHOLE) + 1):
        path.write_bytes(WHOLE[:size] + unfilled)
        shown = WHOLE[:size].count(b"\n") - 1
        journal, log = Journal.resume(path)
        kept = [line for _, line in log.lines]
        assert kept in (LINES[:shown], LINES[: shown + 1])
        for line in LINES[len(kept) :] + LINES[:1]:
            journal.append(line)
        journal.close()
        assert path.read_bytes() == WHOLE + encode_line(LINES[0])


def test_a_disk_that_fills_at_any_byte_is_caught_up_with(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)
    for room in range(len(WHOLE)):
        with disk_with_room_for(room):
            journal = Journal.create(path, HEADER)
            for line in LINES:
                journal.append(line)
        assert journal.fault.errno == errno.ENOSPC
        assert path.exists() == (room >= len(encode_header(HEADER)))
        journal.close()
        assert (journal.fault, path.read_bytes()) == (None, WHOLE)
        path.unlink()


def test_a_game_begun_on_a_read_only_disk_is_saved_once_it_can_be(path):
    with read_only_disk():
        journal = Journal.create(path, HEADER)
        journal.append(LINES[0])
    assert (journal.fault.errno, path.exists()) == (errno.EROFS, False)
    with closing(journal):
        journal.append(LINES[1])
        assert (journal.fault, lines_in(path)) == (None, LINES[:2])


def test_a_game_can_be_resumed_from_a_read_only_disk(path):
    path.write_bytes(WHOLE)
    with read_only_disk():
        journal, log = Journal.resume(path)
        journal.append(LINES[0])
        journal.close()
    assert (len(log.lines), journal.fault.errno, path.read_bytes()) == (4, errno.EROFS, WHOLE)


@pytest.mark.parametrize("failing", [1, 2])
def test_a_new_game_is_one_locked_file_whichever_sync_fails(path, monkeypatch, failing):
    calls = []

    def sync(_descriptor):
        calls.append(None)
        if len(calls) == failing:
            raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", sync)
    with closing(Journal.create(path, HEADER)) as journal:
        journal.append(LINES[0])
        assert (lines_in(path), list(path.parent.iterdir())) == (LINES[:1], [path])
        with pytest.raises(InUse):
            Journal.resume(path)


def test_a_second_copy_is_kept_out_until_the_first_dies(path):
    path.write_bytes(WHOLE)
    program = (
        "import pathlib, sys; from companion.storage.journal import Journal;"
        "Journal.resume(pathlib.Path(sys.argv[1])); print(flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", program, path], stdin=-1, stdout=-1) as first:
        first.stdout.readline()
        with pytest.raises(InUse, match="another copy"):
            Journal.resume(path)
        assert lines_in(path) == LINES
        first.kill()
    journal, log = Journal.resume(path)
    journal.close()
    assert len(log.lines) == 4


def test_two_games_begun_under_one_name_both_survive(path):
    path.touch()
    with closing(Journal.create(path, HEADER)) as first, closing(Journal.create(path, HEADER)) as second:
        first.append(LINES[0])
        second.append(LINES[1])
    assert (first.path, second.path.name) == (path, "game-2.jsonl")
    assert (lines_in(first.path), lines_in(second.path)) == (LINES[:1], LINES[1:2])


def test_a_closed_journal_leaves_the_game_to_its_next_writer(path):
    with closing(Journal.create(path, HEADER)) as first, read_only_disk():
        first.append(LINES[0])
        first.close()
    with closing(Journal.resume(path)[0]) as second:
        second.append(LINES[1])
        first.flush()
    assert lines_in(path) == LINES[1:2]


@pytest.mark.parametrize("damaged", [WHOLE[:50], WHOLE.replace(b'"undo"', b"#"), b"\x89PNG\r\n"], ids=len)
def test_a_damaged_file_is_never_overwritten(path, damaged):
    path.write_bytes(damaged)
    for _ in range(2):
        with pytest.raises(BadInput, match=r"game\.jsonl") as refusal:
            Journal.resume(path)
        assert not isinstance(refusal.value, InUse)
    Journal.create(path, HEADER).close()
    assert path.read_bytes() == damaged


def test_opening_a_cut_game_writes_nothing(path):
    path.write_bytes(WHOLE[:-5])
    Journal.resume(path)[0].close()
    assert path.read_bytes() == WHOLE[:-5]


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir, lambda _path: None], ids=["pipe", "folder", "nothing"])
def test_what_is_no_file_is_refused(path, make):
    make(path)
    with pytest.raises(BadInput, match=r"not a file|cannot be read"):
        Journal.resume(path)
