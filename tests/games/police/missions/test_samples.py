"""Missions that were saved keep their endings, so a released mission's numbers cannot change unnoticed."""

import tarfile
from pathlib import Path

from companion.games.saved import restore
from companion.storage.logformat import read_log

SAMPLES = Path(__file__).parents[3] / "samples"


def test_saved_missions_on_both_boards_replay_to_their_last_turn(tmp_path):
    clocks = {"edition": {}, "first": {}}
    with tarfile.open(SAMPLES / "police-missions-3.tar.xz") as archive:
        for member in archive:
            path = tmp_path / member.name
            path.write_bytes(archive.extractfile(member).read())
            log = read_log(path)
            view, setup = restore(log, path).view(), log.header.setup
            assert view.outcome, member.name
            clocks[setup.edition.folder.name][setup.mission] = view.clock.total
    assert [clocks["edition"][number] for number in range(1, 9)] == [40, 39, 36, 37, 34, 36, 30, 36]
    assert [clocks["first"][number] for number in range(1, 9)] == [21, 21, 18, 22, 16, 16, 16, 18]
