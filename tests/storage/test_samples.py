"""Files of every format version that has shipped still open. Add samples; never rewrite one."""

import json
import tarfile
from dataclasses import replace
from pathlib import Path

import pytest

from companion.engine.board import Cell, Marker
from companion.engine.edition import Card
from companion.engine.outcome import Ending, Outcome, outcome_of
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.games.saved import restore
from companion.storage import album, edition_store
from companion.storage.logformat import read_log
from tests.storage.digests import view_digests

SAMPLES = Path(__file__).parents[1] / "samples"


def test_an_edition_of_format_1():
    edition = open_edition(find_game("thieves"), SAMPLES / "edition-1")
    assert (edition.name, len(edition.cards), len(edition.board.cells)) == ("Les billes de Zoé", 13, 15)
    assert edition.cards["pass"] == Card("pass.svg", "pass", "on passe", effect="pass", copies=2)
    assert edition.board.cells["home"] == Cell(75, 75, role="start", both=("c02",))
    assert edition.board.markers == {0: Marker(165, 100, 24)}


def test_a_zipped_edition_of_format_1():
    folder = edition_store.import_zip(SAMPLES / "edition-1.zip", GAME_IDS).folder
    imported, original = (
        open_edition(find_game("thieves"), path) for path in (folder, SAMPLES / "edition-1")
    )
    assert imported == replace(original, folder=folder)


@pytest.mark.parametrize(
    ("name", "events", "turns", "winner"),
    [("thieves-own-game-1.jsonl", 53, 8, 0), ("police-game-1.jsonl", 70, 17, 1)],
)
def test_a_saved_game_of_format_1_with_an_undo(name, events, turns, winner):
    log = read_log(SAMPLES / name)
    match = restore(log, SAMPLES / name)
    assert (log.header.setup.players[0].name, len(log.lines)) == ("Zoé", events + 2)
    assert (len(match), match.view().turns, match.view().winner) == (events, turns, winner)


def test_saved_games_of_format_1_with_every_house_rule_replay_to_the_views_that_they_had(tmp_path):
    with tarfile.open(SAMPLES / "games-1.tar.xz") as archive:
        for member in archive:
            (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    expected = json.loads((tmp_path / "views.json").read_text())
    assert len(expected) == 24
    # The thieves' help has since become a ladder. These digests come from the same release, less the hints.
    helped = json.loads((SAMPLES / "games-1-without-hints.json").read_text())
    for name, digests in (expected | helped).items():
        path = SAMPLES / name if (SAMPLES / name).exists() else tmp_path / name
        assert view_digests(path, hints=name not in helped) == digests.split(), name


@pytest.mark.parametrize(("game", "turns", "winner"), [("thieves", 6, 2), ("police", 4, 2)])
def test_a_saved_game_of_format_2_with_a_late_comer(game, turns, winner):
    path = SAMPLES / f"{game}-game-2.jsonl"
    view = restore(read_log(path), path).view()
    assert (view.playing, view.turns, view.winner) == ((0, 1, 2), turns, winner)


def test_a_saved_game_of_format_3_with_a_redo_and_two_changes_of_seats():
    path = SAMPLES / "police-game-3.jsonl"
    log = read_log(path)
    match = restore(log, path)
    assert {type(line).__name__ for _number, line in log.lines} == {
        "Entry",
        "TakeBack",
        "Redo",
        "ChangeSeats",
    }
    assert [player.child for player in match.players] == ["zoe", "hugo", "noe", "lea"]
    assert (list(match.who_played()), len(match), log.header.id) == (
        [0, 1, 2],
        26,
        "24269e25aa9d43cb9251d73199c5f5d4",
    )


def test_a_thieves_mission_of_format_3():
    path = SAMPLES / "thieves-mission-3.jsonl"
    log = read_log(path)
    view = restore(log, path).view()
    assert (log.setup.mission, view.turns) == (3, 7)
    assert outcome_of(view) == Outcome(Ending.WON_TOGETHER, (0, 1, 2))


def test_an_album_of_format_1():
    (played,) = album.load(SAMPLES / "album-1").values()
    assert [(part.name, part.won) for part in played.parts] == [("Zoé", False), ("Hugo", False), ("", True)]
    assert {name for part in played.parts for name in part.found} == {
        path.name for path in (SAMPLES / "album-1").glob("*.png")
    }
