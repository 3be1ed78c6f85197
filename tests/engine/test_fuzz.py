"""Damaged saved games and editions, through the real games: a result or a message, never a traceback.

FUZZ_ROUNDS=3000 pytest tests/engine/test_fuzz.py goes on for longer.
"""

import copy
import json
import os
import shutil
import tomllib
from random import Random

import pytest
import tomli_w

from companion.cli.main import main
from companion.engine.events import TOKENS, Player
from companion.engine.rules import Setup
from companion.games import GAME_IDS, find_game, simulation
from companion.games.editions import open_edition
from companion.games.saved import restore
from companion.storage.logformat import Header, encode_header, encode_line, read_log

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 30))
ODD = [
    True,
    False,
    0,
    -1,
    1,
    2,
    7,
    99,
    2**62,
    0.5,
    "",
    "x",
    "²",
    "9" * 30,
    "é\n<&",
    "../x",
    [],
    [1],
    ["x"],
    {},
]
ONLY_JSON = [None, "\ud800", 10**400, float("nan")]

pytestmark = pytest.mark.parametrize("game_id", GAME_IDS)


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def mutate(data, rng, odd):
    """Drop one value, or put an odd one or a namesake's in its place. Each key is as likely."""
    by_key = {}
    for parent, key in places(data):
        by_key.setdefault(key if len(parent) < 12 else "*", []).append((parent, key))
    alike = by_key[rng.choice(list(by_key))]
    (parent, key), (other, other_key) = rng.choice(alike), rng.choice(alike)
    match rng.randrange(4):
        case 0:
            del parent[key]
        case 1:
            parent[key] = copy.deepcopy(rng.choice(odd))
        case _:
            parent[key] = copy.deepcopy(other[other_key])


def scramble(raw, rng):
    start = rng.randrange(len(raw))
    return raw[:start] + rng.randbytes(rng.randrange(3)) + raw[start + rng.choice([0, 1, 1, 9, 500]) :]


def saved_game(game_id, seed, events=60):
    game = find_game(game_id)
    setup = Setup(open_edition(game), tuple(map(Player, TOKENS[:3])), {"short": True})
    entries = simulation.Simulation(game, setup, ["smart"] * 3).play(seed).entries()[:events]
    return [encode_header(Header(setup, seed, bundled=True)), *map(encode_line, entries)]


def outcome(words, path, capsys):
    status = main(words)
    message = capsys.readouterr().err
    assert status == 0 or (status == 2 and str(path) in message)
    return status


def test_a_damaged_saved_game_replays_or_is_refused(game_id, tmp_path, capsys):
    path, statuses, whole = tmp_path / "game.jsonl", set(), saved_game(game_id, 1, events=150)
    for seed in range(ROUNDS):
        rng, records = Random(seed), [json.loads(line) for line in whole]
        if seed % 4 == 0:
            records.insert(rng.randrange(1, len(records)), rng.choice([{"undo": 2}, *records[1:]]))
        mutate(records[0] if seed % 2 else records[1:], rng, ODD + ONLY_JSON)
        raw = "".join(json.dumps(record) + "\n" for record in records).encode()
        path.write_bytes(scramble(raw, rng) if seed % 10 == 9 else raw)
        viewer = rng.choice([["--json"], ["--as", "0", "--json"], []])
        statuses.add(outcome(["replay", str(path), *viewer], path, capsys))
    assert statuses == {0, 2}


@pytest.mark.slow
def test_a_damaged_edition_is_refused_or_can_be_drawn_and_played(game_id, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(simulation, "MAX_TURNS", 40)
    game, statuses = find_game(game_id), set()
    folder = shutil.copytree(game.bundled, tmp_path / "box")
    for seed in range(ROUNDS):
        rng, path = Random(seed), folder / ("edition.toml", "board.toml")[seed % 2]
        whole = path.read_bytes()
        data = tomllib.loads(whole.decode())
        mutate(data, rng, ODD)
        path.write_bytes(scramble(whole, rng) if seed % 5 == 4 else tomli_w.dumps(data).encode())
        status = outcome(["check", str(folder)], folder, capsys)
        if status == 0:
            assert game.art(open_edition(game, folder), "fr").cards
            assert main(["simulate", game_id, "--edition", str(folder), "--games", "1", "--seed", "1"]) == 0
        statuses.add(status)
        path.write_bytes(whole)
    assert statuses == {0, 2}


def test_a_real_game_cut_at_any_byte_keeps_every_whole_line(game_id, tmp_path):
    header, *lines = saved_game(game_id, 2, events=ROUNDS // 10)
    path, events = tmp_path / "game.jsonl", b"".join(lines)
    for size in range(len(events) + 1):
        path.write_bytes(header + events[:size])
        assert len(restore(read_log(path), path)) == events[: size + 1].count(b"\n")
