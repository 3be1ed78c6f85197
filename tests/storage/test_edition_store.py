import errno
import os
import re
import stat
import zipfile
from dataclasses import replace
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.engine.board import Board, Cell
from companion.engine.edition import Card, Edition
from companion.engine.errors import BadInput
from companion.games import GAME_IDS
from companion.storage import archive, edition_store
from companion.storage.edition_files import read_edition

BARE = 'format = 1\ngame = "thieves"\nname = "Ours"\n'


def saved_box(name="Chez Mémé", game="thieves"):
    folder = edition_store.new_folder(game, name)
    (folder / "faces").mkdir()
    (folder / "faces/théière.jpg").write_bytes(Random(1).randbytes(3000))
    board = Board(400, 300, 30, {"a": Cell(10, 20, both=("b",)), "b": Cell(50, 20)}, traced=True)
    cards = {"teapot": Card("faces/théière.jpg", fr="la théière")}
    return edition_store.save_edition(Edition(game, name, folder, cards, board, own=True))


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as file:
        for name, data in files.items():
            file.writestr(name, data)
    return path


def disk_full(*_arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_new_store_is_empty():
    assert edition_store.own_editions() == []


def test_saved_editions_are_listed_by_game_and_name():
    zoo, attic, town = saved_box("Zoo"), saved_box("attic"), saved_box("Town", "police")
    edition_store.new_folder("thieves", "never saved")
    assert edition_store.own_editions() == [attic, town, zoo]
    assert edition_store.own_editions("police") == [town]
    assert edition_store.damaged_editions(GAME_IDS) == []


def test_an_edition_with_nothing_in_it_yet_is_kept():
    empty = Edition(
        "police", "New", edition_store.new_folder("police"), {}, Board(400, 300, 30, {}), own=True
    )
    edition_store.save_edition(empty)
    assert edition_store.own_editions() == [empty]


@pytest.mark.parametrize("name", ["Mémé", "../../up", "/", "", "猫", "a" * 999, "a\0b"])
def test_any_name_gets_its_own_folder_in_the_store(name, home):
    first, second = edition_store.new_folder("thieves", name), edition_store.new_folder("thieves", name)
    assert first != second
    assert sorted((home / "editions").iterdir()) == sorted([first, second])


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.sampled_from("aé\"'\\\n\r\t\0#=[{.} TRUE😀"), max_size=40))
def test_any_words_come_back_as_they_were_typed(tmp_path, text):
    edition = Edition("thieves", text, tmp_path, {"card": Card(en=text)})
    assert edition_store.save_edition(edition) == edition == read_edition(tmp_path)


def test_dropping_the_board_removes_its_file():
    edition = edition_store.save_edition(replace(saved_box(), board=None))
    assert read_edition(edition.folder).board is None


def test_what_would_not_read_back_is_not_saved():
    edition = saved_box()
    with pytest.raises(BadInput, match="not another cell"):
        edition_store.save_edition(
            replace(edition, board=Board(400, 300, 30, {"a": Cell(1, 1, to=("gone",))}))
        )
    assert edition_store.own_editions() == [edition]


def test_a_full_disk_leaves_the_edition_as_it_was(monkeypatch):
    edition = saved_box()
    before = contents(edition.folder)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        edition_store.save_edition(replace(edition, name="Other"))
    assert contents(edition.folder) == before


def test_a_damaged_edition_is_reported_and_its_text_survives_a_save():
    edition, other = saved_box(), saved_box("Other")
    (edition.folder / "edition.toml").write_text("format = 1\nname = oops")
    assert edition_store.own_editions() == [other]
    [damaged] = edition_store.damaged_editions(GAME_IDS)
    assert (damaged.folder, damaged.problem.line) == (edition.folder, 2)
    edition_store.save_edition(edition)
    assert (edition.folder / "edition.toml.damaged-1").read_text() == "format = 1\nname = oops"


def test_a_file_in_capitals_is_replaced_not_doubled():
    edition = saved_box()
    (edition.folder / "edition.toml").rename(edition.folder / "EDITION.TOML")
    edition_store.save_edition(replace(edition, name="Other"))
    assert "Other" in (edition.folder / "EDITION.TOML").read_text()
    assert not (edition.folder / "edition.toml").exists()


def test_only_what_is_in_the_store_can_be_removed(tmp_path, home):
    gone, kept = saved_box(), saved_box()
    edition_store.remove_edition(gone.folder)
    for folder in (tmp_path, home / "editions", kept.folder / "faces"):
        with pytest.raises(BadInput, match="not one of"):
            edition_store.remove_edition(folder)
    assert list((home / "editions").iterdir()) == [kept.folder]


def test_an_import_is_a_copy_beside_the_original(tmp_path):
    edition = saved_box()
    os.utime(edition.folder / "edition.toml", (0, 0))
    copy = edition_store.import_zip(edition_store.export_zip(edition, tmp_path / "box.zip"), GAME_IDS)
    assert copy.folder != edition.folder
    assert contents(copy.folder) == contents(edition.folder)
    assert edition_store.own_editions() == [edition, copy]


def test_exports_to_a_stick_do_not_replace_each_other(tmp_path):
    edition = saved_box()
    names = [edition_store.export_zip(edition, tmp_path).name for _ in range(2)]
    assert names == ["thieves-chez-meme.zip", "thieves-chez-meme-2.zip"]


def test_an_export_leaves_out_links_and_clutter(tmp_path):
    edition = saved_box()
    wanted = sorted(contents(edition.folder))
    (tmp_path / "diary.txt").write_text("private")
    (edition.folder / "link.txt").symlink_to(tmp_path / "diary.txt")
    (edition.folder / "Thumbs.db").touch()
    with zipfile.ZipFile(edition_store.export_zip(edition, tmp_path)) as file:
        assert sorted(file.namelist()) == wanted


def test_a_folder_zipped_on_a_mac_or_on_windows_is_imported(tmp_path):
    files = {"Box/": "", "Box\\Edition.TOML": BARE, "Box/XXX.jpg": "x", "__MACOSX/Box/._edition.toml": ""}
    path = zipped(tmp_path / "box.zip", {**files, "Box/.DS_Store": ""})
    path.write_bytes(path.read_bytes().replace(b"XXX", "e\u0301".encode()))
    assert sorted(contents(edition_store.import_zip(path, GAME_IDS).folder)) == ["Edition.TOML", "é.jpg"]


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"edition.toml": BARE, "../../out.txt": ""}, "outside"),
        ({"edition.toml": BARE, "a\\..\\..\\out.txt": ""}, "outside"),
        ({"edition.toml": BARE, "{tmp}/out.txt": ""}, "outside"),
        ({"edition.toml": BARE, "C:\\out.txt": ""}, "outside"),
        ({"edition.toml": BARE, link("faces"): ".."}, "is a link"),
        ({"edition.toml": BARE, "EDITION.toml": BARE}, "twice"),
        ({"edition.toml": BARE, "a": "", "a/b": ""}, "twice"),
        ({"edition.toml": BARE, "a/" * 9 + "b": ""}, "nested deeper"),
        ({"edition.toml": BARE, "é" * 200: ""}, "name longer"),
        ({"a/edition.toml": BARE, "b/edition.toml": BARE}, "several editions"),
        ({"readme.txt": ""}, "holds no edition.toml"),
        ({"edition.toml": BARE + "oops"}, "box.zip: edition.toml, line 4: not valid TOML"),
        ({"edition.toml": BARE.replace("thieves", "chess")}, "line 2: game cannot be 'chess'"),
        ({"edition.toml": BARE} | dict.fromkeys(map(str, range(2000)), ""), "limit of 2000 files"),
    ],
)
def test_a_bad_zip_is_refused_and_leaves_nothing(files, cause, tmp_path):
    named = {name.format(tmp=tmp_path) if isinstance(name, str) else name: x for name, x in files.items()}
    path = zipped(tmp_path / "box.zip", named)
    with pytest.raises(BadInput, match=cause):
        edition_store.import_zip(path, GAME_IDS)
    assert list(contents(tmp_path)) == ["box.zip"]


def test_a_huge_index_is_refused_before_it_is_read(tmp_path, monkeypatch):
    path = zipped(tmp_path / "box.zip", {f"{number:0500}": "" for number in range(2500)})
    monkeypatch.delattr(zipfile, "ZipInfo")
    with pytest.raises(BadInput, match="limit of 2000 files"):
        edition_store.import_zip(path, GAME_IDS)


def test_a_zip_that_would_swell_is_refused_before_it_is_unpacked(tmp_path, monkeypatch):
    path = zipped(tmp_path / "box.zip", {"edition.toml": BARE, "zeros": bytes(2 << 20)})
    monkeypatch.setattr(archive, "MAX_BYTES", 1 << 20)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(BadInput, match=r"limit of \d+ MiB"):
        edition_store.import_zip(path, GAME_IDS)


def test_a_compression_with_no_bound_is_refused(tmp_path):
    with pytest.raises(BadInput, match="unusual compression"):
        edition_store.import_zip(
            zipped(tmp_path / "box.zip", {"edition.toml": BARE}, zipfile.ZIP_BZIP2), GAME_IDS
        )


def test_an_import_that_fills_the_disk_leaves_nothing(tmp_path, home, monkeypatch):
    path = zipped(tmp_path / "box.zip", {"edition.toml": BARE})
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        edition_store.import_zip(path, GAME_IDS)
    assert list((home / "editions").iterdir()) == []


def test_what_a_power_cut_left_of_an_import_is_unseen_and_then_cleared(tmp_path, home):
    left = home / "editions/.work/edition"
    left.mkdir(parents=True)
    (left / "edition.toml").write_text(BARE)
    assert edition_store.own_editions() == []
    edition = edition_store.import_zip(zipped(tmp_path / "box.zip", {"edition.toml": BARE}), GAME_IDS)
    assert list((home / "editions").iterdir()) == [edition.folder]


def test_a_zip_damaged_at_any_byte_is_imported_or_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)
    path = zipped(tmp_path / "box.zip", {"edition.toml": BARE, "é/a.jpg": "picture" * 9})
    whole, refused = path.read_bytes(), 0
    for index in range(len(whole)):
        for flip in (1, 255):
            path.write_bytes(whole[:index] + bytes([whole[index] ^ flip]) + whole[index + 1 :])
            try:
                edition = edition_store.import_zip(path, GAME_IDS)
            except BadInput:
                refused += 1
            else:
                assert edition.name == "Ours"
                edition_store.remove_edition(edition.folder)
    assert refused > len(whole) / 2


def test_saving_keeps_a_parents_comments_in_their_places(tmp_path):
    cards = '[cards.Fox] # torn\ncopies = 2 # one is lost\n\n[cards.value]\nen = "gone"\n'
    (tmp_path / "edition.toml").write_text(f"# From Granny\n{BARE}{cards}")
    cells = '[cells]\n# the bridge\na = { x = 10, y = 20, both = "b" } # wet\nb = { x = 50, y = 20 }\n'
    (tmp_path / "board.toml").write_text(f"format = 1\nwidth = 400\nheight = 300\ncell_mm = 30\n{cells}")
    board = Board(400, 300, 30, {"a": Cell(15, 20, to=("c",)), "c": Cell(90, 20)})
    edition = replace(read_edition(tmp_path), name="New", cards={"fox": Card(), "owl": Card()}, board=board)
    assert edition_store.save_edition(edition) == edition == read_edition(tmp_path)
    text = (tmp_path / "edition.toml").read_text()
    assert text.startswith("# From Granny\n") and "[cards.Fox] # torn\ncopies = 1 # one is lost\n" in text

    edition_store.save_draft(tmp_path, board)
    edition_store.save_edition(replace(edition, board=None))
    assert edition_store.save_edition(edition) == edition
    assert re.search("# the bridge\na = {.*} # wet\n", (tmp_path / "board.toml").read_text())
