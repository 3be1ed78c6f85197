import os
from pathlib import Path

from companion.storage import drives


def test_a_macs_stick_is_found_and_its_own_disk_is_not(tmp_path, monkeypatch):
    for folder in ("Volumes/KEY", "Volumes/.timemachine", "dev"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "Volumes/Macintosh HD").symlink_to(tmp_path)
    moved = [tmp_path / folder.relative_to("/") for folder in drives.MOUNT_FOLDERS]
    monkeypatch.setattr(drives, "MOUNT_FOLDERS", moved)
    monkeypatch.setattr(os.path, "ismount", lambda path: Path(path).name in ("KEY", ".timemachine", "dev"))
    assert [place.folder for place in drives.places() if place.is_drive] == [tmp_path / "Volumes/KEY"]
