"""The high points of a game, for the picture story after the win."""

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.engine.events import Note
from companion.games.thieves.rules.view import View


def story(views: Iterable[View]) -> list[Note]:
    """Who began, each theft with the route that led to it, how busy the police were, and the win."""
    pages: list[Note] = []
    police = 0
    for view in views:
        for kind, seat, details in view.news:
            if kind == "starts":
                pages.append(Note("story-start", seat))
            elif kind in ("police-pass", "police-swap"):
                police += 1
            elif kind == "stole":
                pages.append(theft_page(Note(kind, seat, details), view))
            elif kind == "won":
                if police > 1:
                    pages.insert(-1, Note("story-police", None, {"count": police}))
                pages.append(Note("story-win", seat))
    return pages


def theft_page(theft: Note, view: View) -> Note:
    cell = theft.details["cell"]
    route = view.route[: view.route.index(cell) + 1] if cell in view.route else ()
    return Note("story-theft", theft.seat, {**theft.details, "route": ",".join(route)})


def praise(views: Sequence[View]) -> list[Note]:
    end, notes = views[-1], []
    turned = Counter(note.seat for view in views for note in view.news if note.kind == "turned")
    for seat in end.playing:
        if seat == end.winner:
            notes.append(Note("praise-won", seat))
        elif end.stolen[seat]:
            kind = "praise-loot" if len(end.stolen[seat]) == 1 else "praise-haul"  # a third would have won
            notes.append(Note(kind, seat, {"card": end.stolen[seat][-1]}))
        else:
            notes.append(Note("praise-scout" if turned[seat] > 1 else "praise-lookout", seat))
    return notes


def finds(views: Sequence[View]) -> dict[int, tuple[str, ...]]:
    return dict(enumerate(views[-1].stolen))
