import errno
import threading

import pytest

from companion.play import reporting
from companion.report.file import read_film
from companion.storage import drives
from tests.report.marbles import FOLDER

SIZES = ((800, 480), (720, 1280))


def save(we):
    we.tap("report")
    we.long_press("yes")
    we.wait(lambda: we.screen.name == "message")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_parent_is_told_where_the_report_went(family, home, tmp_path, monkeypatch, language):
    places, full, write = [], [], reporting.write_report
    monkeypatch.setattr(drives, "places", lambda: places)
    monkeypatch.setattr(drives, "require_mounted", lambda stick: None)

    def write_unless_full(report, file):
        assert threading.current_thread() is not threading.main_thread()
        if full:
            raise OSError(full.pop(), "refused")
        write(report, file)

    monkeypatch.setattr(reporting, "write_report", write_unless_full)
    we = family(language=language, camera="practice")
    we.start("thieves", edition=FOLDER)
    we.wait(lambda: we.referee.following and we.session.camera.practice.camera.settled)
    we.tap("pause", "report")
    we.check_look("report", SIZES)
    we.tap("yes", "no")
    assert not (home / "reports").exists()

    stick = drives.Place(tmp_path / "CLÉ [b]", True)
    for name, plugged, refusals, told in (
        ("home", [], [], "companion-001-thieves.report"),
        ("stick", [stick], [], "CLÉ [b]"),
        ("pulled", [stick], [errno.EIO], "companion-002-thieves.report"),
        ("full", [], [errno.ENOSPC], "full" if language == "en" else "plein"),
    ):
        places[:], full[:] = plugged, refusals
        save(we)
        assert told in we.words()
        we.check_look(f"report-{name}", SIZES)
        we.tap("ok")
    assert we.screen.name == "pause"
    assert read_film(stick.folder / "companion-001-thieves.report").shots
    assert len(list((home / "reports").iterdir())) == 2
