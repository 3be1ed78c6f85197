"""What the thieves' lines need to know beyond their news."""

from collections.abc import Mapping, Sequence

from companion.engine.events import Detail, Note
from companion.games.thieves.rules.contents import PASS, left_of
from companion.games.thieves.rules.view import View

_DEALT = ("first", "second", "third")


def variant(note: Note, view: View, earlier: Sequence[Note]) -> tuple[str, Mapping[str, Detail]]:
    """Which phrase a note takes, such as `police` for `turned/police`, and more details for its blanks."""
    if note.kind == PASS and note.seat is not None:
        return "", {"other": left_of(note.seat, view.playing)}
    if note.kind == "drew" and not (earlier and earlier[-1].kind == "returned") and note.seat is not None:
        hand = view.targets[note.seat]
        return _DEALT[hand.index(str(note.details["card"]))] if note.details["card"] in hand else "", {}
    if note.kind != "turned":
        return "", {}
    is_police = view.news[:1] == (note,) and any(news.kind.startswith("police-") for news in view.news)
    return "police" * is_police, {}
