"""The high points of a won game."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from companion.engine.events import Note
from companion.games.police.rules.view import PoliceView

_DRIVES = ("drove", "stopped-short", "reversed")
_MOST_OF_A_KIND = 2


def story(views: Iterable[PoliceView]) -> list[Note]:
    seen = list(views)
    if not seen or seen[-1].winner is None:
        return []
    hideouts = iter(seen[-1].hideouts)
    told = [Note("story-hid", None, {"hideout": next(hideouts)})]
    driven: dict[int | None, list[str]] = {}
    first_to_know = True
    for note in (note for view in seen for note in view.news):
        way = driven.setdefault(note.seat, [])
        if note.kind in _DRIVES and note.details["route"]:
            way.extend(str(note.details["route"]).split(",")[1 if way else 0 :])
        elif note.kind in ("sent", "sent-behind"):
            way[:] = [str(note.details["cell"])] if note.details["cell"] else []
        elif note.kind == "looked":
            if first_to_know:
                told.append(Note("story-informant", note.seat, {"route": ",".join(way) or None}))
            first_to_know = False
            del way[:-1]
        elif note.kind == "fred-moved":
            told.append(Note("story-fled", None, {"hideout": next(hideouts)}))
            first_to_know = True
        elif note.kind in ("placed", "missed", "nobody-here"):
            kind = f"story-{note.kind}"
            earlier = [other.seat for other in told if other.kind == kind]
            if len(earlier) < _MOST_OF_A_KIND and note.seat not in earlier:
                told.append(Note(kind, note.seat, {"cell": note.details.get("cell")}))
        elif note.kind == "arrested":
            told.append(Note("story-arrested", note.seat, {**note.details, "route": ",".join(way) or None}))
    return told


def praise(views: Sequence[PoliceView]) -> list[Note]:
    deeds, end = {(note.kind, note.seat) for view in views for note in view.news}, views[-1]
    best = (("arrested", "won"), ("missed", "close"), ("looked", "secret"))
    return [
        Note("praise-" + next((word for deed, word in best if (deed, seat) in deeds), "patrol"), seat)
        for seat in end.playing
    ]


def finds(views: Sequence[PoliceView]) -> dict[int, list[str]]:
    """The hideouts at whose door each player came face to face with Fred."""
    found, moves = defaultdict[int, list[str]](list), 0
    for note in (note for view in views for note in view.news):
        moves += note.kind == "fred-moved"
        if note.kind == "called" and note.seat is not None:
            found[note.seat].append(f"hideout-{views[-1].hideouts[moves]}")
    return {seat: list(dict.fromkeys(hideouts)) for seat, hideouts in found.items()}
