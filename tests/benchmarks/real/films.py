"""`companion watch` on films. `truth.json` lists events, each with its `clip` and frames `from` and `to`.

An event is a `die` that comes to rest, a card that is `turned`, or what stands on the `cells`. A die or a
turned card is right if it is reported once within its frames, and any other report is invented.

A cell is right if it reads right in the event's last frame. It is wrong in any frame in which a sure reading
does not fit the event, or between two events fits neither. An untaught piece is written "?thing", and unsure
is right for it too.
"""

from itertools import groupby

from tests.benchmarks.real.score import Score, answers, game_of, load


def measure(folder, _options):
    score, truth, edition = Score(folder.name), load(folder / "truth.json"), folder / "edition"
    for clip in sorted({event["clip"] for event in truth}):
        news = answers("watch", game_of(edition), folder / clip, "--edition", edition)
        judge(score, clip, [event for event in truth if event["clip"] == clip], news)
    yield score


def judge(score, clip, events, news):
    _judge_reports(score, clip, [event for event in events if "cells" not in event], news)
    if layouts := sorted((event for event in events if "cells" in event), key=lambda event: event["from"]):
        _judge_cells(score, clip, layouts, news)


def _reports(line):
    """In the same words for a line of `watch` and for an event."""
    turned = line.get("turned", [])
    for showing in [turned] if isinstance(turned, dict) else turned:
        yield f"turned {showing['card']} on {showing['cell']}"
    for shift in line.get("shifted", []):
        yield f"shifted {shift['cell']} to {shift['to']}"
    if line.get("die"):
        yield f"die {line['die']}"


def _judge_reports(score, clip, events, news):
    unclaimed = [(line["frame"], what) for line in news for what in _reports(line)]
    for event in events:
        frames = range(event["from"], event["to"] + 1)
        for what in _reports(event):
            found = [(frame, said) for frame, said in unclaimed if said == what and frame in frames]
            score.count(bool(found), f"{clip} frames {frames[0]}-{frames[-1]}: {what}")
            if found:
                unclaimed.remove(found[0])
    score.wrong += [f"{clip} frame {frame}: {what} is invented" for frame, what in unclaimed]


def _judge_cells(score, clip, layouts, news):
    changes = {line["frame"]: line["cells"] for line in news}
    readings, cells = [], {}
    for frame in range(max([layouts[-1]["to"], *changes]) + 1):
        readings.append(cells := cells | changes.get(frame, {}))
    for event in layouts:
        for cell, thing in event["cells"].items():
            answer = readings[event["to"]].get(cell)
            is_right = answer == thing.lstrip("?") or (answer is None and thing.startswith("?"))
            score.count(is_right, f"{clip} frame {event['to']}: {cell} is {thing}")
    for cell in sorted({cell for event in layouts for cell in event["cells"]}):
        faults = [_fault(layouts, frame, cell, seen.get(cell)) for frame, seen in enumerate(readings)]
        for fault, run in groupby(range(len(faults)), faults.__getitem__):
            if fault:
                frames = list(run)
                score.wrong.append(f"{clip} frames {frames[0]}-{frames[-1]}: {cell} {fault}")


def _fault(layouts, frame, cell, answer):
    before = [event for event in layouts if event["from"] <= frame][-1:]
    after = [event for event in layouts if event["to"] >= frame][:1]
    if answer is None or any(cell not in event["cells"] for event in before + after):
        return None
    fitting = sorted({event["cells"][cell].lstrip("?") for event in before + after})
    return None if answer in fitting else f"read as {answer}, not {' or '.join(fitting)}"
