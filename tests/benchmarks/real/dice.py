"""`companion scan --dice` on photographs. `truth.json` gives each die's `value` and `box`.

The pictures in `outside.json` lean further than our camera may: a miss there is forgiven,
and a wrong value is not.
"""

import math

from tests.benchmarks.real.score import Score, answers, load


def measure(folder, options):
    score, truth = Score(folder.name), load(folder / "truth.json")
    outside, names = load(folder / "outside.json", []), sorted(truth)[:: options.every]
    for name, line in zip(names, answers("scan", "--dice", *(folder / name for name in names)), strict=True):
        judge(score, name, truth[name], line["dice"], forgiven=name in outside)
    yield score


def judge(score, name, truths, dice, forgiven=False):
    """A die with no value is unsure, which is never wrong."""
    pairs = sorted(
        (math.hypot(2 * die["x"] - left - right, 2 * die["y"] - top - bottom), real, seen)
        for real, (left, top, right, bottom) in enumerate(truth["box"] for truth in truths)
        for seen, die in enumerate(dice)
        if left <= die["x"] <= right and top <= die["y"] <= bottom
    )
    matched = {}
    for _distance, real, seen in pairs:
        if real not in matched and seen not in matched.values():
            matched[real] = seen
    for real, truth in enumerate(truths):
        value = dice[matched[real]]["value"] if real in matched else None
        what = f"{name}: the {truth['value']} in {truth['box']}"
        if value or not forgiven:
            score.count(value == truth["value"], what if value or real not in matched else f"{what}, unsure")
        if value and value != truth["value"]:
            score.wrong.append(f"{what} read as {value}")
    for seen, die in enumerate(dice):
        if die["value"] and seen not in matched.values():
            place = f"({round(die['x'], -1):.0f}, {round(die['y'], -1):.0f})"
            score.wrong.append(f"{name}: a {die['value']} near {place} is invented")
