"""What a finished mission leaves: its story, a kind word for each player, and finds for their albums."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from companion.engine.events import Note
from companion.games.police.missions.view import HuntView

_HIGH_POINTS = ("sack", "arrested", "key", "got-away")
_NEAR_MISSES = ("just-missed", "back-door", "locked", "parrot", "bumped")
_PRAISE = {
    "arrested": "arrest",
    "sack": "sack",
    "cornered": "watch",
    "key": "key",
    "placed": "roadblock",
    "warm": "ears",
    "back-door": "close",
    "locked": "close",
    "parrot": "clue",
    "tip": "clue",
    "witness": "clue",
    "tip-octopus": "clue",
    "witness-octopus": "clue",
    "just-missed": "close",
    "nobody": "doors",
    "cold": "doors",
}
"""The praise for each kind of news, the greatest first."""
FINDS = ("sack", "arrested", "cornered", "key", "back-door", "locked", "parrot")
"""The news of a player who has come upon a crook."""


def story(views: Iterable[HuntView]) -> list[Note]:
    """Each sack, and the first near miss of each kind."""
    seen = list(views)
    if not seen or seen[-1].outcome is None:
        return []
    told = [Note("story-route")]
    for before, view in pairwise(seen):
        for note in view.news:
            kind = f"story-{note.kind}"
            is_first = note.kind in _NEAR_MISSES and all(other.kind != kind for other in told)
            if is_first or note.kind in _HIGH_POINTS:
                sack = (
                    min(before.progress.done, view.record[-1].sack) if view.record else before.progress.done
                )
                told.append(Note(kind, note.seat, {**note.details, "sack": sack, "turn": before.turns}))
    return told


def praise(views: Sequence[HuntView]) -> list[Note]:
    deeds = {(note.kind, note.seat) for view in views for note in view.news}
    return [
        Note(
            "praise-" + next((word for deed, word in _PRAISE.items() if (deed, seat) in deeds), "patrol"),
            seat,
        )
        for seat in views[-1].playing
    ]


def finds(views: Sequence[HuntView]) -> dict[int, list[str]]:
    """The hideouts at which each player came upon a crook, or which their clue gave away."""
    found = defaultdict[int, list[str]](list)
    for note in (note for view in views for note in view.news):
        if note.kind in (*FINDS, "located") and note.seat is not None:
            found[note.seat].append(f"hideout-{note.details['hideout']}")
    return {seat: list(dict.fromkeys(hideouts)) for seat, hideouts in found.items()}
