"""The volume's limits, backups and a damaged game, in the window."""

import pytest

from companion.storage import drives, saves, settings


def test_a_child_turns_the_volume_only_within_the_parents_limits_and_not_for_good(family):
    we = family(volume=70)
    we.devices.voice.effect = lambda _effect: None
    we.tap("settings", "loudest-quieter", "loudest-quieter", "back")
    we.start("thieves")
    we.alone = True
    we.tap("pause", *["quieter"] * 9)
    assert we.devices.settings.volume == 20
    we.tap(*["louder"] * 9)
    assert (we.devices.settings.volume, settings.salvage()[0].volume) == (80, 70)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_backup_goes_to_a_stick_and_comes_back(family, language, tmp_path, monkeypatch):
    monkeypatch.setattr(drives, "places", lambda: [drives.Place(tmp_path, False)])
    we = family(language=language)
    we.start("thieves")
    we.tap("pause", "home", "settings")
    for group in ("playing", "camera", "sound", "care"):
        we.tap(f"group-{group}")
        we.check_look(f"settings-{group}")
    we.tap("backup", "place-0", "ok")
    we.check_look()
    next(saves.unfinished()).unlink()
    we.tap("restore-0", "ok", "back", "back", "continue")
    assert we.screen.name == "thieves-first"


def test_a_damaged_game_offers_to_go_on_in_a_copy(family):
    we = family()
    we.start("thieves")
    we.tap("first-0", "roll", "pause", "home")
    path = next(saves.unfinished())
    path.write_bytes(path.read_bytes().replace(b'{"event":"roll"', b'{"event":"rokl"'))
    we.tap("continue")
    we.check_look()
    we.tap("yes")
    assert we.screen.name == "thieves-roll" and len(list(saves.unfinished())) == 2
