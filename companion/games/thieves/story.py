"""The high points of a game, for the picture story after the win."""

from collections.abc import Iterable

from companion.engine.events import Note
from companion.games.thieves.view import View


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
                cell = details["cell"]
                route = view.route[: view.route.index(cell) + 1] if cell in view.route else ()
                pages.append(Note("story-theft", seat, {**details, "route": ",".join(route)}))
            elif kind == "won":
                if police > 1:
                    pages.insert(-1, Note("story-police", None, {"count": police}))
                pages.append(Note("story-win", seat))
    return pages
