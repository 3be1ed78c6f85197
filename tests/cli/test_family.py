"""`companion backup`, `restore` and `album`."""

import json

import pytest

from companion.cli.main import main
from companion.storage.family import Family, save_family
from tests.play.evenings import SAMPLES, TWO, contents, play


def lines(capsys, *arguments):
    assert main([str(word) for word in (*arguments, "--json")]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_backup_carries_the_album_to_a_new_box(capsys, tmp_path, monkeypatch):
    family = Family()
    hugo = family.add_child("Hugo\x1b[2J", "blue", 8)
    save_family(family)
    play([TWO[0]._replace(child="guest"), hugo.player])
    before = lines(capsys, "album")
    assert [[line[key] for key in ("child", "name", "played", "won", "found")] for line in before[:1]] == [
        [hugo.id, hugo.name, 1, 1, 2]
    ]
    for _again in range(2):
        assert main(["backup", "-o", str(file := tmp_path / "new/ours.zip")]) == 0
    assert capsys.readouterr().out.splitlines() == [str(file)] * 2
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "other"))
    assert [lines(capsys, "restore", file)[0]["games"] for _time in range(2)] == [1, 0]
    assert lines(capsys, "album") == before
    assert main(["album"]) == 0 and capsys.readouterr().out.splitlines() == [
        "Hugo[2J: played 1, won 1, found 2",
        "Guests: played 1, won 0, found 0",
    ]


@pytest.mark.parametrize(
    ("sample", "games", "pages"), [("family-1", 1, 1), ("evenings-1", 6, 7), ("family-2", 2, 2)]
)
def test_every_format_of_backup_restores(capsys, sample, games, pages):
    assert lines(capsys, "restore", SAMPLES / f"{sample}.backup")[0]["games"] == games
    assert len(lines(capsys, "album")) == pages


@pytest.mark.parametrize(
    ("name", "cause"), [("none", "no such file"), (".", "not a file"), ("edition-1.zip", "not a backup")]
)
def test_what_is_no_backup_changes_nothing(capsys, name, cause):
    play()
    before = contents()
    assert main(["restore", str(SAMPLES / name), "--json"]) == 2
    output = capsys.readouterr()
    assert (output.out, cause in output.err, contents()) == ("", True, before)


def test_a_backup_replaces_no_other_kind_of_file(capsys, tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Zoé")
    assert [main(["backup", "-o", str(path)]) for path in (letter, letter / "x", play().parent)] == [2, 2, 2]
    assert letter.read_text() == "Dear Zoé" and capsys.readouterr().err.count("companion: ") == 3
