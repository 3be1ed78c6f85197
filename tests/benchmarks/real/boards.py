"""`companion scan --board` on each picture alone, and with `--in-order` also `companion watch` on them all.

A set has `edition/`, `pictures/` and `truth.json` ({picture: {cell: thing or "empty"}}). A board that looks
the same when turned also has `turns.json` ([{cell: cell}]), and is scored at its best turn.
"""

import shutil
import tempfile
from pathlib import Path

import cv2
import numpy as np
import tomlkit

from companion.storage.photos import read_photo
from tests.benchmarks.real.changes import CHANGES
from tests.benchmarks.real.score import Score, answers, game_of, load

PARTLY_TAUGHT = {
    "mathable": {"first 12": slice(12), "last 12": slice(-12, None), "spread 12": slice(0, None, 4)}
}
"""These sets' fullest pictures are read again with only some cards taught. No other card may get a name."""


def measure(folder, options):
    truth, turns = load(folder / "truth.json"), load(folder / "turns.json", [])
    names, edition = sorted(truth)[::-1][:: options.every][::-1], folder / "edition"

    def scored(title, readings, untaught=()):
        score = Score(title)
        for name, cells in readings:
            judge(score, name, truth[name], cells, turns, untaught)
        taken = sum(
            thing not in ("empty", *untaught) for name, _ in readings for thing in truth[name].values()
        )
        missed = sum(not miss.endswith(" is empty") for miss in score.missed)
        score.note = f"taken cells {taken - missed}/{taken}"
        return score

    with tempfile.TemporaryDirectory() as scratch:
        pictures = _copies(folder / "pictures", names, Path(scratch, "pictures"), options.change)
        yield scored(folder.name, _alone(edition, pictures))
        if options.in_order:
            yield scored(f"{folder.name}, in order", _in_order(edition, pictures))
        for which, taught in PARTLY_TAUGHT.get(folder.name, {}).items():
            fewer = shutil.copytree(edition, Path(scratch, which), copy_function=shutil.copyfile)
            untaught = _forget(fewer / "edition.toml", taught)
            last = dict(list(pictures.items())[-2:])
            yield scored(f"{folder.name}, {which}", _alone(fewer, last), untaught)


def judge(score, name, truth, cells, turns, untaught=()):
    """An untaught thing is never counted as missed. Any answer for it but "unsure" is wrong."""
    attempts = []
    for turn in [{}, *turns]:
        attempts.append(attempt := Score(name))
        for cell, thing in truth.items():
            answer = cells.get(turn.get(cell, cell))
            if thing not in untaught:
                attempt.count(answer == thing, f"{name}: {cell} is {thing}")
            if answer not in (None, thing):
                attempt.wrong.append(f"{name}: {cell} read as {answer}, not {thing}")
    best = min(attempts, key=lambda attempt: (len(attempt.wrong), -attempt.right))
    score.right += best.right
    score.total += best.total
    score.wrong += best.wrong
    score.missed += best.missed


def _copies(source, names, folder, change):
    folder.mkdir()
    copies, random = {}, np.random.default_rng(0)
    for number, name in enumerate(names):
        copies[name] = folder / f"{number}{'.png' if change else Path(name).suffix}"
        if change:
            cv2.imwrite(str(copies[name]), CHANGES[change](read_photo(source / name, 2304), random))
        else:
            shutil.copyfile(source / name, copies[name])
    return copies


def _alone(edition, pictures):
    lines = answers("scan", "--board", game_of(edition), "--edition", edition, *pictures.values())
    return [(name, line["cells"]) for name, line in zip(pictures, lines, strict=True)]


def _in_order(edition, pictures):
    folder = next(iter(pictures.values())).parent
    lines = answers("watch", game_of(edition), folder, "--edition", edition)
    changes, cells, readings = {line["frame"]: line["cells"] for line in lines}, {}, []
    for number, name in enumerate(pictures):
        readings.append((name, cells := cells | changes.get(number, {})))
    return readings


def _forget(path, taught):
    edition = tomlkit.parse(path.read_text())
    untaught = set(edition["cards"]) - set(list(edition["cards"])[taught])
    for card in untaught:
        del edition["cards"][card]
    path.write_text(tomlkit.dumps(edition))
    return untaught
