"""An album outlives damage, an older release and the SD card."""

import shutil
from pathlib import Path

import pytest

from companion.engine.errors import BadInput
from companion.storage import album, backup

SAMPLE = Path(__file__).parents[1] / "samples/album-1"
ANOTHER = {"police-1": album.Played("police", (album.Part("red", "Zoé", True, ()),))}


@pytest.fixture
def file():
    return shutil.copytree(SAMPLE, album.folder()) / "album.json"


def test_a_damaged_album_is_copied_aside_before_a_game_is_added(file):
    file.write_bytes(cut := file.read_bytes()[:90])
    album.add(ANOTHER)
    assert album.load() == ANOTHER
    assert [copy.read_bytes() for copy in album.folder().glob("*damaged*")] == [cut]


def test_a_newer_album_is_left_alone(file):
    file.write_text(newer := file.read_text().replace('"format": 1', '"format": 2'))
    with pytest.raises(BadInput, match="newer release"):
        album.add(ANOTHER)
    assert file.read_text() == newer


@pytest.mark.parametrize("damaged", [False, True])
def test_a_restore_adds_its_games_and_pictures(file, tmp_path, damaged):
    saved = backup.write(tmp_path)
    shutil.rmtree(album.folder())
    album.add(ANOTHER)
    if damaged:
        file.write_text("{")
    backup.restore(saved)
    assert album.load() == album.load(SAMPLE) | ({} if damaged else ANOTHER)
    assert len(list(album.folder().glob("*.png"))) == 3
