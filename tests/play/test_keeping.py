"""A saved game outlives its box, a damaged line and the SD card."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from companion.engine.errors import BadInput
from companion.engine.events import Player
from companion.engine.rules import Setup
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.play.opening import begin, copy_up_to, resume
from companion.storage import backup, edition_store, game_pictures, saves, settings
from companion.storage.family import Family, Lineup, load_family, save_family
from companion.storage.logformat import read_log

SAMPLES = Path(__file__).parents[1] / "samples"
THIEVES = find_game("thieves")


def a_box():
    return edition_store.import_zip(SAMPLES / "edition-1.zip", GAME_IDS)


def a_game(edition, old=False, seed=1):
    opened = begin(Setup(edition, (Player("red"), Player("blue")), {}), seed)
    opened.match.record = opened.journal.append
    for _draw in range(4):
        opened.match.draw("app")
    opened.journal.close()
    if old:
        edit_header(opened.journal.path, lambda header: header.update(format=1) or header.pop("pictures"))
        shutil.rmtree(game_pictures.root())
    return opened.journal.path


def edit_header(path, change):
    head, _, lines = path.read_text().partition("\n")
    change(header := json.loads(head))
    path.write_text(json.dumps(header, separators=(",", ":")) + "\n" + lines)


def reopened(path):
    opened = resume(path)
    opened.journal.close()
    return opened


def pictures(path):
    return THIEVES.art(reopened(path).setup.edition, "en").cards


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("old", [False, True])
@pytest.mark.parametrize("change", ["removed", "replaced", "edited", "renamed"])
def test_a_game_keeps_its_pictures(change, old):
    box = a_box()
    before, path = THIEVES.art(box, "en").cards, a_game(box, old)
    if change in ("removed", "replaced"):
        edition_store.remove_edition(box.folder)
    game_pictures.keep_for_old_games()
    if change == "replaced":
        assert a_box().folder == box.folder
    if change in ("replaced", "edited"):
        shutil.copy(box.folder / "red.svg", box.folder / "pass.svg")
    if change == "renamed":
        box.folder.rename(box.folder.with_name("other"))
    for _time in range(2):
        game_pictures.prune()
        assert pictures(path) == before


def test_an_unchanged_box_is_played_in_its_own_folder_and_the_copy_goes_with_its_last_game():
    box = a_box()
    paths = [a_game(box), a_game(box)]
    assert reopened(paths[0]).setup.edition.folder == box.folder
    for path in paths:
        game_pictures.prune()
        assert len(list(game_pictures.root().iterdir())) == 1
        path.unlink()
    game_pictures.prune()
    assert not list(game_pictures.root().iterdir())


def test_a_release_may_rename_a_picture():
    path = a_game(open_edition(THIEVES))
    before = pictures(path)
    edit_header(path, lambda header: header["edition"]["cards"]["teapot"].update(picture="gone.svg"))
    assert pictures(path) == before


@pytest.mark.parametrize(
    ("right", "wrong"), [(b'"event"', b'"ev\xffnt"'), (b"{", b"["), (b"target", b"tarxet")]
)
def test_a_damaged_line_costs_only_what_follows_and_the_file_stays(right, wrong):
    path = a_game(open_edition(THIEVES))
    *good, last = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(damaged := b"".join(good) + last.replace(right, wrong))
    with pytest.raises(BadInput) as refusal:
        resume(path)
    assert len(reopened(copy_up_to(path, refusal.value.line)).match) == 3
    assert path.read_bytes() == damaged


def a_backup(stick, old=False):
    box = a_box()
    a_game(box, old)
    settings.save(settings.Settings("fr", volume=30, rotation=180))
    save_family(Family(lineups={"thieves": Lineup(edition=str(box.folder))}))
    return backup.write(stick)


@pytest.mark.parametrize("old", [False, True])
def test_a_backup_sets_up_a_new_box_and_a_second_restore_adds_nothing(home, tmp_path, monkeypatch, old):
    file = a_backup(tmp_path, old)
    shutil.rmtree(home)
    monkeypatch.setenv("COMPANION_HOME", str(new := tmp_path / "new"))
    assert backup.restore(file) == (1, 1)
    (box,), (game,) = edition_store.own_editions(), saves.unfinished()
    assert reopened(game).setup.edition == box
    assert (load_family().lineup("thieves").edition, settings.salvage()[0].rotation) == (str(box.folder), 180)
    before = contents(new)
    assert backup.restore(file) == (0, 0) and contents(new) == before


def test_a_restore_destroys_nothing(home, tmp_path):
    file = a_backup(tmp_path)
    theirs = pictures(next(saves.unfinished()))
    shutil.rmtree(home)
    box = a_box()
    shutil.copy(box.folder / "red.svg", box.folder / "pass.svg")
    a_game(box, seed=2)
    settings.save(settings.Settings(volume=90))
    (family := Family()).add_child("Hugo", "red")
    save_family(family)
    before = contents(home)
    assert backup.restore(file) == (1, 0)
    changed = {str(path) for path, data in before.items() if contents(home)[path] != data}
    assert changed == {"family.json"}
    assert (settings.salvage()[0].volume, load_family().children[0].name) == (90, "Hugo")
    assert theirs in [pictures(path) for path in saves.unfinished()]
    assert len(list(home.glob("earlier-editions/*/pass.svg"))) == 1


def test_a_damaged_or_newer_backup_adds_nothing(home, tmp_path):
    file = a_backup(tmp_path)
    shutil.rmtree(home)
    whole = file.read_bytes()
    file.write_bytes(whole[:2000] + bytes(50) + whole[2050:])
    with pytest.raises(BadInput, match="damaged"):
        backup.restore(file)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("backup.json", '{"format": 9}')
    with pytest.raises(BadInput, match="newer release"):
        backup.restore(file)
    assert contents(home) == {}


def test_a_backup_of_format_1_with_a_saved_game_of_format_2():
    assert backup.restore(SAMPLES / "family-1.backup") == (1, 1)
    path = next(saves.unfinished())
    assert (read_log(path).header.format, len(reopened(path).match), len(pictures(path))) == (2, 4, 13)
