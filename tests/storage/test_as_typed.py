"""What people really type or zip gives the value meant, or a message with the cause."""

import zipfile
from pathlib import Path, PurePosixPath

import pytest

from companion.engine.errors import BadInput
from companion.storage import archive, settings
from companion.storage.tomlfile import parse_toml


def read(tmp_path, line):
    (tmp_path / "settings.toml").write_text(line, encoding="utf-8")
    return settings.salvage(tmp_path / "settings.toml")


@pytest.mark.parametrize("typed", ["1,000", "1.000", "1 000", "1\u202f000", '"1,000"'])
def test_a_thousand(tmp_path, typed):
    found, problem = read(tmp_path, f"idle_minutes = {typed}  # a day")
    assert (found.idle_minutes, problem) == (1000, None)


def test_a_length_that_could_be_two_is_named():
    table = parse_toml('a = "1,200"\nb = "17,500"', Path("board.toml"))
    assert table.number("b", 0, 2000) == 17.5
    with pytest.raises(BadInput, match=r"could be 1200 or 1\.200"):
        table.number("a", 0, 2000)


@pytest.mark.parametrize("name", ["take#2.mp4", "take #2.mp4", "take # 2.mp4", "#1"])
@pytest.mark.parametrize("comment", ["", " # ours", "  #auto, pi"])
def test_a_bare_path_keeps_its_hash(tmp_path, name, comment):
    (tmp_path / name).touch()
    assert read(tmp_path, f"camera = {tmp_path / name}{comment}")[0].camera == str(tmp_path / name)


def test_and_so_does_one_on_a_stick_that_is_not_there(tmp_path):
    assert read(tmp_path, "camera = /gone/take#2.mp4 # ours")[0].camera == "/gone/take#2.mp4"
    assert read(tmp_path, "camera = usb:1# or /dev")[0].camera == "usb:1"


@pytest.mark.parametrize("name", ["gold", "teapot", "new", "boat", "unicorn", "frog", "ring"])
def test_a_backslash_in_a_path(name):
    for typed in (f"pictures\\{name}.svg", f"pictures\\\\{name}.svg"):
        assert parse_toml(f'picture = "{typed}"', Path()).text("picture") == f"pictures\\{name}.svg"


def test_any_other_stray_backslash_says_what_to_type():
    with pytest.raises(BadInput, match="write / in place of"):
        parse_toml('name = "a\\g"', Path())


def test_a_zip_from_french_windows_keeps_its_names(tmp_path):
    path = tmp_path / "box.zip"
    with zipfile.ZipFile(path, "w") as zipped:
        for name in ("edition.toml", "@ gauche.svg"):
            zipped.writestr(name, "")
    path.write_bytes(path.read_bytes().replace(b"@ gauche", "À gauche".encode("cp850")))
    archive.unpack(path, tmp_path / "box")
    assert sorted(PurePosixPath(each).name for each in (tmp_path / "box").iterdir())[1] == "À gauche.svg"
