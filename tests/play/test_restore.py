"""A restore is a union by id: all or none, and the same however often and in whatever order."""

import errno
import itertools
import json
import os
import shutil
import zipfile
from pathlib import Path
from random import Random

import pytest

from companion.engine.errors import BadInput
from companion.engine.match import ChangeSeats
from companion.games import GAME_IDS
from companion.play.household import Household
from companion.play.opening import resume
from companion.storage import album, backup, edition_store, saves, settings, transaction
from companion.storage.family import Family, Lineup, family_file, load_family, save_family
from tests.play.evenings import SAMPLES, TWO, contents, play, script, tally, unzip


@pytest.fixture(autouse=True)
def quick_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)


@pytest.fixture
def move_to(tmp_path, monkeypatch):
    """Makes another box's folder the family's."""
    return lambda name: monkeypatch.setenv("COMPANION_HOME", str(tmp_path / name))


def go_on(path, *lines):
    opened = resume(path)
    opened.match.record = opened.journal.append
    for line in lines:
        opened.match.take(line)
    opened.journal.close()
    saves.mark_over(path, opened.match.question is None)


def a_box():
    return edition_store.import_zip(SAMPLES / "edition-1.zip", GAME_IDS).folder


def rewritten(file, name, change):
    with zipfile.ZipFile(file) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with zipfile.ZipFile(file, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, change(data) if member.endswith(name) else data)
    return file


def test_a_change_of_seat_doubles_no_game(tmp_path):
    path = play(until=5)
    file = backup.write(tmp_path)
    go_on(path, ChangeSeats((TWO[0]._replace(help="cell"), TWO[1])))
    before = contents()
    assert backup.restore(file) == (0, 0) and contents() == before


@pytest.mark.parametrize("sample", ["family-1.backup", "evenings-1.backup"])
def test_a_migration_doubles_no_game_and_no_box(home, sample):
    unzip(sample, home)
    for path in saves.every(saves.folder()):
        resume(path).journal.close()
    for box in home.glob("editions/*"):
        shutil.copy(SAMPLES / "cards-2.deck", box / "cards.deck")
    save_family(load_family())
    pages = tally()
    assert backup.restore(SAMPLES / sample) == (0, 0) and tally() == pages
    assert len(list(home.glob("editions/*"))) == (sample == "family-1.backup")
    assert not (home / "earlier-editions").exists()


def test_an_older_backup_revives_nothing_and_changes_no_setting(tmp_path):
    family = Family()
    lea = family.add_child("Lea", "red")
    family.remember("thieves", Lineup(options=("short",)))
    save_family(family)
    settings.save(settings.Settings(volume=30))
    kept, won, discarded = (play(seed=seed, until=4) for seed in (3, 1, 2))
    file = backup.write(tmp_path)
    go_on(won, *script(1)[1][4:])
    family.discard(discarded)
    family.change_child(lea, name="Léa")
    family.remember("thieves", Lineup())
    save_family(family)
    settings.save(settings.Settings())
    before = contents()
    assert backup.restore(file) == (0, 0) and contents() == before
    assert list(load_family().unfinished()) == [kept]


def test_a_newer_backup_carries_a_game_on_and_keeps_both_ways_of_one_that_forked(tmp_path, home, move_to):
    grown, forked = play(until=4), play(seed=2, until=4)
    shutil.copytree(home, tmp_path / "other")
    go_on(grown, *script(1)[1][4:])
    go_on(forked, script(2)[1][4])
    file = backup.write(tmp_path)
    move_to("other")
    go_on(saves.folder() / forked.name, ChangeSeats((TWO[0]._replace(help="cell"), TWO[1])))
    assert backup.restore(file).games == 1
    assert (len(list(saves.unfinished())), tally()) == (2, [("", 1, 0), ("", 1, 1)])


def test_a_game_in_play_is_not_replaced_under_its_players(tmp_path, home, move_to):
    path = play(until=4)
    shutil.copytree(home, tmp_path / "other")
    go_on(path, script(1)[1][4])
    file = backup.write(tmp_path)
    move_to("other")
    opened, before = resume(saves.folder() / path.name), contents()
    with pytest.raises(BadInput, match="is being played"):
        backup.restore(file)
    opened.journal.close()
    assert contents() == before


def three_backups(tmp_path, move_to):
    """A box at two times, and another with its own children, games, reports and box under the same names."""
    files = []
    for name, seed in (("one", 1), ("two", 2)):
        move_to(name)
        family, box = Family(), a_box()
        child = family.add_child(name, "red", 5)
        for picture in box.glob("*.svg") if seed == 2 else ():
            picture.write_text(picture.read_text() + "<!-- two -->")
        family.remember("thieves", Lineup(edition=str(box)))
        save_family(family)
        (reports := box.parents[1] / "reports").mkdir()
        (reports / "companion-001-thieves.report").write_text(name)
        play([child.player, TWO[1]], seed)
        path = play([child.player, TWO[1]], seed, until=4)
        files.append(backup.write(tmp_path))
    go_on(path, *script(2)[1][4:])
    family.change_child(child, name="deux")
    save_family(family)
    shutil.copy(box / "red.svg", box / "pass.svg")
    return [*files, backup.write(tmp_path)]


@pytest.mark.parametrize("set_up", [False, True])
def test_restoring_twice_and_in_any_order_gives_the_same_folder(tmp_path, home, move_to, set_up):
    if set_up:
        play(seed=3)
        settings.save(settings.Settings(volume=30))
    home.mkdir(exist_ok=True)
    files = three_backups(tmp_path, move_to)
    released = [SAMPLES / "family-1.backup", SAMPLES / "evenings-1.backup"] * set_up
    found = []
    for number, order in enumerate(itertools.permutations(files)):
        shutil.copytree(home, tmp_path / f"new-{number}")
        move_to(f"new-{number}")
        for file in (*released, *order) if number % 2 else (*order, *released[::-1]):
            backup.restore(file)
        found.append(contents())
        assert [backup.restore(file) for file in (*order, *released)] == [(0, 0)] * (3 + len(released))
        assert contents() == found[-1] == found[0]
    assert {("one", 1, 0), ("deux", 2, 2)} <= set(tally())
    assert (
        len(edition_store.own_editions()) == 2 and len(list(Path(tmp_path, "new-0/reports").iterdir())) == 2
    )


def test_a_file_that_a_person_left_among_the_games_comes_back_too(tmp_path, move_to):
    play().with_name("notes.txt").write_text("Zoé cheats")
    file, before = backup.write(tmp_path), contents()
    move_to("new")
    for _time in range(2):
        backup.restore(file)
    assert sorted(contents().values()) == sorted(before.values())


def test_a_new_box_takes_the_backups_settings(tmp_path, move_to):
    settings.save(settings.Settings(rotation=180))
    file = backup.write(tmp_path)
    move_to("new")
    settings.save(settings.Settings("fr"))
    backup.restore(file, new_box=True)
    assert settings.salvage()[0].rotation == 180


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        (
            "album.json",
            lambda data: data.replace(b'"format": 1', b'"format": 9'),
            "album.json.*newer release",
        ),
        ("album.json", lambda data: data[:90], "album.json.*damaged"),
        (
            "family.json",
            lambda data: data.replace(b'"format": 1', b'"format": 9'),
            "family.json.*newer release",
        ),
        ("family.json", lambda data: data[:90], "family.json.*damaged"),
        ("police.won.jsonl", lambda data: data.replace(b'"format":2', b'"format":9'), "jsonl.*newer release"),
        ("settings.toml", lambda data: data.replace(b"format = 1", b"format = 9"), "toml.*newer release"),
        ("backup.json", lambda _data: b'{"format": 9}', "newer release"),
    ],
)
def test_a_backup_with_a_newer_or_damaged_part_changes_nothing(tmp_path, name, change, cause):
    play()
    sample = "family-1.backup" if name == "settings.toml" else "evenings-1.backup"
    file, before = rewritten(shutil.copy(SAMPLES / sample, tmp_path / "a.backup"), name, change), contents()
    with pytest.raises(BadInput, match=f"a.backup: .*{cause}"):
        backup.restore(file)
    assert contents() == before


def test_a_box_with_damaged_files_still_makes_a_backup_that_restores_them(tmp_path, home, move_to):
    unzip("evenings-1.backup", home)
    for path in (family_file(), album.folder() / album.FILE, home / "games/000003-police.won.jsonl"):
        path.write_text(f"damaged {path.name}")
    file, before = backup.write(tmp_path), contents()
    move_to("new")
    backup.restore(file)
    assert {data for data in before.values() if data.startswith(b"damaged")} < set(contents().values())


@pytest.mark.parametrize("ours", ["{", json.dumps({"format": 9})])
def test_our_own_damaged_file_is_kept_and_a_newer_one_stops_the_restore(home, ours):
    home.mkdir()
    family_file().write_text(ours)
    if ours == "{":
        backup.restore(SAMPLES / "evenings-1.backup")
        assert len(load_family().children) == 3
    else:
        with pytest.raises(BadInput, match="newer release"):
            backup.restore(SAMPLES / "evenings-1.backup")
    assert ours.encode() in contents().values()


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), PowerCut()])
def test_a_restore_that_stops_at_any_step_changes_nothing(tmp_path, home, move_to, monkeypatch, failure):
    first, second, third = three_backups(tmp_path, move_to)
    move_to("home")
    backup.restore(second)
    before, rename, roll_back = contents(), Path.rename, transaction._roll_back
    for file in (third, first):
        for allowed in itertools.count():
            steps = itertools.count()

            def failing(path, target, steps=steps, allowed=allowed):
                if next(steps) == allowed:
                    raise failure
                return rename(path, target)

            with monkeypatch.context() as disk:
                disk.setattr(Path, "rename", failing)
                if isinstance(failure, PowerCut):
                    disk.setattr(transaction, "_roll_back", lambda _scratch: None)
                try:
                    backup.restore(file)
                    break
                except type(failure):
                    pass
            Household()
            assert contents() == before
        roll_back(home / ".restore")
        assert allowed > 3 and contents() != before
        before = contents()


@pytest.mark.parametrize("flips", [40, pytest.param(500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("released", [True, False])
def test_a_backup_with_one_bit_flipped_restores_whole_or_not_at_all(tmp_path, home, released, flips):
    """Half of the flips fall in the zip's index, which no checksum covers."""
    file = SAMPLES / "family-1.backup"
    if not released:
        backup.restore(file)
        play()
        file = backup.write(tmp_path)
        shutil.rmtree(home)
    backup.restore(file)
    data, whole, random, refused = file.read_bytes(), contents(), Random(flips), 0
    for flip in range(flips):
        shutil.rmtree(home)
        damaged = bytearray(data)
        damaged[random.randrange(data.index(b"PK\1\2") * (flip % 2), len(data))] ^= 1 << random.randrange(8)
        (tmp_path / "flipped.backup").write_bytes(damaged)
        try:
            backup.restore(tmp_path / "flipped.backup")
        except BadInput as problem:
            refused += 1
            assert problem.path.name == "flipped.backup" and problem.cause and contents() == {}
        else:
            assert contents() == whole
    print(f"{refused} of {flips} refused")
    assert 0 < refused < flips


def test_another_boxs_game_does_not_take_over_continue(tmp_path, move_to):
    for _game in range(2):
        play(until=4)
    file = backup.write(tmp_path)
    move_to("other")
    ours = play(until=4)
    assert backup.restore(file).games == 2 and next(load_family().unfinished()) == ours
